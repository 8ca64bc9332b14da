import pytest
from cloud_support import Records

from agentos_core.recall import Detection, Record
from agentos_planner.cloud.enrichment import enriched

SEEN = Record(
    id="turn-xq",
    text="A ladder blocks the aisle behind the pallets in the warehouse.",
    caption="an open window",
    session="evening-zz",
    place="cellar",
    time="2031-05-06T07:08",
    image="photos/private.jpg",
)


def things(*found):
    empty = {"at": "", "room": "", "state": "", "by": "", "gone": False}
    return {"things": [empty | thing for thing in found]}


def test_a_public_record_gains_detections(mock):
    ladder = {"name": "ladder", "at": "pallets", "room": "warehouse"}
    mock.replies["enricher"] = things(ladder, ladder, {"name": "window", "state": "open"})
    log = Records()
    record = enriched(SEEN, mock.cloud(), log)
    assert record.detections == (
        Detection(**ladder, confidence=0.8),
        Detection(name="window", state="open", confidence=0.8),
    )
    assert record.model_copy(update={"detections": ()}) == SEEN
    for private in ("turn-xq", "evening-zz", "cellar", "2031", "photos"):
        assert private not in mock.sent
    assert [entry["kind"] for entry in log] == ["cloud_request", "cloud_reply"]


@pytest.mark.parametrize(
    "thing",
    [
        {"name": "wallet", "at": "pallets"},
        {"name": "ladder", "at": "fridge"},
        {"name": "ladder", "at": "pallets", "by": "name9"},
        {"name": "ladder", "state": "torn"},
        {"name": "ladder"},
        {"name": "", "at": "pallets"},
    ],
)
def test_what_the_words_do_not_bear_out_is_dropped(mock, thing):
    mock.replies["enricher"] = things(thing)
    assert enriched(SEEN, mock.cloud(), Records()) == SEEN


@pytest.mark.parametrize(
    "change",
    [
        {"speaker": "Bartek"},
        {"text": "I tucked Margaret's scarf behind the sofa."},
        {"caption": "a man with a beard"},
    ],
)
def test_a_private_record_is_withheld(mock, change):
    record, log = SEEN.model_copy(update=change), Records()
    assert enriched(record, mock.cloud(), log) is record
    assert (mock.bodies, [entry["kind"] for entry in log]) == ([], ["cloud_withheld"])


@pytest.mark.parametrize("reply", ["no JSON", {"things": 3}, lambda server: server.answer(500)])
def test_a_failure_leaves_the_record_as_it_is(mock, reply):
    mock.replies["enricher"] = reply
    log = Records()
    assert enriched(SEEN, mock.cloud(), log) is SEEN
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
