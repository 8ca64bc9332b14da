"""Safety contracts: rules that a site sets for every plan, whatever the robot could do."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from agentos_core.files import Schema, Word, read_yaml, validate
from agentos_core.paths import SHARE

SLOWEST = 0.05
_SHIPPED = SHARE / "config" / "contracts.yaml"
_Metres = Annotated[float, Field(ge=0, le=10)]
_Speed = Annotated[float, Field(ge=SLOWEST, le=1000)]


class Contracts(Schema):
    version: Annotated[int, Field(ge=1, le=1)]
    max_speed: _Speed
    keepout_rooms: tuple[Word, ...]
    person_distance: _Metres
    slow_within: _Metres
    slow_speed: _Speed
    forbidden_pairs: Annotated[tuple[tuple[Word, Word], ...], Field(max_length=1000)]
    pair_distance: _Metres

    def clash(self, tags: Iterable[str], others: Iterable[str]) -> tuple[str, str] | None:
        """One of `tags` and one of `others` that must be kept apart, if there are such."""
        for tag in tags:
            for other in others:
                if (tag, other) in self.forbidden_pairs or (other, tag) in self.forbidden_pairs:
                    return tag, other
        return None


def load_contracts(path: Path | None = None) -> Contracts:
    """The shipped contracts, with the keys that the file at `path` gives in their place."""
    shipped = read_yaml(_SHIPPED)
    if path is None:
        return validate(Contracts, shipped, _SHIPPED)
    own = read_yaml(path)
    if isinstance(own, dict):
        own = shipped | {key: value for key, value in own.items() if value is not None}
    return validate(Contracts, own, path)
