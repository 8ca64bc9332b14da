"""The agent as a teacher: its planner, retries and analyst, with the sandbox for a robot."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from agentos_core.goal import ROBOT, Condition, Stage, at
from agentos_core.skill import HELD, Call, InfeasibleError
from agentos_learning.policy.draws import Draw
from agentos_learning.policy.floor_plan import FloorPlan
from agentos_learning.sandbox import Sandbox, World
from agentos_learning.sandbox.episode import Episode
from agentos_planner.analyst import Analyst, Setback
from agentos_planner.search import propose
from agentos_planner.student.actions import FINISH, GIVE_UP, SKILLS, Action, parameter_of
from agentos_skills.performance import ATTEMPTS

_VERBS = {skill.name: verb for verb, skill in reversed(SKILLS.items())}


def taught(world: World) -> Episode:
    sandbox = Sandbox(world)
    teacher = Teacher(sandbox)
    while not sandbox.over:
        sandbox.step(teacher.action())
    return sandbox.episode


def by_the_agent(draws: Sequence[Draw]) -> list[Episode]:
    return [taught(draw.world()) for draw in draws]


class Teacher:
    """It knows what the sandbox's belief holds, and plans again after each surprise."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, self._belief = sandbox, sandbox.controller.belief
        self._floor_plan, self._analyst = FloorPlan(sandbox.world), Analyst()
        self._calls: deque[Call] = deque()
        self._attempts = 0
        self._given_up_on = ""

    def action(self) -> Action:
        view = self._sandbox.view
        if self._sandbox.turns:
            self._take_in()
        if not view.goal:
            self._calls.clear()
            return Action(FINISH if view.checked else "query")
        if not self._calls:
            self._plan(*view.goal)
        return self._next() if self._calls else self._without_a_plan()

    def _take_in(self) -> None:
        _, action, _, feedback = self._sandbox.turns[-1]
        call = self._calls[0] if self._calls else None
        if not call or (feedback.status == "ok" and action != self._as_action(call)):
            return
        self._attempts += 1
        if feedback.status == "ok":
            self._calls.popleft()
        elif feedback.status != "failed":
            self._calls.clear()
        elif self._attempts < ATTEMPTS:
            return
        else:
            scene = self._floor_plan.scene(self._belief)
            approach = call.skill.approach(call, scene)
            setback = Setback("failed", "", (call.step,), 0, call, approach, attempts=ATTEMPTS)
            self._analyst.analyse(setback, 0, scene, scene)
            self._given_up_on = action.name if approach in self._analyst.bans else ""
            self._calls.clear()
        self._attempts = 0

    def _plan(self, *conditions: Condition) -> None:
        """A walk that only leads up to a step is left out here, and made when that is due."""
        with suppress(InfeasibleError):
            scene = self._floor_plan.scene(self._belief)
            calls = propose([Stage(conditions)], scene, 0.0, self._analyst.bans).calls
            is_work = (c.skill is not SKILLS["move"] or c.effects[0] in conditions for c in calls)
            self._calls += (call for call, keep in zip(calls, is_work, strict=True) if keep)

    def _next(self) -> Action:
        action, last = self._as_action(self._calls[0]), self._sandbox.turns[-1:]
        # As the skill runner does before its last attempt, and a repair before its first.
        has_failed = last and last[0].action == action and last[0].feedback.status == "failed"
        afresh = has_failed and self._attempts in (0, ATTEMPTS - 1)
        if action.verb != "move" and (afresh or not self._belief.holds(at(ROBOT, action.name))):
            return Action("move", action.name)
        return action

    def _as_action(self, call: Call) -> Action:
        verb = _VERBS[call.skill.name]
        name = call.args[parameter_of(verb)]
        if verb == "place" and at(call.args[HELD], name) not in self._sandbox.controller.wanted:
            name = self._belief.room  # here, any floor will do to free the gripper
        return Action(verb, name)

    def _without_a_plan(self) -> Action:
        """The agent's search, by rooms: it asks someone who is near, or else looks."""
        view, belief = self._sandbox.view, self._belief
        for note in sorted(view.notes, key=lambda note: (note.kind == "room", bool(note.behind))):
            if note.state == "may know" and note.place in ("here", "close"):
                return Action("ask" if note.place == "here" else "move", note.name)
            if note.state == "not searched":
                if not note.behind:
                    return Action("search", note.name)
                self._plan(at(ROBOT, note.name))
                if self._calls:
                    return self._next()
        # What is lost may be needed only beyond the first barrier.
        for barrier in (note.behind for note in view.notes if note.behind):
            self._plan(at(ROBOT, belief.things[barrier].at))
            if self._calls:
                return self._next()
        stuck = view.note(self._given_up_on)
        if stuck and not stuck.declined:
            return Action("request", stuck.name)
        return Action(GIVE_UP)
