"""The judgement on a text: private, unless no veto applies and it is shown to be public."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agentos_core.fleet import MAX_SHARED_CHARS, Topic
from agentos_models import store
from agentos_models.privacy.lexicon import WORD, Lexicon, among, tidy
from agentos_models.privacy.names import NameFinder
from agentos_models.privacy.reader import SHIPPED_MODEL, Reader
from agentos_models.privacy.rules import Rules

_LIMIT = 0.1
_STRANGE_CHARACTER = re.compile("[^ -~°±²\u00d7→]")
# Few enough that even long words fit in one reading.
_PASSAGE = re.compile(r"\S+(?: \S+){0,39}")


@dataclass(frozen=True)
class Judgement:
    """The `reason` never quotes the text. Only what is shared has a `topic`."""

    share: bool
    reason: str
    topic: Topic | None = None


class TextGate:
    """Thread-safe."""

    def __init__(self, model: Path = SHIPPED_MODEL) -> None:
        store.prepare(store.to_stderr)
        lexicon = Lexicon()
        self._reader = Reader(lexicon, model)
        self._names, self._rules = NameFinder(lexicon, self._reader), Rules()

    def judge(self, text: str, people: Iterable[str] = ()) -> Judgement:
        """`people` are the names of those who are known here."""
        try:
            if len(text) > MAX_SHARED_CHARS:
                return Judgement(False, "It is too long to be shared.")
            return self._judge(tidy(text), people)
        except Exception:  # whatever went wrong, the text stays here; the error might quote it
            return Judgement(False, "The check failed.")

    def personal_words(self, text: str) -> set[str]:
        """The words, in lower case, that may be a name or an identifier."""
        found: set[str] = set()
        for passage in _PASSAGE.findall(tidy(text)):
            found |= self._names.find(passage, self._reader.read(passage))
        # Tidying may respell a word, and the caller looks for it as it was written.
        written = WORD.findall(text.lower())
        return found | {w for w in written if not found.isdisjoint(WORD.findall(tidy(w).lower()))}

    def sensitive(self, text: str) -> str:
        """Why the text is not safe to send even with its names masked, or ""."""
        kind = self._rules.sensitive(tidy(text))
        return kind and f"It mentions {kind}."

    def _judge(self, text: str, people: Iterable[str]) -> Judgement:
        if not WORD.search(text):
            return Judgement(False, "It is empty.")
        if _STRANGE_CHARACTER.search(text):
            return Judgement(False, "It has characters that the check cannot read.")
        if _mentions(text, people):
            return Judgement(False, "It names a person who is known here.")
        if kind := self._rules.private(text):
            return Judgement(False, f"It mentions {kind}.")
        text = self._names.without_street_names(text)
        reading = self._reader.read(text)
        if len(reading.names) < len(WORD.findall(text)):
            return Judgement(False, "It is too long to be read whole.")
        # Written so that a chance that is not a number fails too.
        if self._names.has_identifier(text) or not reading.names.max() < _LIMIT:
            return Judgement(False, "It has a word that may be a name or an identifier.")
        if not reading.private < _LIMIT:
            return Judgement(False, "It is not clearly about a place or a task alone.")
        reason = f"It is public {reading.topic} knowledge with nothing personal."
        return Judgement(True, reason, reading.topic)


def _mentions(text: str, people: Iterable[str]) -> bool:
    words = set(WORD.findall(text.lower()))
    words |= set(re.findall("[a-z]+", text.lower()))
    parts = (part for name in people for part in WORD.findall(tidy(name).lower()))
    return any(
        part in words or f"{part}s" in words
        for part in parts
        if len(part) > 1 and not part.isdigit() and not among(part, "grammar")
    )


@cache
def shared_gate() -> TextGate:
    """The one of this process, with its models downloaded if need be."""
    return TextGate()
