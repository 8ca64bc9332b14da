"""Plans: steps that name tools and things, and nothing else."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from agentos_core.files import Schema, Word, read_json, validate

PLAN_VERSION = 1
MAX_STEPS = 256

Arguments = Mapping[str, str | float]


@dataclass(frozen=True)
class Step:
    tool: str
    args: Arguments = field(default_factory=dict)

    def __str__(self) -> str:
        spelled = (
            value if isinstance(value, str) else f"{name}={value:g}"
            for name, value in self.args.items()
        )
        return f"{self.tool}({', '.join(spelled)})"

    def as_json(self) -> dict[str, Any]:
        return {"tool": self.tool, "args": dict(self.args)}


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]

    def as_json(self) -> dict[str, Any]:
        return {"version": PLAN_VERSION, "steps": [step.as_json() for step in self.steps]}


def _name_or_number(value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("an argument is a name or a number, never coordinates")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    return value


class _StepSpec(Schema):
    tool: Word
    args: dict[str, Annotated[str | float, BeforeValidator(_name_or_number)]] = Field(default={})


class _PlanSpec(Schema):
    version: Annotated[int, Field(ge=1, le=PLAN_VERSION)] = PLAN_VERSION
    steps: Annotated[list[_StepSpec], Field(max_length=MAX_STEPS)]


def load_plan(path: Path) -> Plan:
    return _plan(read_json(_PlanSpec, path))


def plan_from(document: object) -> Plan:
    """`document` is what a plan's file would hold."""
    return _plan(validate(_PlanSpec, document, "plan"))


def _plan(spec: _PlanSpec) -> Plan:
    return Plan(tuple(Step(step.tool, step.args) for step in spec.steps))
