"""A fact that a text states."""

from dataclasses import dataclass

from agentos_memory.english.periods import Period


@dataclass(frozen=True)
class Claim:
    """The `slot` of `subject` holds `value`, or no longer does if `gone`.

    The slot is "location", "state", "usual" or "usual <noun>". A location without a value is
    wherever the text was said. `actor` is who did the `verb`.
    """

    subject: str
    slot: str
    value: str
    preposition: str = ""
    room: str = ""
    actor: str = ""
    verb: str = ""
    gone: bool = False
    period: Period | None = None
