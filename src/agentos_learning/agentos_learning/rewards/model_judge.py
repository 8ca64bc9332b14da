"""A model that applies the rubrics, at an OpenAI-compatible endpoint."""

from functools import partial
from typing import Annotated

from pydantic import Field

from agentos_eval.memory.answering.client import Client, NoReplyError
from agentos_learning.rewards.faults import Label
from agentos_learning.rewards.judge import Judge, TurnJudgment, by_rules
from agentos_learning.rewards.rubrics import VERBS, Rubrics, skill_of
from agentos_learning.rewards.signs import MEANINGS, Reading, Signs
from agentos_learning.sandbox.episode import Turn
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply

_TASK = """You judge each turn of a robot. A turn has what it knew, its action, and the result.
Judge by what it knew then: a failure that it could not foresee is no fault. Apply the rubric of the
action's skill, and the checks. Reply in JSON with one entry for each turn, in order: the rules that
it breaks; the evidence, as signs, each perhaps after "not"; a rationale of one sentence that names
the action; and a score, which is 1 for a sound turn and else 1 less the gravest rule's penalty.
An action's first word is a sign. So is its result's status. The other signs:"""


class Mark(Reply):
    rules: list[str]
    evidence: list[str]
    rationale: str
    score: Annotated[float, Field(ge=0, le=1)]


class Marks(Reply):
    turns: list[Mark]


class ModelJudge(Judge):
    """One request for each episode. The rules stand in where a request fails."""

    def __init__(self, client: Client, rubrics: Rubrics | None = None) -> None:
        super().__init__(rubrics)
        self._client, self._instructions = client, _instructions(self.rubrics)

    def turns(self, reading: Reading) -> tuple[TurnJudgment, ...]:
        episode = reading.episode
        lines = [f"turn {number}: {_told(turn)}" for number, turn in enumerate(episode.turns, 1)]
        context = "\n".join([f"task: {episode.world.task.instruction}", *lines])
        interpret = partial(self._interpret, reading)
        try:
            return self._client.ask(
                Question("judge", self._instructions, context, Marks, interpret)
            )
        except NoReplyError:
            return super().turns(reading)

    def using(self, rubrics: Rubrics) -> Judge:
        return ModelJudge(self._client, rubrics)

    def _interpret(self, reading: Reading, marks: Marks) -> tuple[TurnJudgment, ...]:
        if len(marks.turns) != len(reading.signs):
            raise NonsenseError(f"it judged {len(marks.turns)} turns of {len(reading.signs)}")
        return tuple(map(self._checked, reading.signs, marks.turns))

    def _checked(self, signs: Signs, mark: Mark) -> TurnJudgment:
        """The checks can be verified, so the model cannot waive them."""
        if broken := [rule for rule in self.rubrics.checks.rules if rule.applies(signs)]:
            return by_rules(signs, broken)
        skill, names = skill_of(signs), tuple(dict.fromkeys(mark.rules))
        kinds = dict.fromkeys(r.kind for r in self.rubrics.rules_for(skill) if r.name in names)
        evidence = tuple(mark.evidence)
        return TurnJudgment(skill, mark.score, mark.rationale, names, tuple(kinds), evidence)


def example_of(turn: Turn, label: Label) -> str:
    verdict = f"a fault ({label.kind}): {label.name}" if label.kind else "sound"
    return f"{_told(turn)} This is {verdict}."


def _told(turn: Turn) -> str:
    view, action, _, (status, cause) = turn
    knew = view.prompt.removesuffix("\n>").replace("\n", "; ")
    return f"[{knew}] {action} -> {status}{cause and f', {cause}'}."


def _instructions(rubrics: Rubrics) -> str:
    lines = [_TASK, *(f"{sign}: {meaning}" for sign, meaning in MEANINGS.items())]
    for name, rubric in rubrics.parts.items():
        lines.append(f"\n# {name}, for {', '.join(VERBS.get(name, ['every action']))}")
        lines += (
            f"{r.name} ({r.kind}, penalty {r.penalty:g}), if {', '.join(r.evidence)}. {r.because}"
            for r in rubric.rules
        )
        lines += (f"Example: {example}" for example in rubric.examples)
    return "\n".join(lines)
