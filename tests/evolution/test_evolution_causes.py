"""Each cause of a failure is found, mended, and stays mended on questions that come later."""

import random

import pytest
from evolution_support import PLACES, ask_and_correct, in_use, moment, said, sighting, teach_slang
from PIL import Image

from agentos_learning.evolution import evolve
from agentos_memory.learned.feedback import Feedback
from agentos_memory.lifelong import LifelongMemory

THINGS = ("stapler", "hammer", "wallet", "scarf", "tablet", "candle")


@pytest.fixture
def memory():
    with LifelongMemory() as opened:
        yield opened


def learns(memory, cause, asset):
    report = evolve(memory)
    assert (report.causes.most_common(1)[0][0], said(report.promoted)) == (cause, [asset])


def test_slang_for_a_thing(memory):
    teach_slang(memory)
    learns(memory, "entity", '"gizmo" is another name for "stapler"')
    told = {"id": "told", "text": "I put the gizmo on the trolley.", "speaker": "Anna"}
    memory.add([told | {"time": moment(5)}])
    assert memory.ask("who moved the stapler?").value == "Anna"
    assert memory.ask("where was my gizmo on Tuesday?").value == "shelf"


def test_two_things_that_were_seen_apart_are_not_taken_for_one(memory):
    memory.add([sighting(-1, "gizmo", "drawer")])
    teach_slang(memory)
    assert evolve(memory).promoted == []


@pytest.mark.parametrize("uncontradicted", [0, 4])
def test_a_name_is_retired_when_most_of_its_answers_are_corrected(memory, uncontradicted):
    teach_slang(memory)
    evolve(memory)
    for day in range(4, 7 + uncontradicted):
        memory.add([sighting(day, "stapler", PLACES[day % 8])])
        memory.ask("where is the gizmo?", now=moment(day, 20))
        if day < 7:
            memory.correct(f"no, it is on the {PLACES[day - 3]}")
    assert bool(evolve(memory).retired) != bool(in_use(memory)) == bool(uncontradicted)


def test_a_name_is_retired_when_one_frame_shows_both(memory):
    teach_slang(memory)
    evolve(memory)
    both = sighting(5, "gizmo", "desk")
    both["detections"].append({"name": "stapler", "at": "sofa"})
    memory.add([both])
    assert [reason for _, reason in evolve(memory).retired] == ["one record shows both"]
    assert memory.ask("where is the gizmo?").value == "desk"


def test_a_word_for_a_weekday(memory):
    for day in range(6):
        memory.add(sighting(day, thing, PLACES[day + n % 3]) for n, thing in enumerate(THINGS))
        for n, thing in enumerate(THINGS[:3] * (day in (4, 5))):
            question = f"where was the {thing} on market day?"
            ask_and_correct(memory, question, f"on the {PLACES[1 + n]}", day)
    learns(memory, "time", '"market day" means on Tuesday')
    assert memory.ask("Where was the candle last Market Day?", now=moment(6)).value == PLACES[3]


def test_a_word_for_an_hour(memory):
    for n, thing in enumerate(THINGS):
        hours = enumerate((9, 14.9, 15.5, 16.5, 18))
        memory.add(sighting(0, thing, PLACES[n % 3 + step], hour) for step, hour in hours)
    for n, thing in enumerate(THINGS[:4]):
        question = f"where was the {thing} at fika yesterday?"
        ask_and_correct(memory, question, f"on the {PLACES[n % 3 + 2]}", 1)
    learns(memory, "time", '"fika" means from 15:00 to 16:00')
    assert memory.ask("where was the candle yesterday at fika?", now=moment(1)).value == PLACES[4]
    reworded = memory.learning.policy().with_usual_times
    assert reworded("what changed after fika?") == "what changed after 16:00?"
    assert all(reworded(text) == text for text in ("who caters fika?", "is it in the fika room?"))


