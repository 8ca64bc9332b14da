from datetime import timedelta
from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from memory_support import NOW, WEEK, at, cited, frame, graph_of, seen, week
from PIL import Image

from agentos_core.errors import InputError
from agentos_memory.graph.schema import FORMAT, EdgeType, NodeType
from agentos_memory.graph.writer import EVIDENCE_PER_ENTITY
from agentos_memory.lifelong import LifelongMemory


def minutes(count):
    return (NOW + timedelta(minutes=count)).isoformat()


def test_the_graph_is_typed_and_every_record_is_stamped(tmp_path):
    with week(tmp_path) as memory:
        nodes, edges = graph_of(memory), graph_of(memory, "edge")
    assert {node["type"] for node in nodes} == set(get_args(NodeType))
    assert {edge["type"] for edge in edges} == set(get_args(EdgeType)) - {"same_as"}
    sources = {node["id"] for node in nodes if node["type"] == "source"}
    for line in [*nodes, *edges]:
        assert (line["version"], line["confidence"]) == (FORMAT, 1.0)
        assert line["time"] > 0
        assert line["source"] in sources or line["id"] in sources


def test_yesterday_is_the_day_before_it_was_said_where_it_was_said():
    with LifelongMemory() as memory:
        said = {"id": "a", "text": "The boiler broke yesterday.", "time": "2026-03-03T00:30+09:00"}
        memory.add([said])
        assert memory.search("boiler").evidence[0].refers_to == "2 March 2026"


@pytest.mark.parametrize("timed", [True, False])
def test_adding_the_same_again_changes_nothing(timed):
    places = ["desk", "desk", "shelf", "desk", "shelf"]
    records = [
        {"id": number, "text": f"The mug is on the {place}."} | {"time": minutes(number) * timed}
        for number, place in enumerate(places)
    ]
    with LifelongMemory() as memory:
        first, before = memory.add(records), graph_of(memory)
        again = memory.add(records)
        assert (first.added, first.merged, first.superseded) == (4, 1, 3)
        assert (again.added, again.merged, again.facts) == (0, 5, 0)
        assert graph_of(memory) == before


def test_frames_that_show_nothing_new_add_nothing_but_the_time():
    with LifelongMemory() as memory:
        memory.add([frame("first", minutes(0), mug="desk", book="shelf")])
        memory.add([frame("second", minutes(1), mug="desk", book="shelf")])
        size = len(list(memory.export(graph=True)))
        memory.add(frame(f"f{i}", minutes(i), mug="desk", book="shelf") for i in range(2, 300))
        assert len(list(memory.export(graph=True))) == size
        found = memory.ask("when did you last see the mug?")
        assert (cited(found), found.value) == (["f299"], minutes(299))


def test_frames_of_an_entity_are_bounded_and_its_history_is_whole(tmp_path):
    Image.new("RGB", (20, 20)).save(tmp_path / "frame.png")
    moves = [frame(i, minutes(i), mug=f"shelf {i}") | {"image": "frame.png"} for i in range(100)]
    with LifelongMemory() as memory:
        memory.add([seen("words", 2, "The mug is on the tray."), *moves], folder=tmp_path)
        kept = [node for node in graph_of(memory) if node["type"] == "evidence"]
        assert len(kept) == EVIDENCE_PER_ENTITY + 1
        assert "words" in cited(memory.search("tray"))
        found = memory.ask("where was the mug at 18:05 on 6 March 2026", now=NOW)
        assert (found.value, cited(found)) == ("shelf 5", ["5"])


def test_keyframes_with_one_caption_merge_and_photos_do_not(tmp_path):
    for name, colour in zip("abc", ["red", "green", "blue"], strict=True):
        Image.new("RGB", (20, 20), colour).save(tmp_path / f"{name}.png")
    shots = [
        {"id": name, "time": minutes(0), "image": f"{name}.png", "caption": "a sleeping cat"}
        for name in "abc"
    ]
    with LifelongMemory() as memory:
        assert memory.add([shot | {"video": "cat.mp4"} for shot in shots], "", tmp_path).images == 1
        assert memory.add(shots, "", tmp_path).images == 3
        found = memory.search("cat", 4).evidence
        assert {(each.kind, each.source) for each in found} == {
            ("keyframe", "cat.mp4"),
            ("image", ""),
        }
        assert memory.image(found[0]).startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        ({"id": "x"}, "needs an id, and a text"),
        ({"id": "x", "txet": "hi"}, "did you mean 'text'"),
        ({"id": "x", "text": "hi", "time": "03/04/2026"}, "ambiguous"),
        ({"id": "x", "text": "hi", "time": "Monday"}, "lacks the year"),
        ({"id": "x", "text": "hi", "time": "2026-03-04 10:00 CST"}, "cannot read"),
        ({"id": "x", "text": "hi " * 7000}, "20000"),
        ({"id": "x", "image": "broken.png"}, "cannot read the picture"),
    ],
)
def test_one_bad_record_stops_all_before_any_is_written(tmp_path, bad, complaint):
    (tmp_path / "broken.png").write_text("no picture")
    with LifelongMemory() as memory:
        with pytest.raises(InputError, match=complaint):
            memory.add([*WEEK[:3], bad], folder=tmp_path)
        assert graph_of(memory) == []


