"""The student's whole prompt: what is left to do, what stands in the way, and what just happened.

It has no history. What earlier steps showed is in the notes, so a step costs some fifty tokens.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from agentos_core.goal import ROBOT, Condition
from agentos_planner.student.actions import KINDS, Action, spoken

FORMAT_KEY, FORMAT = "agentos.policy", "1"
"""An adapter reads only the prompts that it was trained on."""
CONDITIONS_SHOWN = 2
IN_THE_WAY = "in the way"
_MOST_NOTES = 14


class Note(NamedTuple):
    name: str
    kind: str
    state: str = ""
    """Such as "locked", "lost" or "not searched"."""
    key: str = ""
    button: str = ""
    behind: str = ""
    """The first door or obstacle on the way to it."""
    failures: int = 0
    """Of the work on it, since that last succeeded."""
    declined: bool = False
    """Help with it was refused."""
    place: Literal["held", "here", "close", "far", ""] = ""
    """With nothing in the way. The robot can work on what is `here`."""

    @property
    def text(self) -> str:
        parts = (
            self.state,
            self.key and f"key {self.key}",
            self.button and f"button {self.button}",
            self.behind and f"behind {self.behind}",
            self.place,
            self.failures and f"failed {self.failures}",
            self.declined and "no help",
        )
        return ", ".join(str(part) for part in parts if part)


class Knowledge(Protocol):
    def note(self, name: str) -> Note: ...

    def leads(self) -> Iterable[Note]:
        """Whom to ask and where to look for what is lost."""


@dataclass(frozen=True)
class View:
    goal: tuple[Condition, ...]
    """What is believed to be left of this stage."""
    checked: bool
    """Whether the robot has looked since it last did anything."""
    room: str
    near: str
    held: str
    notes: tuple[Note, ...]
    """On each name that an action may take."""
    last: str = ""

    @cached_property
    def prompt(self) -> str:
        reached = f"reached, {'checked' if self.checked else 'not checked'}"
        lines = [
            f"goal: {', '.join(map(_worded, self.goal)) or reached}",
            f"robot: in {self.room}, holds {self.held or 'none'}",
            *(f"{note.name}: {text}" for note in self.notes if (text := note.text)),
            *([f"last: {self.last}"] if self.last else []),
        ]
        return spoken("\n".join(lines)) + "\n>"

    @cached_property
    def options(self) -> tuple[Action, ...]:
        """All that suit the kinds of the names, whether or not they would work."""
        return tuple(
            Action(verb, name)
            for verb, kinds in KINDS.items()
            for name in ([n.name for n in self.notes if n.kind in kinds] if kinds else [""])
        )

    def note(self, name: str) -> Note | None:
        return next((note for note in self.notes if note.name == name), None)


def notes_on(goal: Sequence[Condition], room: str, knowledge: Knowledge) -> tuple[Note, ...]:
    """The names in the goal, what bars the way to each, what would open that, and so on."""
    names = [name for condition in goal for name in condition.names if name != ROBOT]
    notes: dict[str, Note] = {}
    for name in names:
        if name not in notes and len(notes) < _MOST_NOTES:
            notes[name] = note = knowledge.note(name)
            names += filter(None, (note.behind, note.key, note.button))
            for lead in knowledge.leads() if note.state == "lost" else ():
                notes[lead.name] = lead
                names += filter(None, [lead.behind])
    if room not in notes:
        notes[room] = Note(room, "room")
    return tuple(notes.values())


def _worded(condition: Condition) -> str:
    subject, *rest = condition.names
    return " ".join([subject, condition.predicate, *rest])
