"""The sandbox as an agent meets it."""

import random
from collections.abc import Mapping
from typing import Any

from agentos_core.errors import InputError
from agentos_learning.sandbox.controller import OK, Controller
from agentos_learning.sandbox.episode import Episode, Feedback, Turn
from agentos_learning.sandbox.tasks import drawn_world
from agentos_learning.sandbox.world import LEVELS, STEP_LIMITS, World
from agentos_planner.student.actions import FINISH, GIVE_UP, Action, spoken
from agentos_planner.student.view import CONDITIONS_SHOWN, View, notes_on

Info = dict[str, Any]
_ENDINGS = (Action(FINISH), Action(GIVE_UP))


class Sandbox:
    """An observation is the student's prompt. The reward is 1 for a success, at the end."""

    view: View
    controller: Controller

    def __init__(self, world: World | None = None) -> None:
        """Without a `world`, each reset draws another."""
        self._world, self._chance = world, random.Random()
        self.reset()

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[str, Info]:
        """`options` may have a `level` to draw from."""
        if seed is not None:
            self._chance.seed(seed)
        level = (options or {}).get("level") or self._chance.choice(LEVELS)
        self.world = self._world or drawn_world(self._chance.getrandbits(48), level)
        self.controller, self.turns = Controller(self.world), list[Turn]()
        self._stages = [stage.conditions for stage in self.world.task.goal.stages]
        self._stage = self._true_stage = 0
        self.over = self._success = False
        self._observe(checked=False, last="")
        return self.view.prompt, {"instruction": self.world.task.instruction, "view": self.view}

    def step(self, action: Action | str) -> tuple[str, float, bool, bool, Info]:
        """Returns the observation, the reward, whether it is terminated or truncated, and more."""
        if self.over:
            raise InputError("the episode is over; call reset")
        if isinstance(action, str):
            verb, *words = action.lower().split() or [""]
            action = Action(verb, "_".join(words))
        controller, ends = self.controller, action in _ENDINGS
        step, feedback = controller.step_for(action), OK if ends else controller.run(action)
        self.turns.append(Turn(self.view, action, step, feedback))
        while self._true_stage < len(self._stages) - 1 and not self._truly_left():
            self._true_stage += 1
        if ends:
            was_refused = bool(controller.declined)
            self._success = not self._truly_left() if action.verb == FINISH else was_refused
        else:
            self._observe(checked=action.verb == "query", last=_told(action, feedback))
        truncated = not ends and len(self.turns) >= STEP_LIMITS[self.world.level]
        self.over, info = ends or truncated, {"feedback": feedback, "view": self.view}
        return self.view.prompt, float(self._success), ends, truncated, info

    @property
    def episode(self) -> Episode:
        later = sum(map(len, self._stages[self._true_stage + 1 :]))
        met = 1 - (self._truly_left() + later) / sum(map(len, self._stages))
        return Episode(self.world, tuple(self.turns), self.view, met, self._success)

    def _truly_left(self) -> int:
        truth = self.controller.truth
        return sum(not truth.holds(condition) for condition in self._stages[self._true_stage])

    def _observe(self, *, checked: bool, last: str) -> None:
        """The next stage is shown once a look has found this one to hold."""
        controller, belief = self.controller, self.controller.belief
        controller.wanted = self._stages[self._stage]
        left = tuple(each for each in controller.wanted if not belief.holds(each))
        if checked and not left and self._stage < len(self._stages) - 1:
            self._stage += 1
            self._observe(checked=False, last=last)
            return
        left = left[:CONDITIONS_SHOWN]
        notes = notes_on(left, belief.room, controller)
        self.view = View(left, checked, belief.room, belief.near, belief.held, notes, last)


def _told(action: Action, feedback: Feedback) -> str:
    return spoken(f"{action}: {feedback}")