@pytest.mark.parametrize(
    "time",
    ["2 March 2026 9:00 am +01:00", "2026/03/02 09:00 GMT+1", "2026-03-02t08:00z", 1772438400],
)
def test_a_time_may_be_spelled_in_other_ways(time):
    with LifelongMemory() as memory:
        memory.add([{"id": "a", "text": "hello", "time": time}])
        assert memory.add([{"id": "a", "text": "hello", "time": at(2)}]).added == 0


sightings = st.dictionaries(
    st.integers(0, 40),
    st.tuples(st.sampled_from(["mug", "pen"]), st.sampled_from("abc")),
    min_size=1,
)


@settings(max_examples=60)
@given(sightings, st.randoms(use_true_random=False))
def test_in_any_order_the_latest_sighting_wins_and_facts_form_one_chain(sightings, chance):
    records = [frame(t, minutes(t), **{n: f"bay {p}"}) for t, (n, p) in sightings.items()]
    chance.shuffle(records)
    with LifelongMemory() as memory:
        memory.add(records, encode=False)
        latest = {name: (time, place) for time, (name, place) in sorted(sightings.items())}
        for name, (time, place) in latest.items():
            found = memory.ask(f"where is the {name}")
            assert (found.value, cited(found)) == (f"bay {place}", [str(time)])
        facts = sorted(
            (node for node in graph_of(memory) if node["type"] == "event"),
            key=lambda node: (node["info"]["name"], node["time"]),
        )
        pairs = [(a, b) for a, b in pairwise(facts) if a["info"]["name"] == b["info"]["name"]]
        assert all(a["until"] < b["time"] for a, b in pairs)
        chain = {
            (e["head"], e["tail"]) for e in graph_of(memory, "edge") if e["type"] == "supersedes"
        }
        assert chain == {(a["id"], b["id"]) for a, b in pairs}


@settings(max_examples=40)
@given(st.text(min_size=1, max_size=60).filter(lambda text: text.replace("\0", "").strip()))
def test_any_text_stays_text(text):
    with LifelongMemory() as memory:
        memory.add([{"id": "a", "text": text, "speaker": text, "place": text, "session": text}])
        assert [found.text for found in memory.search(text).evidence] == [
            text.replace("\0", " ").strip()
        ]
        assert memory.ask(text).status


def test_an_export_gives_the_same_answers_in_a_new_memory(tmp_path):
    questions = ["where is the mug", "who brought the parcel", "when did you last see the pen"]
    with week(tmp_path) as memory, LifelongMemory() as copy:
        memory.add(frame(i, minutes(i), pen=f"tray {i // 2}") for i in range(100))
        lines = list(memory.export(pictures=tmp_path / "pictures"))
        assert copy.add(lines, folder=tmp_path).images == 1
        for question in [*questions, "where was the pen at 18:02 on 6 March 2026"]:
            ours, theirs = memory.ask(question, now=NOW), copy.ask(question, now=NOW)
            assert (theirs.answer, cited(theirs)) == (ours.answer, cited(ours))
            assert ours.answer


def test_under_the_bed_is_not_on_it_and_two_chairs_are_two():
    chairs = [{"name": "chair", "at": place} for place in ("window", "desk")]
    with LifelongMemory() as memory:
        memory.add(
            [seen("a", 2, "The key is on the bed."), seen("b", 3, "The key is under the bed.")]
        )
        assert "under the bed" in memory.ask("where is the key").answer
        frames = ({"id": i, "time": minutes(i), "detections": chairs} for i in range(20))
        assert memory.add(frames).facts == 2
        assert memory.ask("where is the chair").status == "answered"


def test_a_late_record_splits_a_stay_where_it_falls():
    with LifelongMemory() as memory:
        memory.add(seen(str(day), day, "The mug is on the desk.") for day in range(1, 21))
        memory.add([seen("late", 10, "The mug is on the shelf.", "12:00")])
        found = memory.ask("where was the mug on 15 March 2026", now=NOW)
        assert (found.value, cited(found)) == ("desk", ["15"])


def test_records_of_one_moment_can_be_added_again():
    texts = ["The mug is on the desk."] * 3 + ["Ben put the mug on the shelf."]
    records = [{"id": i, "text": text, "time": "2026-03-02"} for i, text in enumerate(texts)]
    with LifelongMemory() as memory:
        memory.add(records)
        assert (memory.add(records).facts, memory.ask("where is the mug").value) == (0, "shelf")
