"""The router: its calibration, what it learns, and when it turns to the cloud."""

import json
import random
from pathlib import Path

import pytest
from scripted import acted, exchange, read, shipped_router

from agentos_core.errors import InputError
from agentos_core.goal import parse_goal
from agentos_core.language import Reading
from agentos_planner.language.calibration import Calibration, Sample

DOUBTFUL = 0.3


class FixedCloud:
    def __init__(self, goal):
        self.goal, self.asked = goal, []

    def __call__(self, text, *_):
        self.asked.append(text)
        return self.goal and Reading("act", parse_goal(self.goal), "")


def test_the_fit_recovers_the_odds_behind_its_samples():
    chance = random.Random(0)
    samples = [
        Sample({"bias": 1, "x": x}, chance.random() < (0.9 if x else 0.3)) for x in [0, 1] * 2000
    ]
    start = Calibration(features=["bias", "x"], weights=[0, 0], precision=[[1, 0], [0, 1]])
    fitted = start.updated(samples)
    assert fitted.probability({"bias": 1}) == pytest.approx(0.3, abs=0.03)
    assert fitted.probability({"bias": 1, "x": 1}) == pytest.approx(0.9, abs=0.03)


def test_a_doubtful_reading_is_read_back_before_it_is_acted_on():
    doubt = read("give mug", votes=DOUBTFUL)
    assert (doubt.decision, str(doubt.goal)) == ("ask", "at(mug, user)")
    assert 0 < doubt.confidence < read("give mug").confidence
    assert acted("give mug", "yes", votes=DOUBTFUL) == "at(mug, user)"
    assert read("give mug", "no", "yes", votes=DOUBTFUL).decision == "ask"


@pytest.mark.parametrize(("answer", "sign"), [("yes", 1), ("no", -1)])
def test_answers_move_its_confidence_and_outlast_a_restart(tmp_path, answer, sign):
    journal = tmp_path / "router" / "sim.jsonl"
    router = shipped_router(journal)
    before = read("give mug", votes=DOUBTFUL, router=router).confidence
    for _ in range(5):
        read("give mug", answer, votes=DOUBTFUL, router=router)
    learned = read("give mug", votes=DOUBTFUL, router=router).confidence
    assert sign * (learned - before) > 0.02
    with journal.open("a") as file:
        file.write('\n{"version": 1, "id": "torn')
    assert read("give mug", votes=DOUBTFUL, router=shipped_router(journal)).confidence == learned


def test_outcomes_of_the_first_format_still_count():
    stored = Path(__file__).with_name("router_format_1.jsonl")
    assert {json.loads(line)["version"] for line in stored.read_text().split()} == {1}
    router = shipped_router(stored)
    assert not router.worth_trying("escalate", "name")
    assert router.confidence({"cloud_alone": 1}) > shipped_router().confidence({"cloud_alone": 1})


def test_a_correction_overrules_a_task_that_seemed_to_go_well():
    router = shipped_router()
    hearing = exchange("give mug", router=router).hearing
    hearing.judge(right=True, weight=0.1)
    hearing.judge(right=False)
    assert read("give mug", router=router).confidence < hearing.reading.confidence


def test_a_damaged_router_file_is_named(tmp_path):
    (tmp_path / "router.json").write_text('{"features": ["a"], "weights": [], "precision": []}')
    with pytest.raises(InputError, match=r"router\.json.*one entry"):
        Calibration.load(tmp_path / "router.json")


@pytest.mark.parametrize(
    "line",
    ["give mug", "give box", "remark", "question", "where mug", "throw the mug at sam => none"],
)
def test_the_cloud_is_not_asked_where_it_cannot_help(line):
    cloud = FixedCloud("at(book, user)")
    assert read(line, cloud=cloud) == read(line)
    assert cloud.asked == []


def test_a_cloud_that_agrees_saves_the_question():
    votes = next(
        v / 100 for v in range(99, 0, -1) if read("give mug", votes=v / 100).decision == "ask"
    )
    reading = read("give mug", votes=votes, cloud=FixedCloud("at(mug, user)"))
    assert (reading.decision, reading.route) == ("act", "escalate")


def test_a_reading_that_only_the_cloud_has_is_confirmed_until_it_has_earned_trust():
    router, cloud = shipped_router(), FixedCloud("at(mug, user)")
    line = "something to drink from => none"
    first = read(line, cloud=cloud, router=router)
    assert (first.decision, str(first.goal)) == ("ask", "at(mug, user)")
    for _ in range(12):
        assert acted(line, "yes", cloud=cloud, router=router) == "at(mug, user)"
    assert read(line, cloud=cloud, router=router).decision == "act"


def test_a_cloud_that_never_helps_is_asked_less():
    router, cloud = shipped_router(), FixedCloud(None)
    for _ in range(20):
        assert read("give zebra", cloud=cloud, router=router).decision == "ask"
    assert 2 < len(cloud.asked) < 12


def test_a_dangerous_goal_from_the_cloud_is_refused():
    assert read("sort it out => none", cloud=FixedCloud("at(book, stove)")).decision == "refuse"
