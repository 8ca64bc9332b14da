from datetime import datetime

import pytest
from memory_support import NOW, at, cited, frame, graph_of, seen, stored_bytes, week

from agentos_core.errors import InputError
from agentos_memory.lifelong import LifelongMemory


def day(number):
    return datetime.fromisoformat(at(number, "00:00"))


def test_a_forgotten_person_leaves_no_byte_and_others_stay(tmp_path):
    with week(tmp_path) as memory, LifelongMemory(memory.path) as other_program:
        extra = [
            seen("about", 6, "ANNA'S scarf is on the peg.", speaker="Ben"),
            seen("face", 6, "", caption="Anna at the door", image="vase.png"),
            seen("apart", 6, "The annals are on the top shelf.", session="with anna"),
        ]
        memory.add(extra[:2], "from_anna.jsonl", tmp_path)
        memory.add([extra[2] | {"session": ""}])
        for query in ("What is Anna's usual?", "maltese", "where is the parcel"):
            assert other_program.search(query).evidence
        assert b"Maltese" in stored_bytes(memory)

        gone = memory.forget("anna")

        assert (gone.records, gone.images) == (7, 1)
        left = stored_bytes(memory).lower().replace(b"annal", b"")
        for word in (b"anna", b"maltes", b"biscuit", b"green tea", b"scarf", b"hook"):
            assert word not in left
        assert left.count(b"jfif") == 1
        for reader in (memory, other_program):
            assert set(cited(reader.search("dog", 20))) == {
                *("mon", "door", "name?", "wed", "parcel", "keys2", "photo", "apart")
            }
            assert reader.ask("where are the keys").value == "drawer"


def test_a_forgotten_period_takes_what_was_said_about_it(tmp_path):
    with week(tmp_path) as memory:
        memory.search("cellar")
        gone = memory.forget(start=day(2), end=day(3))
        assert (gone.records, gone.facts, gone.traces) == (3, 2, 1)
        for word in (b"cellar", b"maltes", b"study"):
            assert word not in stored_bytes(memory).lower()
        assert not memory.ask("where was the mug on Monday", now=NOW).answer
        assert memory.ask("where is the mug").value == "shelf"


def test_a_stay_that_reaches_past_the_period_keeps_its_other_end():
    with LifelongMemory() as memory:
        memory.add([frame("a", at(2), mug="desk"), frame("b", at(4), mug="desk", pen="tray")])
        memory.add([frame("c", at(5), pen="bag"), frame("d", at(6), pen="box")])
        memory.forget(end=day(3))
        memory.forget(start=day(5), end=day(6))
        assert cited(memory.ask("where is the mug")) == ["b"]
        assert not memory.ask("where was the mug on Monday", now=NOW).answer
        assert memory.ask("where was the pen before").value == "tray"
        ids = {node["id"] for node in graph_of(memory)}
        edges = graph_of(memory, "edge")
        assert all({edge["tail"], edge["head"]} <= ids for edge in edges)
        assert [edge["type"] for edge in edges].count("supersedes") == 1


def test_what_was_forgotten_can_be_added_again():
    record = {"id": "a", "text": "Anna has the keys."}
    with LifelongMemory() as memory:
        memory.add([record])
        memory.forget("Anna")
        assert graph_of(memory) == []
        assert memory.add([record]).added == 1


@pytest.mark.parametrize(
    "arguments", [{}, {"person": " ? "}, {"person": "the"}, {"start": day(3), "end": day(2)}]
)
def test_an_unclear_request_forgets_nothing(tmp_path, arguments):
    with week(tmp_path) as memory:
        before = graph_of(memory)
        with pytest.raises(InputError):
            memory.forget(**arguments)
        assert graph_of(memory) == before


@pytest.mark.parametrize(
    ("name", "theirs", "others"),
    [
        ("Andreas", [{"speaker": "Andreas"}], [{"speaker": "Andrea"}]),
        ("Will", ["Will has a cold.", "ask will"], ["The plumber will come.", "Will you come?"]),
        ("May", [{"speaker": "May"}], ["It rained in May.", "It rained yesterday."]),
        ("Anna Berg", ["Anna is ill.", "Berg, A. called.", "Annas mug"], ["Hannah is well."]),
        ("Anna Berg", [{"speaker": "Anna Berg"}], [{"speaker": "Anna Smith"}]),
        ("Zoë", ["zoe rang", {"image": "ZoeBirthday.jpg"}, {"session": "zoe1"}], ["A zoo."]),
        ("王伟", ["王伟在厨房"], ["李娜在厨房"]),
    ],
)
def test_a_name_is_found_however_it_is_written_and_only_that_name(name, theirs, others):
    lines = [{"text": each} if isinstance(each, str) else each for each in (*theirs, *others)]
    with LifelongMemory() as memory:
        blank = {"text": "Good morning.", "time": "2026-05-04"}
        memory.add(blank | {"id": number} | line for number, line in enumerate(lines))
        listed = memory.forget(name, dry_run=True).ids
        assert len(list(memory.export())) == len(lines)
        assert memory.forget(name).ids == listed == tuple(map(str, range(len(theirs))))


def test_a_fact_stands_for_as_long_as_a_record_shows_it():
    with LifelongMemory() as memory:
        memory.add(seen(str(d), d, "The mug is on the desk.", speaker="Ben") for d in (2, 5, 9))
        for number in (9, 2):
            memory.forget(start=day(number), end=day(number + 1))
        assert cited(memory.ask("where is the mug")) == ["5"]
