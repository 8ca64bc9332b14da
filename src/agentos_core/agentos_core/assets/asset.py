"""An asset as it is proposed, and as it is stored."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, field_validator, model_validator

from agentos_core.assets.of_memory import MemoryAction
from agentos_core.assets.of_skills import SkillAction
from agentos_core.assets.terms import Layer, Trigger
from agentos_core.files import AnyCase, Schema

FORMAT = 1


class Constraints(Schema):
    """What the gate holds an asset to. A proposal can only tighten these."""

    regression_points: Annotated[float, Field(ge=0, le=3)] = 3.0
    """The most that the cases which were right may lose, of a hundred."""
    protected_points: Annotated[float, Field(ge=0, le=0.5)] = 0.5
    """The most that any one category may lose."""
    spared_cases: Annotated[int, Field(ge=0, le=1)] = 1
    """Not counted in either loss, since feedback is sometimes wrong."""


class Draft(Schema):
    layer: Annotated[Layer, AnyCase]
    trigger: Trigger = Trigger()
    action: Annotated[MemoryAction | SkillAction, Field(discriminator="do")]
    constraints: Constraints = Constraints()

    @field_validator("action", mode="before")
    @classmethod
    def _in_any_case(cls, action: object) -> object:
        if isinstance(action, dict) and isinstance(do := action.get("do"), str):
            return action | {"do": do.strip().lower()}
        return action

    @model_validator(mode="after")
    def _fits_together(self) -> "Draft":
        action, given = self.action, {name for name, value in self.trigger if value}
        if self.layer != action.layer:
            raise ValueError(f"layer: {action.do} belongs to '{action.layer}'")
        if given != set(action.triggers):
            raise ValueError(
                f"trigger: {action.do} takes {' and '.join(action.triggers) or 'none'}"
            )
        return self

    @property
    def topic(self) -> tuple[str, Trigger]:
        """A stack holds one asset on a topic; a later one takes its place."""
        return self.action.do, self.trigger

    def __str__(self) -> str:
        return self.action.in_words(self.trigger)


def draft(action: MemoryAction | SkillAction, **trigger: str) -> Draft:
    return Draft(layer=action.layer, trigger=Trigger(**trigger), action=action)


Stack = tuple[Draft, ...]


def stacked(stack: Iterable[Draft], *more: Draft) -> Stack:
    return tuple({each.topic: each for each in (*stack, *more)}.values())


class Provenance(Schema):
    split: int
    """It was learned from this split and earlier ones, and is loaded only for later ones."""
    proposer: Literal["rules", "cloud", "user"]
    cases: tuple[int, ...] = ()
    """The failures that it was made for."""


class Validation(Schema):
    """On cases that it was not fitted to. Changes are in points, of a hundred."""

    passed: bool
    reason: str
    judged: int = 0
    target: int = 0
    """How many of those it changed."""
    gain: float = 0.0
    target_score: float = 0.0
    sureness: float = 0.0
    """The gain in standard errors."""
    regression: float = 0.0
    categories: dict[str, float] = {}
    low_scores: tuple[int, int] = (0, 0)
    """Before and after."""


class Asset(Draft):
    format: Literal[1] = 1
    id: int = 0
    version: int = 1
    """It counts the promoted assets on its topic."""
    provenance: Provenance
    validation: Validation

    @property
    def draft(self) -> Draft:
        return Draft(**{name: getattr(self, name) for name in Draft.model_fields})
