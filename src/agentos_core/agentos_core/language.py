"""What goes into the language front end, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from agentos_core.goal import Condition, Goal

MAX_SENTENCE_CHARS = 500

Decision = Literal["act", "ask", "refuse", "unsupported", "answer"]
Route = Literal["act", "observe", "ask", "escalate"]
Form = Literal["", "remark", "question", "naming"]
Joining = Literal["instead", "swap", "also", "after", "before"]


@dataclass(frozen=True)
class Name:
    """A thing or a room that a sentence may mention."""

    name: str
    kind: str
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    called: str = ""
    """The alias that the robot itself uses, since a person gave it."""


@dataclass(frozen=True)
class Spot:
    """Where something is believed to be. `within` is what holds it, then the rooms around it."""

    within: tuple[str, ...] = ()
    point: tuple[float, float] | None = None
    floor: str = ""
    state: str = ""
    seen: bool = False


@dataclass(frozen=True)
class Turn:
    """Something said earlier. `things` are what "it" may mean next.

    `origins` has what held each thing of the goal, the robot included, before it was moved.
    """

    text: str
    goal: Goal | None = None
    things: tuple[str, ...] = ()
    origins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    joined: bool = False
    """It added to the turn before, so "them" covers both."""


@dataclass(frozen=True)
class Meaning:
    """What some words were taken for. `name` is empty if they are only known to be misread."""

    words: str
    name: str
    source: Literal["answer", "habit", "correction"]


@dataclass(frozen=True)
class Clarification:
    """How a sentence came to be read as it was."""

    dialogue: tuple[tuple[str, str], ...] = ()
    """Each question, with its answer."""
    meanings: tuple[Meaning, ...] = ()
    corrects: bool = False
    """It may say that the order before was misread."""
    assumed: str = ""
    """The meanings that were taken from habit, in words for the user."""


@dataclass(frozen=True)
class Situation:
    """What a sentence is read against. `spots` is empty when only names are known."""

    names: Sequence[Name]
    spots: Mapping[str, Spot] = field(default_factory=dict)
    turns: tuple[Turn, ...] = ()
    under_way: Goal | None = None
    """What is left of the task that the robot is busy with."""
    habits: Mapping[str, str] = field(default_factory=dict)
    """The name that some words have been found to mean here, so that no question is needed."""
    nicknames: frozenset[tuple[str, str]] = frozenset()
    """Words with each name that they have ever been found to mean. They are as private as it is."""

    @property
    def called(self) -> dict[str, str]:
        return {each.name: each.called for each in self.names if each.called}


@dataclass(frozen=True)
class Reading:
    """`goal` is the best reading, if there is one. Only `act` may start or change a task."""

    decision: Decision
    goal: Goal | None
    message: str
    confidence: float = 0.0
    """The calibrated probability that `goal` is what was meant; 0 if a rule decided."""
    route: Route | None = None
    choices: tuple[str, ...] = ()
    look: Goal | None = None
    """With the route `observe`: what to do first, in place of asking."""
    things: tuple[str, ...] = ()
    """What the sentence is about."""
    joining: Joining = "instead"
    withdrawn: tuple[Condition, ...] = ()
    """How `goal` joins the order before, and which conditions of a task under way it ends."""
    form: Form = ""
    """Set if it is no order, and the belief alone cannot answer it."""
    clarification: Clarification = field(default=Clarification(), compare=False)

    def as_json(self) -> dict[str, Any]:
        return {
            "decision": self.decision,
            "goal": str(self.goal) if self.goal else None,
            "message": self.message,
            "route": self.route,
            "confidence": round(self.confidence, 3) if self.confidence else None,
            "choices": list(self.choices),
        }
