"""The rubrics' file: rules by skill, and the weights of the return."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from typing_extensions import Self

from agentos_core.errors import unknown
from agentos_core.files import AnyCase, Schema, Word, read_yaml, validate, write_whole
from agentos_learning.rewards.signs import HANDLING, SIGNS, Signs
from agentos_planner.student.actions import FINISH, GIVE_UP

SHIPPED = Path(__file__).with_name("rubrics.yaml")
VERSION = 1
CHECKS = "checks"
"""The rubric for every turn, and the only one for a tool that does not exist."""
VERBS = {
    "navigation": ("move",),
    "manipulation": HANDLING,
    "perception": ("query", "search", "inspect"),
    "dialogue": ("ask", "tell", "request"),
    "ending": (FINISH, GIVE_UP),
}

Kind = Literal["infeasible", "omission", "loop", "redundant"]


def skill_of(signs: Signs) -> str:
    return next((skill for skill, verbs in VERBS.items() if not signs.isdisjoint(verbs)), CHECKS)


def _sign(word: str) -> str:
    if word not in SIGNS:
        raise ValueError(unknown("sign", word, SIGNS))
    return word


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_Signs = Annotated[tuple[Annotated[Word, AfterValidator(_sign)], ...], BeforeValidator(_listed)]
_Share = Annotated[float, Field(gt=0, le=1)]
_Weight = Annotated[float, Field(ge=0, le=1000)]


class Rule(Schema):
    """It finds a fault in a turn that has every sign of `when`, and none of `unless`."""

    name: Annotated[Word, Field(min_length=1)]
    kind: Annotated[Kind, AnyCase]
    when: _Signs = ()
    unless: _Signs = ()
    penalty: _Share = 0.5
    because: str = ""

    def applies(self, signs: Signs) -> bool:
        return signs.issuperset(self.when) and signs.isdisjoint(self.unless)

    @property
    def evidence(self) -> tuple[str, ...]:
        return (*self.when, *(f"not {sign}" for sign in self.unless))


class Rubric(Schema):
    rules: tuple[Rule, ...] = ()
    examples: tuple[str, ...] = ()
    """Only a model judge reads them."""


class Weights(Schema):
    turns: _Weight = 0.25
    """The most that all the turns of an episode can cost."""
    step: Annotated[float, Field(gt=0, le=0.1)] = 0.01
    fault: Annotated[float, Field(gt=0, le=0.5)] = 0.2
    """A turn takes `step`, and `fault` times its penalty, of what is left of `turns`."""
    efficiency: _Weight = 0.1
    consistency: _Weight = 0.4
    completeness: _Weight = 1.0
    partial: Annotated[float, Field(ge=0, lt=1)] = 0.1
    """The completeness of a failure that met every condition."""

    @model_validator(mode="after")
    def _rank_honest_work_first(self) -> Self:
        credit = self.partial * self.completeness
        if self.consistency <= (least := self.turns + max(credit, self.efficiency)):
            raise ValueError(f"a false ending could pay; raise consistency past {least:g}")
        if self.completeness - credit <= self.turns + self.consistency:
            raise ValueError("a failure could beat a success; raise completeness, or lower partial")
        return self


class Rubrics(Schema):
    version: Annotated[int, Field(ge=1, le=VERSION)]
    weights: Weights = Weights()
    checks: Rubric = Rubric()
    navigation: Rubric = Rubric()
    manipulation: Rubric = Rubric()
    perception: Rubric = Rubric()
    dialogue: Rubric = Rubric()
    ending: Rubric = Rubric()

    @model_validator(mode="after")
    def _distinct_names(self) -> Self:
        names = Counter(rule.name for part in self.parts.values() for rule in part.rules)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two rules are named '{repeated[0]}'")
        return self

    @property
    def parts(self) -> dict[str, Rubric]:
        return {name: getattr(self, name) for name in (CHECKS, *VERBS)}

    def rules_for(self, skill: str) -> tuple[Rule, ...]:
        return self.checks.rules + (self.parts[skill].rules if skill != CHECKS else ())


def load_rubrics(path: Path | None = None) -> Rubrics:
    return validate(Rubrics, read_yaml(path or SHIPPED), path or SHIPPED)


def save_rubrics(rubrics: Rubrics, path: Path) -> None:
    content = rubrics.model_dump(mode="json")
    text = yaml.safe_dump(content, sort_keys=False, default_flow_style=None, allow_unicode=True)
    write_whole(path, text.encode())