def test_ghosts_of_the_detector(memory):
    for n, thing in enumerate(THINGS):
        memory.add([sighting(0, thing, PLACES[n], 9, 0.9), sighting(0, thing, "floor", 10, 0.45)])
    for n, thing in enumerate(THINGS[:4]):
        ask_and_correct(memory, f"where is the {thing}?", f"on the {PLACES[n]}", 0)
    learns(memory, "writing", "a sighting with a confidence under 0.5 gives no place")
    assert memory.ask("where is the candle?").value == PLACES[5]


def test_the_choice_of_a_picture(memory, tmp_path):
    for n, thing in enumerate(THINGS):
        for hour, room, confidence in ((9, "study", 0.9), (10, "garage", 0.4)):
            picture = f"{thing}{hour}.png"
            Image.new("RGB", (8, 8), (n * 40, hour, 0)).save(tmp_path / picture)
            seen = [{"name": thing, "confidence": confidence}]
            frame = {"id": picture, "image": picture, "kind": "image", "detections": seen}
            memory.add([frame | {"time": moment(hour - 9, n)}], room, tmp_path)
    for thing in THINGS[:4]:
        ask_and_correct(memory, f"when did you see the {thing}?", "on 2 March", 2)
    learns(memory, "frames", "of the pictures that show a thing, the surest is cited")
    assert memory.ask("when did you see the candle?").evidence[0].id == "candle9.png"


def test_quoting_what_is_only_akin(memory):
    pairs = {"bicycle": "motorcycle", "violin": "cello", "laptop": "computer", "sofa": "couch"}
    pairs |= {"jacket": "coat", "kitten": "cat"}
    memory.add(
        {"id": other, "text": f"I bought a {other}.", "speaker": "Anna"} for other in pairs.values()
    )
    questions = [f"Did Anna buy a {thing}?" for thing in pairs]
    assert sum(bool(memory.ask(text).answer) for text in questions) >= 4
    memory.learning.add(Feedback(text=text, unanswerable=True) for text in questions)
    report = evolve(memory)
    assert (set(report.causes), [a.layer for a in report.promoted]) == ({"answer"}, ["answer"])
    assert sum(bool(memory.ask(text).answer) for text in questions) <= 1
    assert memory.ask("Did Anna buy a cello?").answer


def test_the_evidence_that_people_here_want(memory):
    """They want the line of the log that has a picture, which a short one outranks."""
    chance, machines = random.Random(0), ["pump", "boiler", "lift", "fan", "mixer"]
    faults = ["leaks", "rattles", "overheats", "stalls", "smokes", "squeaks", "jams", "sparks"]
    more = ["hums", "drips", "shakes", "smells"]
    topics = [f"{machine} {fault}" for machine in machines for fault in (*faults, *more)]
    for topic in chance.sample(topics, len(topics)):
        photo = {"id": topic, "text": f"We noticed at work that the old {topic} a little."}
        memory.add([{"id": f"{topic} 2", "text": f"The {topic}."}, photo | {"caption": "a wall"}])
    wanted = [Feedback(text=f"notes that the {topic}", evidence=[topic]) for topic in topics]
    memory.learning.add([*wanted[:55], Feedback(text="the weather", evidence=[topics[0]])])

    def first_right():
        return sum(memory.search(w.text, 1).evidence[0].id in w.evidence for w in wanted[55:])

    before = first_right()
    learns(memory, "evidence", "the best evidence is ranked again, by 31 signals")
    assert first_right() > before
    assert "reweigh" in [stage.name for stage in memory.search("pump").trace]


def test_answers_that_nobody_spoke_against_are_protected(memory):
    """The least confidence would mend three answers, and break many that stood."""
    for n, thing in enumerate(THINGS[:3]):
        memory.add([sighting(0, thing, PLACES[n], 9, 0.9), sighting(0, thing, "floor", 10, 0.45)])
        ask_and_correct(memory, f"where is the {thing}?", f"on the {PLACES[n]}", 0)
    for n in range(12):
        memory.add([sighting(0, f"crate {n}", "ramp", 9, 0.45)])
        assert memory.ask(f"where is crate {n}?").value == "ramp"
    assert evolve(memory).promoted == []
