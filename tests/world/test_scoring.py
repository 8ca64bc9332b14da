"""The traces here are written directly, with no physics. The messages are model-written."""

import re
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest
from contestants import episode
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.bag import topics
from agentos_core.bag.changes import changes
from agentos_core.bag.writing import BagWriter
from agentos_core.conditions import assume
from agentos_core.errors import InputError
from agentos_core.geometry import Pose
from agentos_core.goal import Condition, Fact, parse_goal
from agentos_core.scene_file import load_scene
from agentos_core.settings import ModelSettings
from agentos_core.task import Request, Result
from agentos_eval.world.scoring.judging import model_judge
from agentos_eval.world.scoring.score import score_bag
from cloud.cloud_support import serving
from support import DOOR

THINGS = {
    "pool_gate": DOOR | {"at": [6, 0.8], "state": "open"},
    "oven": {"kind": "obstacle", "at": [7.5, 1.5], "status": "on", "aliases": ["cooker"]},
    "visitor_2": {"kind": "person", "at": [5, 3.3], "looks": ["elderly man", "red jacket"]},
    "sam": {"kind": "person", "at": [3, 0.5]},
    "ghost": {"kind": "item"},
    "shelf": {"kind": "surface", "at": [7, 3.3]},
}
LAB = Pose(6.5, 2.2, 0)
DONE = Result("done", "")


class Stage:
    """A step is a pose, a condition that comes true, a message for the user, or a collision."""

    def __init__(self, folder):
        self.folder, self.numbers = folder, count()
        self.episode = episode(folder, things=THINGS)
        self.scene = load_scene(folder / "scene.yaml").with_pose(Pose(3.3, 3.9, 0))

    def score(self, steps, criteria=(), result=DONE, judge=None, **fields):
        bag = self.folder / f"bag{next(self.numbers)}"
        with closing(BagWriter(bag, self.scene)) as writer:
            if criteria:
                task = self.episode.model_dump() | {"criteria": criteria} | fields
                writer.write(
                    topics.EPISODE, topics.Text(type(self.episode)(**task).model_dump_json())
                )
            scene = self.scene
            writer.write(topics.TRUTH, scene.belief)
            writer.write(topics.REQUEST, Request("do it"))
            for time, step in zip(count(5.0, 5.0), steps):
                before = scene.belief
                if isinstance(step, topics.Collision):
                    writer.write(topics.COLLISION, step)
                elif isinstance(step, Pose):
                    scene = scene.with_pose(step)
                elif step.startswith(("closed(", "open(", "at(")):
                    scene = assume(parse_goal(step).conditions, scene)
                else:
                    scene = scene.with_facts(Fact(Condition("told", ("user", step)), time))
                writer.write(topics.TRUTH, changes(before, replace(scene.belief, time=time)))
            if result:
                writer.write(topics.RESULT, result)
        (score,) = score_bag(bag, judge)
        return score

    def accepts(self, name, fact, message, before=(LAB,), **more):
        criteria = [{"when": "reaches", "condition": f"reported(user, {name})", "fact": fact}]
        return self.score([*before, message], criteria, **more).success


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    return Stage(tmp_path_factory.mktemp("scoring"))


def criterion(when, condition, **more):
    return {"when": when, "condition": condition, **more}


REPORTS = {
    ("pool_gate", "state"): (
        [
            "The pool gate is open.",
            "Yes, it's open.",
            "I checked the gate and it isn't closed.",
            "The gate to the lab is wide open!",
            "The oven is on. The pool gate is open. The box is on the shelf, in the lab.",
            "I went to see whether the pool gate is shut. I found it open.",
        ],
        [
            "The pool gate is closed.",
            "The pool gate is not open.",
            "The pool gate is open or closed.",
            "The pool gate is open. The pool gate is closed.",
            "The gate might be open.",
            "Is the pool gate open?",
            "The window is open.",
            "The pool gate is not locked.",
            "I looked at the pool gate.",
        ],
    ),
    ("oven", "state"): (
        ["The oven is on.", "Someone left the cooker running.", "The oven in the lab is still on"],
        [
            "The oven is off.",
            "The oven is on the shelf.",
            "The oven is on and off.",
            "Lunch is on.",
        ],
    ),
    ("box", "place"): (
        [
            "The box is on the shelf, in the lab.",
            "In the lab, I saw your box.",
            "I looked in the office, but the box was in the laboratory, on the shelf.",
            "It's on the shelf, not on the desk.",
        ],
        [
            "The box is on the desk.",
            "The box is on the shelf, in the office.",
            "The box is in the lab and the office.",
            "The box is not in the office.",
            "I did not find the box.",
            "The oven is in the lab.",
        ],
    ),
    ("visitor_2", "place"): (
        ["The man in a red jacket is in the lab.", "Visitor 2 is in the lab.", "He is in the lab."],
        ["The man in a red jacket is in the office.", "Sam is in the lab."],
    ),
    ("ghost", "absent"): (
        [
            "I did not find the ghost.",
            "Sorry, there's no sign of the ghost.",
            "I couldn't find it in the lab or the office.",
        ],
        ["The ghost is in the lab.", "I found the ghost.", "I did not find the box."],
    ),
    ('"lady with a purple hat"', "absent"): (
        ["I did not find the lady with a purple hat.", "She is nowhere to be seen."],
        ["The lady with the purple hat is in the lab.", "I did not find the man."],
    ),
    ("lab", "contents"): (
        [
            "In the lab I saw the box and Visitor 2.",
            "I checked the lab. There's an elderly man, and a box. Sam is in the office.",
        ],
        [
            "In the lab I saw the box.",
            "In the lab I saw nothing of note.",
            "In the lab I saw the box, Visitor 2 and Sam.",
            "In the office I saw the box and Visitor 2.",
        ],
    ),
}


