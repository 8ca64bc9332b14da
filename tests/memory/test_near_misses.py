"""Records that look like an answer and are none, and answers that come in other words."""

import pytest
from memory_support import NOW, cited, seen

from agentos_memory.english.statements import read_claims
from agentos_memory.lifelong import LifelongMemory

RECORDS = [
    seen("mended", 2, "Priya mended the boiler.", speaker="Ben"),
    seen("blocked", 2, "The gutter is blocked, so I rang Mr Olsen.", speaker="Anna"),
    seen("party", 2, "Ben's graduation is on 9 July.", speaker="Anna"),
    seen("gift", 3, "Mrs Okafor donated some jigsaws yesterday.", speaker="Ben"),
    seen("stool", 3, "The florist dropped off a stool.", speaker="Anna"),
    seen("stool2", 4, "I put the stool in the shed.", speaker="Ben"),
    seen("choir", 2, "The village choir rehearses in the chapel.", speaker="Anna"),
    seen("choir2", 4, "The village choir has moved to the barn.", speaker="Anna"),
    seen("crate", 2, "Crate K-17 weighs 40 kilos."),
    seen("crate2", 4, "Crate K-71 now weighs 12 kilos."),
    seen("shut", 2, "Snapshot", caption="a van with its hatch closed"),
    seen("open", 4, "Snapshot", caption="a van with its hatch open"),
    seen("scan", 5, "Scanned the badges at the gate."),
    seen("shoot", 6, "I photographed the meters."),
]


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    with LifelongMemory(tmp_path_factory.mktemp("near") / "m.sqlite") as memory:
        memory.add(RECORDS)
        yield memory


@pytest.mark.parametrize(
    ("question", "words", "records"),
    [
        ("Who fixed the boiler?", "Priya", ["mended"]),
        ("Who brought the stool?", "florist", ["stool"]),
        ("Who are the jigsaws from?", "Okafor", ["gift"]),
        ("On which day were the jigsaws donated?", "2 March 2026. ", ["gift"]),
        ("Is the van hatch shut?", "hatch open", ["open"]),
        ("Where does the village choir rehearse?", "Later, ", ["choir", "choir2"]),
        ("How much does crate K-17 weigh?", "40", ["crate"]),
        ("What did you get up to yesterday?", "badges", ["scan"]),
        ("I'd love to hear what you have been doing today", "meters", ["shoot"]),
    ],
)
def test_the_record_that_fits_is_given(memory, question, words, records):
    found = memory.ask(question, now=NOW)
    assert (found.status, cited(found)) == ("answered", records)
    assert words in found.answer


@pytest.mark.parametrize(
    "question",
    [
        "Who broke the boiler?",
        "Who unblocked the gutter?",
        "When is Anna's graduation?",
        "Who opened the van hatch?",
    ],
)
def test_another_deed_or_owner_is_no_answer(memory, question):
    assert memory.ask(question, now=NOW).status == "no_evidence"


def test_a_coming_date_is_not_given_last_year(memory):
    found = memory.ask("When is Ben's graduation?", now=NOW)
    assert "9 July" in found.answer
    assert "2025" not in found.answer


@pytest.mark.parametrize(
    ("reply", "speaker", "clock", "status"),
    [
        ("The ferry ticket costs 14 pounds.", "Ben", "09:04", "conflict"),
        ("The ferry ticket doesn't cost 9 pounds.", "Ben", "09:04", "conflict"),
        ("The ferry ticket costs 14 pounds.", "Anna", "09:04", "answered"),
        ("The ferry ticket costs 14 pounds.", "Ben", "11:00", "answered"),
        ("The ferry ticket costs 14 pounds now.", "Ben", "09:04", "answered"),
        ("My ferry ticket costs 14 pounds.", "Ben", "09:04", "answered"),
        ("The ferry ticket costs 9 quid.", "Ben", "09:04", "answered"),
    ],
)
def test_two_people_who_differ_at_one_time_conflict(tmp_path, reply, speaker, clock, status):
    first = seen("first", 2, "The ferry ticket costs 9 pounds.", speaker="Anna")
    with LifelongMemory(tmp_path / "m.sqlite") as memory:
        memory.add([first, seen("reply", 2, reply, clock, speaker=speaker)])
        found = memory.ask("How much is the ferry ticket?", now=NOW)
    assert found.status == status
    assert status == "answered" or sorted(cited(found)) == ["first", "reply"]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("The torch is behind the partition.", [("torch", "partition")]),
        ("The beaker is inside the fume hood.", [("beaker", "fume hood")]),
        ("a scarf hanging from a peg", [("scarf", "peg")]),
        ("a pair of work boots on a mat", [("work boots", "mat")]),
        ("The gate has been wedged open.", [("gate", "open")]),
        ("The printer is working fine.", [("printer", "working")]),
        ("The flu jabs went into the fridge.", [("flu jabs", "fridge")]),
        ("The dog is under the weather.", []),
        ("The report is behind schedule.", []),
    ],
)
def test_places_and_states_in_less_common_words(text, facts):
    assert [(each.subject, each.value) for each in read_claims(text, "", NOW)] == facts
