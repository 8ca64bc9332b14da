"""The shipped main model: one adapter reads each instruction, and the student chooses the steps.

A step is delegated as its declared effect. What the student has no tool for is delegated whole.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from agentos.harness.minds import Prompt
from agentos.harness.page import Page
from agentos_core.conditions import unmet
from agentos_core.errors import InputError
from agentos_core.goal import EVENTS, Condition, Goal, Stage, Stages, parse_goal
from agentos_core.language import Turn
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError
from agentos_planner.amendment import amended
from agentos_planner.language import Interpreter
from agentos_planner.student.actions import FINISH, GIVE_UP, Action
from agentos_planner.student.model import shipped_student
from agentos_planner.student.survey import Survey, is_playable

_interpreter = cache(Interpreter)
_WITHOUT_A_CONDITION = ("push", "search", "ask")
_MOST_CHOICES = 3


class Pupil:
    """For one task."""

    def __init__(self) -> None:
        self._stages: Stages = ()
        self._turns: list[Turn] = []
        self._survey: Survey | None = None
        self._moves_read = 0
        # What its last move was to do: an action with its effect, or so many whole stages.
        self._step: tuple[Action, Condition] | None = None
        self._whole = 0

    def fits(self, page: Page) -> bool:
        return True

    def move(self, prompt: Prompt) -> str:
        scene, page = prompt.scene, prompt.page
        survey = replace(self._survey or Survey(scene), scene=scene)
        if len(page.turns) > self._moves_read:
            self._moves_read = len(page.turns)
            survey = self._taking_in([line.text for line in page.turns[-1].feedback], survey)
        self._survey, self._step, self._whole = survey, None, 0
        for instruction in prompt.choices.instructions[len(self._turns) :]:
            if not self._read(instruction, scene):
                return "give up"
        if "do" not in prompt.choices.verbs:
            return f"plan: {Goal(self._stages)}" if self._stages else "give up"
        while self._stages:
            if move := self._on_the_first_stage(survey):
                return move
            self._stages = self._stages[1:]
        return "finish"

    def _taking_in(self, feedback: list[str], survey: Survey) -> Survey:
        if (
            feedback
            and feedback[0].startswith("not finished")
            and feedback[-1].startswith("left: ")
        ):
            with suppress(InputError):
                self._stages = parse_goal(feedback[-1].removeprefix("left: ")).stages
        if "result: interrupted" in feedback:
            return survey
        is_done = "result: done" in feedback
        self._stages = self._stages[self._whole * is_done :]
        if not self._step:
            return survey
        (action, effect), (first, *later) = self._step, self._stages
        if is_done and effect.predicate in EVENTS:
            self._stages = (first.of(each for each in first.conditions if each != effect), *later)
        return survey.after(action, survey.scene, "" if is_done else "it will not move")

    def _read(self, instruction: str, scene: Scene) -> bool:
        under_way = Goal(self._stages) if self._turns else None
        situation = replace(scene.situation, turns=tuple(self._turns), under_way=under_way)
        reading = _interpreter().hear(instruction, situation, None).reading
        self._turns.append(Turn(instruction, reading.goal, reading.things))
        if reading.decision == "act":
            self._stages = amended(self._stages, reading).stages
        return reading.decision == "act"

    def _on_the_first_stage(self, survey: Survey) -> str:
        """Nothing if that stage is done."""
        stage, scene = self._stages[0], survey.scene
        if not _is_the_students(stage, scene):
            return self._delegated()
        left = [c for c in stage.conditions if c.predicate in EVENTS or unmet(c, scene)]
        for _ in range(_MOST_CHOICES):
            action = shipped_student().action(survey.view(left)) if left else Action(FINISH)
            if action.verb in (FINISH, GIVE_UP, "request"):
                return "" if action.verb == FINISH else "give up"
            if action.verb in _WITHOUT_A_CONDITION:
                return self._delegated()
            with suppress(InfeasibleError):
                for call in survey.calls(action, left):
                    for effect in call.effects[:1]:
                        self._step = action, effect
                        return f"do: {effect}"
            self._survey = survey = survey.after(action, scene, "that cannot be done")
        return "give up"

    def _delegated(self) -> str:
        """With the later stages that may depend on what this one finds."""
        names, test = set(self._stages[0].names), self._stages[0].test
        for number, stage in enumerate(self._stages, 1):
            if (
                number == 1
                or (stage.test and stage.test == test)
                or names.intersection(stage.names)
            ):
                self._whole = number
        return f"do: {Goal(self._stages[: self._whole])}"


def _is_the_students(stage: Stage, scene: Scene) -> bool:
    things = (scene.things[name] for name in stage.names if name in scene.things)
    return is_playable(stage, scene.kinds) and all(t.is_on(scene.belief.floor) for t in things)
