"""The steps that bring about one condition, found by working back through the declarations."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from agentos_core.conditions import first_unmet, unmet
from agentos_core.critic import objection
from agentos_core.goal import ROBOT, Condition
from agentos_core.scene import Scene
from agentos_core.skill import BlockedError, Call, InfeasibleError, Skill, require

_DEEPEST_CHAIN = 90
_MOST_REHEARSALS = 1500
_PASSES = 3

Bans = Mapping[str, str]
"""Approaches that are not to be tried, each with the reason."""
_Pursuit = tuple[Condition, ...]


class ExhaustedError(InfeasibleError):
    """The search has used its budget, so no other way is tried either."""


class _CircularError(InfeasibleError):
    pass


@dataclass(frozen=True, eq=False)
class State:
    """`visited` is where the latest walk led. `unloadings` are remedies that needed the gripper."""

    scene: Scene
    calls: tuple[Call, ...] = ()
    visited: Condition | None = None
    unloadings: tuple[Condition, ...] = ()


class Chains:
    """Each step is rehearsed exactly as the gate will, so a blocked route is met while planning."""

    def __init__(self, skills: Sequence[Skill], bans: Bans) -> None:
        self._skills, self._bans = skills, bans
        self._rehearsed: dict[object, State | InfeasibleError] = {}

    def achieve(self, condition: Condition, state: State, pursuit: _Pursuit = ()) -> State:
        """Raises InfeasibleError with the cause that stopped the likeliest way."""
        if _settled(condition, state):
            return state
        causes: list[InfeasibleError] = []
        for reached in self._each_way(condition, state, pursuit, causes):
            return reached
        raise _likeliest(causes, condition)

    def perform(self, call: Call, state: State, pursuit: _Pursuit = ()) -> State:
        """The call, after whatever it needs and whatever clears its way."""
        require(call.over_limit(state.scene) or objection(call, state.scene))
        start = state = self._prepare(call.needs, state, pursuit)
        require(self._bans.get(call.skill.approach(call, state.scene)))
        cause, applied = None, set()
        while True:
            try:
                return self._rehearse(call, state)
            except BlockedError as blocked:
                remedy, hindrance = blocked.remedy, str(blocked)
            except ExhaustedError:
                raise
            except InfeasibleError as error:
                raise cause or error from None
            try:
                require("it stays in the way" if remedy in applied else None)
                state = self._clear(remedy, call, state, pursuit)
                applied.add(remedy)
            except ExhaustedError:
                raise
            except InfeasibleError as error:
                # Start again without it: what was cleared on the way to it may now be needless.
                cause = cause or InfeasibleError(f"{hindrance}, and {error}")
                call, state, applied = replace(call, shunned=call.shunned | {remedy}), start, set()

    def _each_way(
        self, condition: Condition, state: State, pursuit: _Pursuit, causes: list[InfeasibleError]
    ) -> Iterator[State]:
        if condition in pursuit or len(pursuit) > _DEEPEST_CHAIN:
            causes.append(_CircularError(f"that itself needs {condition} first"))
            return
        capabilities = state.scene.site.profile.capabilities
        # What the robot is not equipped for comes last, since it can only supply a cause.
        for skill in sorted(self._skills, key=lambda skill: skill.capability not in capabilities):
            with _noting(causes):
                for call in skill.ways(condition, state.scene):
                    with _noting(causes):
                        yield self.perform(call, state, (*pursuit, condition))

    def _clear(self, remedy: Condition, call: Call, state: State, pursuit: _Pursuit) -> State:
        """The first way to the remedy after which the call gets any further."""
        causes: list[InfeasibleError] = []
        for cleared in self._each_way(remedy, state, pursuit, causes):
            held = [scene.held and scene.held.name for scene in (state.scene, cleared.scene)]
            if held[0] != held[1]:
                cleared = replace(cleared, unloadings=(*cleared.unloadings, remedy))
            try:
                cleared = self._prepare(call.needs, cleared, pursuit)
                self._rehearse(call, cleared)
            except InfeasibleError as error:
                blocked = isinstance(error, BlockedError) and error.remedy
                if blocked in (False, remedy):
                    causes.append(InfeasibleError("it stays in the way") if blocked else error)
                    continue
            return cleared
        raise _likeliest(causes, remedy)

    def _prepare(self, needs: Sequence[Condition], start: State, pursuit: _Pursuit) -> State:
        state = self._in_turn(needs, start, pursuit)
        early = state.unloadings[len(start.unloadings) :]
        if early and first_unmet(needs, state.scene):
            # The load had to be put down on the way, as for a key: better to see to that first.
            with _noting([]):
                state = self._in_turn((*early, *needs), start, pursuit)
        for _ in range(_PASSES):
            if all(_settled(need, state) for need in needs):
                break
            state = self._in_turn(needs, state, pursuit)
        return state

    def _in_turn(self, needs: Sequence[Condition], state: State, pursuit: _Pursuit) -> State:
        for need in needs:
            state = self.achieve(need, state, pursuit)
        return state

    def _rehearse(self, call: Call, state: State) -> State:
        key = state, str(call.step), call.needs, call.shunned
        if key not in self._rehearsed:
            if len(self._rehearsed) >= _MOST_REHEARSALS:
                raise ExhaustedError("no plan was found within the search's limits")
            try:
                self._rehearsed[key] = _after(call, state)
            except InfeasibleError as error:
                self._rehearsed[key] = error
        result = self._rehearsed[key]
        if isinstance(result, InfeasibleError):
            raise result
        return result


def _after(call: Call, state: State) -> State:
    motion, scene = call.rehearse(state.scene)
    visited = next(filter(_is_visit, call.effects), None) if motion.walks else state.visited
    return State(scene, (*state.calls, call), visited, state.unloadings)


def _is_visit(condition: Condition) -> bool:
    return condition.predicate == "at" and condition.args[0] == ROBOT


def _settled(condition: Condition, state: State) -> bool:
    # Being near a thing by chance is not standing where it can be worked on.
    return condition == state.visited if _is_visit(condition) else not unmet(condition, state.scene)


def _likeliest(causes: Sequence[InfeasibleError], condition: Condition) -> InfeasibleError:
    unskilled = InfeasibleError(f"the robot has no skill that brings about {condition}")
    return min(causes, key=lambda cause: isinstance(cause, _CircularError), default=unskilled)


@contextmanager
def _noting(causes: list[InfeasibleError]) -> Iterator[None]:
    try:
        yield
    except ExhaustedError:
        raise
    except InfeasibleError as error:
        causes.append(error)
