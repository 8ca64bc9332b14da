"""A fact: where a thing was, its state, or someone's usual, for a stretch of time."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from agentos_memory.english.words import key

LOCATION, STATE, USUAL = "location", "state", "usual"
_BESIDE = {"by", "near", "beside", "next to", "close to"}


@dataclass(frozen=True)
class Fact:
    """It was first found so at `since`, and last at `until`."""

    node: int
    subject: int
    slot: str
    since: float
    until: float
    confidence: float
    source: int | None
    name: str
    value: str
    preposition: str = ""
    room: str = ""
    actor: str = ""
    verb: str = ""
    gone: bool = False
    speaker: str = ""
    is_news: bool = False
    period: str = ""
    """When it happened, if that was told in words such as "yesterday"."""
    zone: int = 0
    undated: bool = False

    @property
    def label(self) -> str:
        if self.slot != LOCATION:
            return f"{self.name}: {'' if self.slot == STATE else f'{self.slot} '}{self.value}"
        place = [self.preposition, self.value, self.room and f"in {self.room}"]
        return " ".join(filter(None, [f"{self.name}:", "not" * self.gone, *place]))

    def agrees_with(self, other: "Fact") -> bool:
        """A desk in the study agrees with the study, and with a wooden desk."""
        if self.gone != other.gone:
            return bool(self.value and other.value) and not self._same_value(other)
        return self.gone or self._same_value(other)

    def differs_from(self, other: "Fact") -> bool:
        """Locking a shut door is a change, though the two agree."""
        if self.slot != LOCATION:
            return key(self.value) != key(other.value)
        return self.gone != other.gone or not self.agrees_with(other)

    def is_at(self, place: str) -> bool:
        wanted = _words(place)
        return not self.gone and bool(wanted) and wanted <= _words(self.value) | _words(self.room)

    def _same_value(self, other: "Fact") -> bool:
        if self.slot != LOCATION:
            pair = {key(self.value), key(other.value)}
            return len(pair) == 1 or pair in ({"closed", "locked"}, {"open", "unlocked"})
        ours, theirs = (_words(f.value) | _words(f.room) for f in (self, other))
        if key(self.value) == key(other.value) and not same_relation(
            self.preposition, other.preposition
        ):
            return False
        return ours <= theirs or theirs <= ours


def moment(seconds: float, zone: int) -> datetime:
    return datetime.fromtimestamp(seconds, timezone(timedelta(seconds=zone)))


def same_relation(one: str, other: str) -> bool:
    """On the bed is not under it, and "at" may be either."""
    return one == other or bool({one, other} & {"", "at"}) or {one, other} <= _BESIDE


def _words(name: str) -> set[str]:
    return set(key(name).split())
