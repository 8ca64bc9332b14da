"""The goal language: what must hold, in stages, for a task to be done."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from agentos_core.errors import InputError, unknown

ROBOT = "robot"
USER = "user"
ROOM = "room"
MAX_GOAL_CHARS = 4000
MAX_CONDITIONS = 32

_TEXT = "TEXT"
SIGNATURES: Mapping[str, tuple[str, ...]] = {
    "at": ("THING", "WHERE"),
    "open": ("DOOR",),
    "closed": ("DOOR",),
    "unlocked": ("DOOR",),
    "pressed": ("BUTTON",),
    "inspected": ("THING",),
    "told": ("PERSON", _TEXT),
    "sitting": ("ROBOT",),
    "standing": ("ROBOT",),
}
EVENTS = ("pressed", "inspected", "told")
"""These hold once they have happened, in the stage that asks for them."""

_GRAMMAR = r"""
goal: stage ("then"i stage)*
stage: condition ("and"i condition)*
condition: NAME "(" _argument ("," _argument)* ")"
_argument: NAME | ESCAPED_STRING
NAME: /\w[\w-]*/
%import common (ESCAPED_STRING, WS)
%ignore WS
"""


@dataclass(frozen=True)
class Condition:
    predicate: str
    args: tuple[str, ...]

    def __str__(self) -> str:
        roles = SIGNATURES.get(self.predicate, self.args)
        spelled = (
            json.dumps(arg, ensure_ascii=False) if role == _TEXT else arg
            for role, arg in zip(roles, self.args, strict=True)
        )
        return f"{self.predicate}({', '.join(spelled)})"


@dataclass(frozen=True)
class Fact:
    """An event, and when it last happened on the robot's clock."""

    condition: Condition
    time: float = 0.0


@dataclass(frozen=True)
class Stage:
    """Conditions that must hold together."""

    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return " and ".join(map(str, self.conditions))


@dataclass(frozen=True)
class Goal:
    """Stages that must be reached in order; the last one must hold at the end."""

    stages: tuple[Stage, ...]

    def __str__(self) -> str:
        return " then ".join(map(str, self.stages))

    @classmethod
    def of(cls, *stages: Iterable[Condition]) -> "Goal":
        return cls(tuple(Stage(tuple(conditions)) for conditions in stages))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for stage in self.stages for condition in stage.conditions)

    @property
    def things(self) -> tuple[str, ...]:
        """What its conditions are about, the robot aside."""
        return tuple(dict.fromkeys(c.args[0] for c in self.conditions if c.args[0] != ROBOT))


def at(thing: str, where: str) -> Condition:
    return Condition("at", (thing, where))


def parse_goal(text: str) -> Goal:
    """Read a goal's spelling. Letter case is ignored outside quoted text."""
    if len(text) > MAX_GOAL_CHARS:
        raise InputError(f"goal: longer than the limit of {MAX_GOAL_CHARS} characters")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise InputError(
            f"goal: cannot read {text!r} at column {max(error.column, 1)}; write conditions such "
            "as at(THING, WHERE), joined by 'and' or 'then'"
        ) from None
    stages = (stage.find_data("condition") for stage in tree.find_data("stage"))
    goal = Goal.of(*(map(_condition, conditions) for conditions in stages))
    if len(goal.conditions) > MAX_CONDITIONS:
        raise InputError(f"goal: more than the limit of {MAX_CONDITIONS} conditions")
    return goal


def check_names(goal: Goal, kinds: Mapping[str, str]) -> None:
    """Refuse a goal whose names are missing from `kinds`, or are of the wrong kind."""
    everything = {**kinds, ROBOT: ROBOT}
    for condition in goal.conditions:
        for role, name in zip(SIGNATURES[condition.predicate], condition.args, strict=True):
            valid = [other for other, kind in everything.items() if _fills(role, kind)]
            if role != _TEXT and name not in valid:
                what = "place" if role == "WHERE" else role.lower()
                raise InputError(f"goal: {condition}: {unknown(what, name, valid)}")
        if condition.predicate == "at" and condition.args[0] == condition.args[1]:
            raise InputError(f"goal: {condition}: a thing cannot be at itself")


def _fills(role: str, kind: str) -> bool:
    return role == "WHERE" or (kind != ROOM if role == "THING" else kind == role.lower())


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="goal", parser="lalr")


def _condition(tree: Tree[Token]) -> Condition:
    head, *args = tree.scan_values(lambda value: isinstance(value, Token))
    predicate = head.lower()
    if predicate not in SIGNATURES:
        raise InputError(f"goal: {unknown('condition', predicate, SIGNATURES)}")
    roles = SIGNATURES[predicate]
    if [arg.type != "NAME" for arg in args] != [role == _TEXT for role in roles]:
        spelled = ", ".join('"text"' if role == _TEXT else role for role in roles)
        raise InputError(f"goal: {predicate} is written {predicate}({spelled})")
    try:
        values = [arg.lower() if arg.type == "NAME" else json.loads(arg) for arg in args]
    except json.JSONDecodeError as error:
        raise InputError(f"goal: quoted text in {predicate}: {error.msg}") from None
    return Condition(predicate, tuple(values))
