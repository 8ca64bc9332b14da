"""The gate's layers before physics. Each raises Rejection at the first step that fails it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from agentos_core.binding import bind
from agentos_core.conditions import assume, first_unmet, unmet
from agentos_core.critic import objection
from agentos_core.goal import ROBOT, Fact, Goal, Stage
from agentos_core.plan import Step
from agentos_core.profile import Profile
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError, Motion
from agentos_physics.chassis import chassis_of
from agentos_skills.catalogue import skills


class Rejection(Exception):
    def __init__(self, step: int, reason: str) -> None:
        super().__init__(reason)
        self.step = step


@contextmanager
def at_step(step: int) -> Iterator[None]:
    try:
        yield
    except InfeasibleError as error:
        raise Rejection(step, str(error)) from None


class Outline:
    """A plan as its declarations have it, with no geometry, up to any step that is nonsense."""

    def __init__(self, steps: Sequence[Step], scene: Scene) -> None:
        self.calls: list[Call] = []
        self.scenes = [scene]
        """The scene before the first step, and after each."""
        self._nonsense: Rejection | None = None
        for number, step in enumerate(steps, 1):
            try:
                self.calls.append(bind(step, skills(), self.scenes[-1]))
            except InfeasibleError as error:
                self._nonsense = Rejection(number, str(error))
                break
            self.scenes.append(assume(self.calls[-1].effects, self.scenes[-1]))

    def check_contracts(self) -> None:
        self._check_each(objection)

    def check_limits(self) -> None:
        """What the body cannot do anywhere: the profile's limits, and the URDF's for each joint."""
        self._check_each(lambda call, scene: call.over_limit(scene) or _strain(call, scene))

    def check_preconditions(self) -> None:
        self._check_each(lambda call, scene: first_unmet(call.needs, scene))
        if self._nonsense:
            raise self._nonsense

    def check_goal(self, goal: Goal) -> None:
        """Where a pushed thing ends is not declared, so such a goal is left to the physics."""
        pushed = {name for call in self.calls if call.skill.unpredictable for name in call.names}
        if not any(pushed.intersection(condition.args) for condition in goal.conditions):
            check_goal(goal, self.scenes)

    def _check_each(self, problem: Callable[[Call, Scene], str | None]) -> None:
        for number, (call, scene) in enumerate(zip(self.calls, self.scenes, strict=False), 1):
            if reason := problem(call, scene):
                raise Rejection(number, reason)


def check_goal(goal: Goal, scenes: Sequence[Scene]) -> None:
    """The stages come true in order along the scenes, and the last one holds at the end."""
    stages, problem = goal.stages, None
    spent: tuple[Fact, ...] = ()
    for index, scene in enumerate(scenes):
        while True:
            fresh = scene.with_facts(*(fact for fact in scene.belief.facts if fact not in spent))
            problem = first_unmet(stages[0].conditions, fresh)
            if problem or len(stages) == 1:
                break
            _check_not_early(stages, scenes[:index])
            stages, spent = stages[1:], scene.belief.facts
    if problem:
        order = " at its turn" if len(stages) > 1 else ""
        raise Rejection(len(scenes) - 1, f"the plan does not reach the goal{order}: {problem}")


def _check_not_early(stages: Sequence[Stage], scenes: Sequence[Scene]) -> None:
    """The second stage has no delivery that the plan made, for good, before the first was reached.

    A key, or what the robot held at the start, has to be put down somewhere, so those are excused.
    """
    for condition in stages[1].conditions if scenes else ():
        item = scenes[0].things.get(condition.args[0])
        delivery = item and item.kind == "item" and item.at != ROBOT and condition.predicate == "at"
        if not delivery or ROBOT in condition.args or unmet(condition, scenes[-1]):
            continue
        name = condition.args[0]
        wanted_first = any(name in earlier.args for earlier in stages[0].conditions)
        if wanted_first or any(door.key == name for door in scenes[0].belief.things):
            continue
        undone = [number for number, scene in enumerate(scenes, 1) if unmet(condition, scene)]
        if undone:
            raise Rejection(undone[-1], f"the order is wrong: {condition} comes before {stages[0]}")


def check_route(steps: Sequence[Step], scene: Scene, first: int = 1) -> list[Motion]:
    """Works out each step's motion from where the one before it really ends."""
    motions = []
    for number, step in enumerate(steps, first):
        with at_step(number):
            motion, scene = bind(step, skills(), scene).rehearse(scene)
        motions.append(motion)
    return motions


def _strain(call: Call, scene: Scene) -> str | None:
    profile = scene.site.profile
    load = (scene.held.mass or 0.0) if scene.held else 0.0
    return _joint_limit_exceeded(profile, call.options.get("speed", profile.speed), load)


@lru_cache(maxsize=256)
def _joint_limit_exceeded(profile: Profile, speed: float, load: float) -> str | None:
    if load > profile.payload:
        return (
            f"the load's weight is {load:g} kg, and {profile.name} carries {profile.payload:g} kg"
        )
    chassis = chassis_of(profile)
    problem = chassis.limit_exceeded(speed, chassis.mass + profile.hands.mass + load)
    return problem and f"at {speed:g} m/s with {load:g} kg, {problem}"
