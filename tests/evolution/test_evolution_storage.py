"""Rebuilding the graph, going back, forgetting, and the file."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from evolution_support import (
    PLACES,
    in_use,
    moment,
    promote,
    refusals,
    roll_back,
    said,
    sighting,
    teach_slang,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.assets.asset import draft
from agentos_core.assets.of_memory import LeastConfidence, SameAs
from agentos_core.errors import UnavailableError
from agentos_core.recall import checked
from agentos_learning.evolution import evolve, rounds
from agentos_memory.learned.rebuilding import Rebuilding
from agentos_memory.lifelong import LifelongMemory

GIZMO, SURE = draft(SameAs(name="stapler"), words="gizmo"), draft(LeastConfidence(confidence=0.5))
TESTS = Path(__file__).parents[1]
SIGHTINGS = st.lists(
    st.tuples(
        st.integers(0, 3),
        st.sampled_from(["gizmo", "stapler", "mug"]),
        st.sampled_from(PLACES[:3]),
        st.integers(8, 18),
        st.sampled_from([0.4, 0.9]),
    ),
    unique_by=lambda each: (each[0], each[3]),
    max_size=12,
)


def answers(memory):
    days = ("", " on Monday", " on Tuesday", " on Wednesday")
    asked = [f"where was the {name}{day}?" for name in ("gizmo", "stapler", "mug") for day in days]
    found = (memory.ask(text, now=moment(5)) for text in (*asked, "what changed on Tuesday?"))
    return [replace(each, trace=()) for each in found]


def write(memory, sightings):
    for each in sightings:
        memory.write(checked([sighting(*each)]), "camera")


@settings(max_examples=25)
@given(SIGHTINGS, st.integers(0, 12))
def test_following_new_records_gives_what_a_whole_rebuild_gives(sightings, before):
    with LifelongMemory() as early, LifelongMemory() as late:
        write(early, sightings[:before])
        promote(early, GIZMO, SURE)
        write(early, sightings[before:])
        write(late, sightings)
        static, exported = answers(late), list(late.export())
        promote(late, GIZMO, SURE)
        assert [a.answer for a in answers(early)] == [a.answer for a in answers(late)]
        assert list(early.export()) == list(late.export()) == exported
        roll_back(early)
        roll_back(late)
        assert answers(late) == static
        assert [(a.answer, [e.id for e in a.evidence]) for a in answers(early)] == [
            (a.answer, [e.id for e in a.evidence]) for a in static
        ]


def test_the_old_graph_stands_until_the_new_one_is_whole(tmp_path, monkeypatch):
    with LifelongMemory(tmp_path / "m.sqlite") as memory, LifelongMemory(memory.path) as reader:
        teach_slang(memory)
        memory.add([sighting(4, "gizmo", "trolley")])
        before, redo, meanwhile = answers(reader), Rebuilding._redo, []

        def fails_at_the_end(self, *arguments):
            redo(self, *arguments)
            meanwhile.append(answers(reader))
            raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Rebuilding, "_redo", fails_at_the_end)
            promote(memory, GIZMO)
        assert (meanwhile, answers(memory), in_use(memory)) == ([before], before, [])
        promote(memory, GIZMO)
        assert reader.ask("where is the stapler?").value == "trolley"


def test_what_was_rolled_back_comes_again_only_at_a_persons_word():
    with LifelongMemory() as memory:
        teach_slang(memory)
        assert (said(evolve(memory, dry_run=True).promoted), in_use(memory)) == ([str(GIZMO)], [])
        evolve(memory)
        assert evolve(memory).tried == []
        roll_back(memory)
        assert "taken out of use" in refusals(evolve(memory))[str(GIZMO)]
        assert [asset.version for asset in evolve(memory, [GIZMO]).promoted] == [2]


def test_a_round_promotes_nothing_if_something_is_forgotten_meanwhile(monkeypatch):
    with LifelongMemory() as memory:
        teach_slang(memory)
        run_round = rounds.run_round

        def forgetting(*arguments):
            memory.forget(start=moment(3))
            return run_round(*arguments)

        monkeypatch.setattr(rounds, "run_round", forgetting)
        with pytest.raises(UnavailableError, match="Run it again"):
            evolve(memory)
        assert in_use(memory) == []


def test_forgetting_a_person_takes_their_nickname_feedback_and_assets(tmp_path):
    with LifelongMemory(tmp_path / "m.sqlite") as memory:
        told = ("Priya put the mug on the desk.", "Skipper put the hammer on the shelf.")
        memory.add({"id": str(n), "text": text, "speaker": "Oskar"} for n, text in enumerate(told))
        memory.add([sighting(0, "gizmo", "desk"), sighting(1, "stapler", "shelf")])
        memory.correct("no, Priya did", "who moved the hammer?")
        promote(memory, draft(SameAs(name="priya"), words="skipper"), GIZMO)
        memory.forget("Priya")
        assert said(in_use(memory)) == [str(GIZMO)]
        assert memory.ask("where is the gizmo?").value == "shelf"
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("m.sqlite*")).lower()
        assert b"priya" not in stored and b"skipper" not in stored


@pytest.mark.parametrize("what", [{"person": "Anna"}, {"start": moment(0, 0), "end": moment(1, 0)}])
def test_forgetting_takes_the_feedback_that_repeats_what_is_forgotten(tmp_path, what):
    with LifelongMemory(tmp_path / "m.sqlite") as memory:
        told = ("The safe code is 4711.", "I put the insulin in the fridge.")
        memory.add({"id": t[:5], "text": t, "speaker": "Anna", "time": moment(0)} for t in told)
        memory.add([sighting(9, "mug", "desk")])
        for question in ("what is the safe code?", "where is the insulin?", "where is the mug?"):
            memory.correct("yes", question)
        memory.forget(**what)
        assert evolve(memory).cases == 1
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("m.sqlite*"))
        assert b"4711" not in stored and b"fridge" not in stored


def test_a_memory_of_format_1_learns(tmp_path):
    path = Path(shutil.copy(TESTS / "memory" / "memory_format_1" / "sim.sqlite", tmp_path))
    with LifelongMemory(path) as memory:
        promote(memory, draft(SameAs(name="red mug"), words="gizmo"), SURE)
        assert memory.ask("where was the gizmo on Monday", now=moment(4)).value == "desk"


def test_one_that_cannot_be_written_is_read_and_left_as_it_is(tmp_path, monkeypatch):
    original = TESTS / "memory" / "memory_format_1" / "sim.sqlite"
    path = Path(shutil.copy(original, tmp_path))
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write anything
    with LifelongMemory(path) as memory:
        assert memory.ask("who brought the parcel").value == "Carla"
        with pytest.raises(UnavailableError):
            memory.add([sighting(0, "mug", "desk")])
    assert path.read_bytes() == original.read_bytes()


def test_a_memory_of_format_2_opens_whole(tmp_path):
    """Never write this fixture again: later releases must open it as it is."""
    folder = Path(shutil.copytree(TESTS / "evolution" / "memory_format_2", tmp_path / "copy"))
    with closing(sqlite3.connect(folder / "sim.sqlite")) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (2,)
    with LifelongMemory(folder / "sim.sqlite") as memory:
        assert said(in_use(memory)) == json.loads((folder / "in_use.json").read_text())
        assert memory.ask("where is the stapler?").value == "trolley"
        assert evolve(memory, dry_run=True).cases == 5
        roll_back(memory, 0)
        assert memory.ask("where is the stapler?").value == "bench"
