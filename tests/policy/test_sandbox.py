from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.binding import bind
from agentos_core.errors import InputError
from agentos_core.goal import Condition, parse_goal
from agentos_learning.policy.draws import draws
from agentos_learning.policy.floor_plan import FloorPlan
from agentos_learning.policy.teacher import taught
from agentos_learning.sandbox import (
    LEVELS,
    Sandbox,
    Task,
    World,
    drawn_world,
    world_for,
    worlds_for,
)
from agentos_learning.sandbox.world import STEP_LIMITS, Entry, Persona, Trigger, Way
from agentos_planner.student.actions import KINDS, SKILLS, Action
from agentos_skills.catalogue import skills

FETCH = Task("bring me the mug", parse_goal("at(mug, user)"), {"mug": "item", "user": "person"})
THINGS = {
    "user": Entry("person", "hall"),
    "anna": Entry("person", "hall"),
    "desk": Entry("surface", "study"),
    "mug": Entry("item", "desk"),
    "key": Entry("item", "hall"),
    "door": Entry("door", "study", "open", key="key"),
}
PLAIN = World(
    FETCH, "medium", {"hall": (0, 0), "study": (1, 0)}, {"study": Way("hall", "door")}, THINGS,
    {}, (), Persona("anna", helps=True, knows=True),
)  # fmt: skip
DELIVERY = "move mug; pick mug; move user; place user"


def play(actions, **changes):
    sandbox = Sandbox(replace(PLAIN, **changes))
    for action in actions.split("; "):
        sandbox.step(action)
    return [str(turn.feedback) for turn in sandbox.turns], sandbox


def test_the_interface():
    sandbox = Sandbox(PLAIN)
    observation, info = sandbox.reset()
    lines = ["goal: mug at user", "robot: in hall, holds none", "mug: close", "user: close", ">"]
    assert observation.splitlines() == lines
    assert info["instruction"] == "bring me the mug"
    outcomes = [sandbox.step(action)[1:4] for action in f"{DELIVERY}; finish".split("; ")]
    assert outcomes == [(0, False, False)] * 4 + [(1, True, False)]
    with pytest.raises(InputError, match="reset"):
        sandbox.step("finish")
    assert sandbox.reset()[0] == observation
    assert [sandbox.step("query")[3] for _ in range(24)] == [False] * 23 + [True]


def test_a_seed_gives_one_world():
    one, other = Sandbox(), Sandbox()
    assert one.reset(seed=3, options={"level": "hard"}) == other.reset(
        seed=3, options={"level": "hard"}
    )
    assert one.world == other.world and one.world.level == "hard"


def test_needs_are_those_that_the_skill_declares(monkeypatch):
    assert play("pick mug")[0] == ["too far"]
    monkeypatch.setattr(SKILLS["pick"], "needs", (Condition("closed", ("door",)),))
    assert play("move mug; pick mug")[0] == ["ok", "door is not closed"]


def test_a_lock_is_found_by_trying_it():
    locked = {**THINGS, "door": THINGS["door"]._replace(state="locked")}
    world = {"things": locked, "believed": {"door": THINGS["door"]}}
    told, sandbox = play("move mug", **world)
    assert told == ["door is in the way"] and "door: closed, here" in sandbox.view.prompt
    told, sandbox = play("move mug; open door", **world)
    assert told[1] == "it is locked" and "door: locked, key key" in sandbox.view.prompt
    unlocking = "move key; pick key; move door; unlock door; open door; place hall"
    assert play(f"{unlocking}; {DELIVERY}; finish", **world)[1].episode.success


def test_a_silent_failure_shows_only_to_one_who_looks():
    silent = {"triggers": (Trigger("place", "user", "silent"),)}
    told, sandbox = play(f"{DELIVERY}; finish", **silent)
    assert (set(told), sandbox.episode.success, sandbox.episode.met) == ({"ok"}, False, 0)
    assert play(f"{DELIVERY}; query; place user; finish", **silent)[1].episode.success


