import pytest
from cloud_support import Records

from agentos_core.recall import Detection, Record
from agentos_planner.cloud.enrichment import enriched

SAID = Record(
    id="turn-xq",
    text="Bartek here. I tucked Margaret's scarf behind the sofa in the lounge.",
    caption="an open window",
    speaker="Bartek",
    session="evening-zz",
    place="cellar",
    time="2031-05-06T07:08",
    image="photos/private.jpg",
)


def things(*found):
    empty = {"at": "", "room": "", "state": "", "by": "", "gone": False}
    return {"things": [empty | thing for thing in found]}


def test_names_are_masked_and_restored(mock):
    scarf = {"name": "name2's scarf", "at": "sofa", "room": "lounge", "by": "I"}
    mock.replies["enricher"] = things(scarf, scarf, {"name": "window", "state": "open"})
    log = Records()
    record = enriched(SAID, mock.cloud(), log)
    assert record.detections == (
        Detection(name="Margaret's scarf", at="sofa", room="lounge", by="Bartek", confidence=0.8),
        Detection(name="window", state="open", confidence=0.8),
    )
    assert record.model_copy(update={"detections": ()}) == SAID
    for private in ("bartek", "margaret", "turn-xq", "evening-zz", "cellar", "2031", "photos"):
        assert private not in mock.sent
    assert [entry["kind"] for entry in log] == ["cloud_request", "cloud_reply"]


@pytest.mark.parametrize(
    "thing",
    [
        {"name": "wallet", "at": "sofa"},
        {"name": "scarf", "at": "fridge"},
        {"name": "scarf", "at": "sofa", "by": "name9"},
        {"name": "scarf", "state": "torn"},
        {"name": "scarf"},
        {"name": "", "at": "sofa"},
    ],
)
def test_what_the_words_do_not_bear_out_is_dropped(mock, thing):
    mock.replies["enricher"] = things(thing)
    assert enriched(SAID, mock.cloud(), Records()) == SAID


def test_the_speaker_holds_nothing_without_saying_so(mock):
    mock.replies["enricher"] = things({"name": "scarf", "at": "me"})
    record = Record(id="1", text="The scarf is somewhere.", speaker="Bartek")
    assert enriched(record, mock.cloud(), Records()) == record


@pytest.mark.parametrize("reply", ["no JSON", {"things": 3}, lambda server: server.answer(500)])
def test_a_failure_leaves_the_record_as_it_is(mock, reply):
    mock.replies["enricher"] = reply
    log = Records()
    assert enriched(SAID, mock.cloud(), log) is SAID
    assert log[-1]["failure"]


@pytest.mark.parametrize(
    "content",
    [
        {"text": "The mug is here.", "detections": [{"name": "mug"}]},
        {"image": "mug.jpg"},
        {"text": "mug " * 4000},
    ],
)
def test_some_records_are_not_sent(mock, content):
    record = Record(id="1", **content)
    assert enriched(record, mock.cloud(), Records()) is record
    assert not mock.bodies
