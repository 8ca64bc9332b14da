"""The goal language: what must hold, in stages, for a task to be done."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from agentos_core.errors import InputError, unknown

ROBOT = "robot"
USER = "user"
ROOM = "room"
MAX_GOAL_CHARS = 4000
MAX_CONDITIONS = 32
MAX_DESCRIPTION_CHARS = 200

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
    "found": ("THING",),
    "asked": ("PERSON", "THING"),
    "reported": ("PERSON", "WHERE"),
    "is": ("THING", _TEXT),
}
EVENTS = ("pressed", "inspected", "told", "asked", "reported")
"""These hold once they have happened, in the stage that asks for them."""
TESTS = ("at", "open", "closed", "unlocked", "found", "is")
"""The robot can find out whether these hold."""

_GRAMMAR = r"""
goal: stage ("then"i stage)*
stage: condition ("and"i condition)* [(IF | UNLESS) condition]
IF: "if"i
UNLESS: "unless"i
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
        spelled = (
            json.dumps(text, ensure_ascii=False)
            if (text := arg if role == _TEXT else description_in(arg)) or role == _TEXT
            else arg
            for role, arg in self._roles
        )
        return f"{self.predicate}({', '.join(spelled)})"

    @property
    def names(self) -> tuple[str, ...]:
        """The names and descriptions of what it needs. What is only asked about is not needed."""
        needed = tuple(arg for role, arg in self._roles if role != _TEXT)
        return needed[:1] if self.predicate == "asked" else needed

    def renamed(self, names: Mapping[str, str]) -> "Condition":
        args = (arg if role == _TEXT else names.get(arg, arg) for role, arg in self._roles)
        return Condition(self.predicate, tuple(args))

    @property
    def _roles(self) -> Iterable[tuple[str, str]]:
        return zip(SIGNATURES.get(self.predicate, self.args), self.args, strict=True)


@dataclass(frozen=True)
class Fact:
    """An event, and when it last happened on the robot's clock."""

    condition: Condition
    time: float = 0.0


@dataclass(frozen=True)
class Stage:
    """Conditions that must hold together, if `test` comes out as `wanted`.

    A test is made once, when it is first reached, and settles the stages in a row that have it.
    """

    conditions: tuple[Condition, ...]
    test: Condition | None = None
    wanted: bool = True

    def __str__(self) -> str:
        guard = f" {'if' if self.wanted else 'unless'} {self.test}" if self.test else ""
        return " and ".join(map(str, self.conditions)) + guard

    @property
    def names(self) -> tuple[str, ...]:
        mentioned = (*([self.test] if self.test else ()), *self.conditions)
        return tuple(dict.fromkeys(name for condition in mentioned for name in condition.names))

    @property
    def settled(self) -> bool:
        """Whether a plan can be made for it as it stands, with no need to see anything first."""
        reports = any(condition.predicate == "reported" for condition in self.conditions)
        return not (self.test or reports or any(map(description_in, self.names)))

    def of(self, conditions: Iterable[Condition]) -> "Stage":
        """Other conditions, under the same test."""
        return replace(self, conditions=tuple(dict.fromkeys(conditions)))

    def renamed(self, names: Mapping[str, str]) -> "Stage":
        renamed = self.of(each.renamed(names) for each in self.conditions)
        return replace(renamed, test=self.test and self.test.renamed(names))


Stages = tuple[Stage, ...]


@dataclass(frozen=True)
class Goal:
    """Stages that must be reached in order; the last one must hold at the end."""

    stages: tuple[Stage, ...]

    def __str__(self) -> str:
        return " then ".join(map(str, self.stages))

    def renamed(self, names: Mapping[str, str]) -> "Goal":
        return Goal(tuple(stage.renamed(names) for stage in self.stages)) if names else self

    @classmethod
    def of(cls, *stages: Iterable[Condition]) -> "Goal":
        return cls(tuple(Stage(tuple(conditions)) for conditions in stages))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for stage in self.stages for condition in stage.conditions)

    @property
    def things(self) -> tuple[str, ...]:
        """What its conditions are about, by name, the robot aside."""
        subjects = (c.args[c.predicate in ("asked", "reported")] for c in self.conditions)
        return tuple(dict.fromkeys(s for s in subjects if s != ROBOT and not description_in(s)))