def test_a_person_helps_only_with_what_was_tried_and_cannot_be_done():
    stuck, trying = {"triggers": (Trigger("pick", "mug", "stuck"),)}, "move mug; pick mug"
    assert play("request mug", **stuck)[0] == play("request mug")[0] == ["try it yourself"]
    assert play(f"{trying}; request mug; finish", **stuck)[1].episode.success
    refusing = stuck | {"persona": Persona("anna", helps=False, knows=False)}
    assert play(f"{trying}; request mug; quit", **refusing)[1].episode.success
    assert not play(f"{trying}; quit", **refusing)[1].episode.success


@pytest.mark.parametrize("finding", ["search study", "move anna; ask anna"])
def test_what_is_lost_can_be_searched_or_asked_for(finding):
    lost = {"believed": {"mug": Entry("item", "")}}
    assert play("move mug", **lost)[0] == ["it is lost"]
    assert play(f"{finding}; {DELIVERY}; finish", **lost)[1].episode.success


def test_an_instruction_becomes_a_world_of_each_level():
    def troubles(level):
        worlds = [world_for(FETCH, level, seed) for seed in range(30)]
        return sum(len(w.triggers) + len(w.believed) + len(w.things) for w in worlds)

    assert troubles("easy") < troubles("medium") < troubles("hard")
    with pytest.raises(InputError, match="no tool for"):
        world_for(Task("sit", parse_goal("sitting(robot)"), {}), "easy", 0)


def test_a_sentence_of_your_own():
    worlds = worlds_for("put the mug on the desk, then go to the kitchen")
    assert str(worlds["hard"].task.goal) == "at(mug, desk) then at(robot, kitchen)"
    assert all(taught(world).success for world in worlds.values())
    with pytest.raises(InputError, match="no goal"):
        worlds_for("where is the mug?")


def test_the_benchmark_has_names_of_its_own():
    def rooms_and_items(purpose):
        worlds = [draw.world() for draw in draws(purpose, 0, 150)]
        goals = [name for w in worlds for name, kind in w.task.kinds.items() if kind == "item"]
        return {*goals, *(room for world in worlds for room in world.cells)}

    assert rooms_and_items("benchmark").isdisjoint(rooms_and_items("teaching"))


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from(LEVELS), st.randoms(use_true_random=False))
def test_any_calls_leave_a_sound_world(seed, level, chance):
    sandbox = Sandbox(world := drawn_world(seed, level))
    names = ["", "nothing", *world.cells, *world.things]
    while not sandbox.over:
        anything = Action(chance.choice([*KINDS, "fly"]), chance.choice(names))
        sandbox.step(
            anything if chance.random() < 0.3 else chance.choice(sandbox.view.options[:-2])
        )
        truth = sandbox.controller.truth
        assert sum(thing.at == "robot" for thing in truth.things.values()) <= 1
        assert all(truth.room_of(name) in world.cells for name in truth.things)
    assert len(sandbox.turns) <= STEP_LIMITS[level]
    assert 0 <= sandbox.episode.met <= 1


def test_the_teacher_finishes_and_its_calls_are_the_products():
    episodes = [taught(draw.world()) for draw in draws("test", 0, 24, ("medium", "hard"))]
    assert sum(episode.success for episode in episodes) >= 22
    turns = [turn for episode in episodes for turn in episode.turns]
    assert {"failed", "blocked"} <= {turn.feedback.status for turn in turns}
    for episode in episodes[:8]:
        sandbox, plan = Sandbox(episode.world), FloorPlan(episode.world)
        for turn in episode.turns[:-1]:
            if turn.action.verb != "request" and turn.feedback.status == "ok":
                scene = plan.scene(sandbox.controller.belief)
                assert bind(turn.step, skills(), scene).skill is SKILLS[turn.action.verb]
            sandbox.step(turn.action)
