"""Names that people give to places. A belief carries each as a fact, so every node has them."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, USER, Condition, Fact
from agentos_core.thing import NEVER

NAMED = "named"
MAX_NAMINGS = 100
_NAME = re.compile(r"\w[\w' -]{0,63}")


@dataclass(frozen=True)
class Naming:
    """It holds a point and no room, so it still names the same place once rooms are redrawn."""

    name: str
    floor: str
    point: tuple[float, float]

    @property
    def fact(self) -> Fact:
        return Fact(Condition(NAMED, (self.name, self.floor, *map(str, self.point))), NEVER)


def namings_in(facts: Iterable[Fact]) -> tuple[Naming, ...]:
    """The earliest first."""
    return tuple(_naming(fact.condition) for fact in facts if is_naming(fact))


def is_naming(fact: Fact) -> bool:
    return fact.condition.predicate == NAMED


def is_place_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name == name.lower() and name not in (ROBOT, USER)


def identifier(name: str) -> str:
    """As a goal spells it: "Anna's office" is annas_office."""
    return "_".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))


@lru_cache(4 * MAX_NAMINGS)  # a search makes thousands of scenes
def _naming(named: Condition) -> Naming:
    try:
        name, floor, x, y = named.args
        if is_place_name(name) and math.isfinite(float(x) + float(y)):
            return Naming(name, floor, (float(x), float(y)))
    except ValueError:
        pass
    raise InputError(f"a place is named as {NAMED}(NAME, FLOOR, X, Y), with a lower-case name")