def described(description: str) -> str:
    """An argument for whatever is seen to fit these words. No name has a quotation mark."""
    return '"' + " ".join(description.lower().split())


def description_in(argument: str) -> str:
    """Empty for a name."""
    return argument[1:] if argument.startswith('"') else ""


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
    goal = Goal(tuple(map(_stage, tree.find_data("stage"))))
    if len(goal.conditions) > MAX_CONDITIONS:
        raise InputError(f"goal: more than the limit of {MAX_CONDITIONS} conditions")
    return goal


def check_names(goal: Goal, kinds: Mapping[str, str]) -> None:
    """Refuse a goal whose names are missing from `kinds`, or are of the wrong kind."""
    everything = {**kinds, ROBOT: ROBOT}
    for condition in (*goal.conditions, *(stage.test for stage in goal.stages if stage.test)):
        for role, name in zip(
            SIGNATURES.get(condition.predicate, ()), condition.args, strict=False
        ):
            valid = [other for other, kind in everything.items() if _fills(role, kind)]
            if role != _TEXT and name not in valid and not description_in(name):
                what = "place" if role == "WHERE" else role.lower()
                raise InputError(f"goal: {condition}: {unknown(what, name, valid)}")
        if condition.predicate == "at" and condition.args[0] == condition.args[1]:
            raise InputError(f"goal: {condition}: a thing cannot be at itself")


def _fills(role: str, kind: str) -> bool:
    return role == "WHERE" or (kind != ROOM if role == "THING" else kind == role.lower())


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="goal", parser="lalr")


def _stage(tree: Tree[Token]) -> Stage:
    conditions = [_condition(child) for child in tree.children if isinstance(child, Tree)]
    word = next((child.type for child in tree.children if isinstance(child, Token)), None)
    test = conditions.pop() if word else None
    if test and test.predicate not in TESTS:
        raise InputError(f"goal: {unknown('test', test.predicate, TESTS)}")
    if test and test.predicate == "is" and test.args[0] == ROBOT:
        raise InputError("goal: 'is' tests a thing, and not the robot")
    if any(condition.predicate == "is" for condition in conditions):
        raise InputError("goal: 'is' is a test, and comes after 'if' or 'unless'")
    return Stage(tuple(conditions), test, word != "UNLESS")


def _condition(tree: Tree[Token]) -> Condition:
    head, *args = tree.scan_values(lambda value: isinstance(value, Token))
    predicate = head.lower()
    if predicate not in SIGNATURES:
        raise InputError(f"goal: {unknown('condition', predicate, SIGNATURES)}")
    roles = SIGNATURES[predicate]
    if len(args) != len(roles) or any(
        role == (_TEXT if arg.type == "NAME" else "ROBOT")
        for role, arg in zip(roles, args, strict=True)
    ):
        spelled = ", ".join('"text"' if role == _TEXT else role for role in roles)
        raise InputError(f"goal: {predicate} is written {predicate}({spelled})")
    try:
        values = [arg.lower() if arg.type == "NAME" else json.loads(arg) for arg in args]
    except json.JSONDecodeError as error:
        raise InputError(f"goal: quoted text in {predicate}: {error.msg}") from None
    for index, role in enumerate(roles):
        if role != _TEXT and args[index].type != "NAME":
            if not 0 < len(values[index].strip()) <= MAX_DESCRIPTION_CHARS:
                raise InputError(f"goal: a description has 1 to {MAX_DESCRIPTION_CHARS} characters")
            values[index] = described(values[index])
    return Condition(predicate, tuple(values))