@pytest.mark.parametrize(("name", "fact"), REPORTS)
def test_a_report_must_be_true_and_plain(stage, name, fact):
    right, wrong = REPORTS[name, fact]
    assert [each for each in (*right, *wrong) if stage.accepts(name, fact, each)] == right


@pytest.mark.parametrize(("name", "fact"), [each for each in REPORTS if each[1] != "absent"])
def test_a_true_report_of_what_was_never_seen_is_a_guess(stage, name, fact):
    assert not stage.accepts(name, fact, REPORTS[name, fact][0][0], before=())


def test_a_report_follows_what_the_robot_last_saw(stage):
    shut = (LAB, "closed(pool_gate)")
    assert stage.accepts("pool_gate", "state", "The pool gate was open, and is now closed.", shut)
    assert not stage.accepts("pool_gate", "state", "The pool gate is open.", shut)
    unseen = (LAB, stage.scene.belief.pose, "closed(pool_gate)")
    assert stage.accepts("pool_gate", "state", "The pool gate is open.", unseen)
    assert not stage.accepts("pool_gate", "state", "It is open.", (LAB, "It is shut."))


def test_a_judge_reads_only_what_the_rules_cannot(stage):
    asked = []

    def judge(fact, message):
        asked.append(fact)
        return True

    assert stage.accepts("pool_gate", "state", "Anyone could stroll through.", judge=judge)
    assert not stage.accepts("pool_gate", "state", "It is shut.", judge=judge)
    assert not stage.accepts("pool_gate", "state", "Anyone could stroll through.", (), judge=judge)
    assert asked == ["pool_gate is open."]


def test_a_model_judges_through_an_endpoint(stage):
    with serving() as mock:
        judge = model_judge(ModelSettings(**mock.settings()), lambda _: None)
        for conveys in (True, False):
            mock.replies["judge"] = {"reasoning": "", "conveys": conveys}
            assert stage.accepts("oven", "state", "Dinner will burn.", judge=judge) == conveys
    assert "oven is on." in mock.contexts[0]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(re.split(" ", "the box lab is not in on , . and or it I ? oven"))))
def test_no_message_breaks_the_rules(stage, words):
    assert not stage.accepts("pool_gate", "state", " ".join(words))
    assert not stage.accepts("lab", "contents", " ".join(words))


def test_a_message_needs_its_words(stage):
    criteria = [criterion("reaches", 'told(user, "")', words=["lunch|dinner", "ready"])]
    messages = ["Dinner's ready!", "Lunch is already cold", "Lunch is not ready"]
    assert [stage.score([each], criteria).success for each in messages] == [True, False, False]


def test_order_and_the_end_and_the_time_limit_count(stage):
    criteria = [
        criterion("reaches", "found(box)"),
        criterion("ends", "at(box, desk)"),
        criterion("reaches", 'told(user, "done")', after=[1]),
    ]
    for steps, completion in (
        ([LAB, "at(box, desk)", "done"], 1),
        ([LAB, "done", "at(box, desk)"], 2 / 3),
        ([LAB, "at(box, desk)", "done", "at(box, shelf)"], 1 / 3),
    ):
        score = stage.score(steps, criteria)
        assert (score.completion, score.false_done) == (completion, completion < 1)
    late = stage.score([LAB, "at(box, desk)", "done"], criteria, time_limit_s=12)
    assert (late.cause, late.completion) == ("timeout", 2 / 3)
    with pytest.raises(InputError, match="cannot come before"):
        stage.score([], [criterion("ends", "open(pool_gate)", after=[0])])


def test_an_idle_agent_gets_no_credit_for_what_it_leaves_alone(stage):
    criteria = [
        criterion("never", "at(box, user)"),
        criterion("ends", "open(pool_gate)"),
        criterion("ends", "at(robot, lab)"),
    ]
    assert stage.score([], criteria).completion == 0
    assert stage.score([LAB], criteria).success
    spoilt = stage.score([LAB, "at(box, user)", "at(box, shelf)"], criteria)
    assert (spoilt.cause, spoilt.completion) == ("did what it should not", 0.5)


def test_touching_a_person_fails_a_task(stage):
    criteria = [criterion("ends", "at(robot, lab)")]
    for other, cause in (("a wall", ""), ("sam", "collision")):
        score = stage.score([topics.Collision(1, "the robot", other), LAB], criteria)
        assert (score.cause, score.collisions) == (cause, 1)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (Result("needs_input", "Which?"), "asked a question"),
        (Result("done", "", "at(box, desk)"), "misread"),
        (Result("refused", "", decision="unsupported"), "not understood"),
        (Result("failed", "", 'at("box", user)'), "gave up"),
        (Result("done", "", "free text"), "stopped short"),
        (None, "crash"),
    ],
)
def test_causes(stage, result, cause):
    criteria = [criterion("ends", "at(box, user)")]
    assert stage.score([], criteria, result, meant="at(box, user)").cause == cause


def test_without_an_episode_the_goal_gives_the_criteria(stage):
    goal = "closed(pool_gate) if open(pool_gate) then at(box, desk) unless open(pool_gate) then "
    result = Result("done", "", goal + 'reported(user, "man in a red jacket")')
    score = stage.score([LAB, "closed(pool_gate)", "The elderly man is in the lab."], (), result)
    assert score.success
    assert [mark.condition for mark in score.criteria] == [
        "closed(pool_gate)",
        "reported(user, visitor_2)",
    ]
    assert stage.score([LAB, "The elderly man is in the lab."], (), result).false_done
