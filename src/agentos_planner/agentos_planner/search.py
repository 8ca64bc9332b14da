"""Plans for a goal: its conditions in a good order, as many of them as can be reached."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from agentos_core.binding import bind
from agentos_core.conditions import SITTING, STANDING, locate, lock_untried, unmet, unseen
from agentos_core.goal import ROBOT, ROOM, Condition, Goal, Stage, at
from agentos_core.plan import MAX_STEPS, Plan, Step
from agentos_core.scene import Scene
from agentos_core.skill import Call, InfeasibleError, require
from agentos_planner.chains import Bans, Chains, State
from agentos_skills.catalogue import MOVE, skills

_MOST_TIMES_UNDONE = 3


@dataclass(frozen=True)
class Proposal:
    """`goal` is the part that the calls reach. `left` has the causes for the rest."""

    calls: tuple[Call, ...]
    goal: Goal
    left: Mapping[Condition, str]

    @property
    def plan(self) -> Plan:
        return Plan(tuple(call.step for call in self.calls))

    @property
    def cautious(self) -> Plan:
        return Plan(
            tuple(
                replace(call, options={**call.options, **call.skill.cautious}).step
                for call in self.calls
            )
        )


def propose(
    stages: Sequence[Stage], scene: Scene, since: float, bans: Bans, *, farthest_first: bool = False
) -> Proposal:
    """Stages after one that cannot be finished are not begun, since their order was asked for.

    A condition that is only believed, and has not been seen since `since`, gets a visit.
    Raises InfeasibleError if a stage's conditions undo each other.
    """
    search = _Search(Chains(skills(), bans), since, -1 if farthest_first else 1)
    state, reached = State(scene), []
    for number, stage in enumerate(stages):
        later = [condition for each in stages[number + 1 :] for condition in each.conditions]
        state = search.stage(
            stage.conditions, later, replace(state, scene=state.scene.with_facts())
        )
        reached.append(
            [condition for condition in stage.conditions if condition not in search.left]
        )
        if search.left:
            break
    if state.calls and SITTING not in reached[-1]:
        with suppress(InfeasibleError):
            state = search.chains.achieve(STANDING, state)
    if len(state.calls) > MAX_STEPS:
        raise InfeasibleError(f"the plan would be past the limit of {MAX_STEPS} steps")
    return Proposal(state.calls, Goal.of(*reached), search.left)


def repair(rest: Sequence[Step], scene: Scene, bans: Bans) -> Plan:
    """The steps still to run, with whatever they have come to need. Raises InfeasibleError."""
    chains, state = Chains(skills(), bans), State(scene.with_facts())
    for step in rest:
        call = bind(step, skills(), state.scene)
        needless = call.skill is not MOVE and call.effects
        if not (needless and not any(unmet(effect, state.scene) for effect in call.effects)):
            state = chains.perform(call, state)
    return Plan(tuple(call.step for call in state.calls))


class _Search:
    def __init__(self, chains: Chains, since: float, nearness: int) -> None:
        self.chains, self._since, self._nearness = chains, since, nearness
        self.left: dict[Condition, str] = {}

    def stage(
        self, conditions: Sequence[Condition], later: Sequence[Condition], start: State
    ) -> State:
        state, times = start, Counter[Condition]()
        while todo := [c for c in conditions if c not in self.left and self._aim(c, state, start)]:
            scene = state.scene
            todo.sort(key=lambda c: self._nearness * _distance(c.args[0], scene))
            condition, *others = sorted(todo, key=lambda c: _lateness(c, todo, scene))
            times[condition] += 1
            if times[condition] > _MOST_TIMES_UNDONE:
                problem = f"{condition} is undone by the others"
                raise InfeasibleError(f"the goal's conditions cannot hold together: {problem}")
            aim = self._aim(condition, state, start) or condition
            staying = [c for c in conditions if c.args[0] == ROBOT]
            try:
                state = self._reach(aim, (*others, *staying, *later), state)
            except InfeasibleError as error:
                self.left[condition] = str(error)
        return state

    def _aim(self, condition: Condition, state: State, start: State) -> Condition | None:
        """What is still to do for a condition: bring it about, or go and see that it holds."""
        if unmet(condition, state.scene):
            return condition
        if condition.args[0] == ROBOT and condition.predicate == "at":
            # Where a walk to something else happens to end may be only just near enough.
            by_chance = state.visited != condition and len(state.calls) > len(start.calls)
            if by_chance and state.scene.belief.pose != start.scene.belief.pose:
                return condition
        if lock_untried(condition, state.scene):
            inspected = Condition("inspected", condition.args)
            tried = any({condition, inspected} & set(call.effects) for call in state.calls)
            return None if tried else inspected
        visited = {name for call in state.calls for name in call.names}
        names = [n for n in unseen(condition, state.scene, self._since) if n not in visited]
        if not names:
            return None
        sees = state.scene.site.detector
        return at(ROBOT, names[0]) if sees else Condition("inspected", (names[0],))

    def _reach(self, aim: Condition, onward: Sequence[Condition], state: State) -> State:
        require(unmet(aim, state.scene) if aim.predicate == "found" else None)
        places = [c.args[-1] if c.args[0] == ROBOT else c.args[0] for c in onward]
        places = [name for name in places if name not in (ROBOT, aim.args[0])]
        if aim.predicate == "closed" and places:
            # So as not to be shut in on the wrong side.
            with suppress(InfeasibleError):
                move = MOVE.call(state.scene, target=aim.args[0], toward=places[0])
                return self.chains.achieve(aim, self.chains.perform(move, state))
        return self.chains.achieve(aim, state)


def _lateness(condition: Condition, others: Sequence[Condition], scene: Scene) -> tuple[bool, ...]:
    """Conditions that others would undo, or bring about on the way, come after them."""
    subject, where = condition.args[0], condition.args[-1]
    rivals = [other for other in others if other != condition]
    return (
        condition in (SITTING, STANDING),
        subject == ROBOT,
        condition.predicate == "closed",
        where == ROBOT,
        any(other.args[0] == where for other in rivals),
        scene.kinds.get(where) == ROOM and any(other.args[0] == subject for other in rivals),
        any(door.key == subject for door in scene.belief.things if door.state == "locked"),
    )


def _distance(name: str, scene: Scene) -> float:
    if name == ROBOT:
        return 0.0
    if name in scene.things and scene.things[name].position is None:
        return math.inf
    point, floor = locate(name, scene)
    return math.dist(point, scene.belief.pose.xy) if floor == scene.belief.floor else math.inf
