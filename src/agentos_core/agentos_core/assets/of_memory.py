"""What an asset can do to the memory."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from agentos_core.assets.terms import Action, Phrase, Trigger
from agentos_core.files import AnyCase

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
FrameOrder = Literal["surest", "latest"]
Signal = Literal[
    "semantic", "lexical", "metadata", "type", "follows", "contains",
    "speaker", "asks", "dated", "names", "pictured", "length", "turn", "first_person",
    "second_person", "recency", "commonplace", "rare_words", "exact_words", "best_sentence",
    "session_share", "session_best", "words_nearby", "meaning_nearby", "meaning_of_reply",
    "passage", "passage_sentence", "tokens", "telling_tokens", "tokens_before", "tokens_after",
]  # fmt: skip
Hour = Annotated[int, Field(ge=0, le=24)]


class SameAs(Action):
    layer, triggers = "entity", ("words",)

    do: Literal["same_as"] = "same_as"
    name: Annotated[Phrase, Field(min_length=1)]

    def in_words(self, trigger: Trigger) -> str:
        return f'"{trigger.words}" is another name for "{self.name}"'


class TimeAs(Action):
    layer, triggers = "time", ("words",)

    do: Literal["time_as"] = "time_as"
    weekday: Annotated[Weekday, AnyCase] | None = None
    days_ago: Annotated[int, Field(ge=0, le=31)] | None = None
    hours: tuple[Hour, Hour] | None = None

    @model_validator(mode="after")
    def _one_meaning(self) -> "TimeAs":
        if (self.weekday, self.days_ago, self.hours).count(None) != 2:
            raise ValueError("give one of weekday, days_ago and hours")
        if self.hours and self.hours[0] >= self.hours[1]:
            raise ValueError("the hours must end after they begin")
        return self

    @property
    def usual_words(self) -> str:
        if self.hours:
            return f"from {self.hours[0]:02}:00 to {self.hours[1]:02}:00".replace("24:00", "23:59")
        if self.weekday:
            return f"on {self.weekday.title()}"
        return {0: "today", 1: "yesterday"}.get(self.days_ago or 0, f"{self.days_ago} days ago")

    def in_words(self, trigger: Trigger) -> str:
        return f'"{trigger.words}" means {self.usual_words}'


class LeastConfidence(Action):
    layer = "writing"

    do: Literal["least_confidence"] = "least_confidence"
    confidence: Annotated[float, Field(gt=0.3, le=0.9)]

    def in_words(self, trigger: Trigger) -> str:
        return f"a sighting with a confidence under {self.confidence:g} gives no place"


class PreferFrames(Action):
    layer = "frames"

    do: Literal["prefer_frames"] = "prefer_frames"
    order: Annotated[FrameOrder, AnyCase]

    def in_words(self, trigger: Trigger) -> str:
        return f"of the pictures that show a thing, the {self.order} is cited"


class LeastSupport(Action):
    layer = "answer"

    do: Literal["least_support"] = "least_support"
    support: Annotated[float, Field(ge=0.6, le=1)]

    def in_words(self, trigger: Trigger) -> str:
        return f"a record is quoted as the answer from a support of {self.support:g}"


class Reweigh(Action):
    layer = "evidence"

    do: Literal["reweigh"] = "reweigh"
    weights: Annotated[
        dict[Signal, Annotated[float, Field(ge=-1000, le=1000)]], Field(min_length=1)
    ]

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def in_words(self, trigger: Trigger) -> str:
        return f"the best evidence is ranked again, by {len(self.weights)} signals"


MemoryAction = SameAs | TimeAs | LeastConfidence | PreferFrames | LeastSupport | Reweigh
