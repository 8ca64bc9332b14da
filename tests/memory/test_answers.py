import pytest
from memory_support import NOW, at, cited, seen, week

from agentos_core.errors import InputError
from agentos_memory.lifelong import LifelongMemory


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    with week(tmp_path_factory.mktemp("week")) as memory:
        yield memory


ANSWERED = [
    ("Where is the red mug?", "on the shelf", "wed"),
    ("wheres the mug", "on the shelf", "wed"),
    ("Do you know where the red mug is?", "on the shelf", "wed"),
    ("Where was the mug on Monday?", "on the desk in the study", "mon"),
    ("Where was the red mug before?", "on the desk", "mon"),
    ("Is the mug on the desk?", "No. ", "wed"),
    ("Who moved the red mug?", "Ben", "wed"),
    ("Who brought the parcel?", "Carla", "parcel"),
    ("When did Carla bring the parcel?", "4 March 2026 at 11:30", "parcel"),
    ("When did you last see the vase?", "6 March 2026 at 10:00", "photo"),
    ("Is the cellar door closed?", "Yes. ", "door"),
    ("What is on the shelf?", "red mug", "wed"),
    ("What changed on Wednesday?", "on the desk in the study, then on the shelf", "wed"),
    ("What did you do today?", "Took the book", "task"),
    ("What is Anna's usual?", "green tea", "usual"),
    ("When did Anna adopt a dog?", "2 March 2026. ", "dog"),
]
UNANSWERED = [
    "Where is the piano?",
    "Where is the blue mug?",
    "Where was the parcel on Monday?",
    "Who moved the vase?",
    "Who locked the cellar door?",
    "What did you do on Tuesday?",
    "What is Ben's usual?",
    "When did Ben adopt a dog?",
    "What is the capital of Peru?",
    '"; DROP TABLE nodes; -- NEAR(a b) * ^ OR',
]


@pytest.mark.parametrize(("question", "words", "record"), ANSWERED)
def test_an_answer_cites_its_record(memory, question, words, record):
    found = memory.ask(question, now=NOW)
    assert (found.status, cited(found)[0]) == ("answered", record)
    assert words in found.answer


@pytest.mark.parametrize("question", UNANSWERED)
def test_without_evidence_there_is_no_answer(memory, question):
    found = memory.ask(question, now=NOW).as_json()
    assert (found["status"], found["answer"], found["evidence"]) == ("no_evidence", None, [])


def test_two_accounts_of_one_moment_conflict_until_the_robot_looks(tmp_path):
    with week(tmp_path) as memory:
        found = memory.ask("where are the keys?")
        assert (found.status, cited(found), found.value) == ("conflict", ["keys2", "keys1"], "")
        memory.add([seen("look", 5, "Saw the keys on the hook", "12:04")])
        found = memory.ask("where are the keys?")
        assert (found.status, found.value) == ("answered", "hook")


def test_a_late_report_does_not_outrank_a_newer_sighting(tmp_path):
    with week(tmp_path) as memory:
        late = "I left the red mug in the garden on Tuesday."
        memory.add([seen("late", 6, late, speaker="Anna")])
        assert memory.ask("where is the mug?", now=NOW).value == "shelf"
        assert memory.ask("where was the mug on Tuesday?", now=NOW).value == "garden"


def test_search_puts_the_latest_state_first_and_keeps_the_history(memory):
    assert cited(memory.search("where is the red mug?", 2)) == ["wed", "mon"]


def test_an_edge_leads_from_a_question_to_its_reply(memory):
    query = "what is the dog called?"
    assert "name" not in cited(memory.search(query, 3, depth=0))
    found = memory.search(query, 3)
    nodes = {evidence.id: evidence.node for evidence in found.evidence}
    came_along = [
        s for s in found.trace[-1].scores if (s.node, s.signal) == (nodes["name"], "follows")
    ]
    assert came_along[0].origin in (nodes["name?"], nodes["dog"])


def test_the_trace_has_the_stages_and_adds_up_to_each_score(memory):
    found = memory.search("what did Anna say on Tuesday about a dog", 4, NOW)
    names = [stage.name for stage in found.trace]
    assert names == ["load", "cues", "encode", "seeds", "expand", "select"]
    scores = found.trace[-1].scores
    assert {"semantic", "lexical", "metadata", "type"} <= {score.signal for score in scores}
    for evidence in found.evidence:
        parts = sum(score.value for score in scores if score.node == evidence.node)
        assert parts == pytest.approx(evidence.score, abs=0.01)


def test_the_token_budget_cuts_the_evidence(memory):
    assert len(memory.search("mug", 10, tokens=50).evidence) == 2


def test_a_word_finds_its_kin():
    with LifelongMemory() as memory:
        texts = ["The sofa was cleaned.", "The printer was cleaned.", "The oven was cleaned."]
        memory.add({"id": text.split()[1], "text": text, "time": at(2)} for text in texts)
        assert cited(memory.search("couch", 1)) == ["sofa"]


@pytest.mark.parametrize(("text", "k"), [(" ", 1), ("x" * 2001, 1), ("mug", 0), ("mug", 1001)])
def test_a_query_past_a_limit_is_refused(memory, text, k):
    with pytest.raises(InputError):
        memory.search(text, k)
