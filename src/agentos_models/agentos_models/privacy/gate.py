"""The judgement on a text: private, unless no veto applies and it is shown to be public."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agentos_core.fleet import MAX_SHARED_CHARS, Topic
from agentos_models.embedder import shared_embedder
from agentos_models.privacy.heads import NOT_PUBLIC, SHIPPED_WEIGHTS, TOPICS, Heads, read
from agentos_models.privacy.lexicon import FOLDER, WORD, among, tidy
from agentos_models.privacy.names import NameFinder
from agentos_models.privacy.rules import Rules

_DETAIL_LIMIT, _NOT_PUBLIC_LIMIT = 0.5, 0.5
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
    """Thread-safe. `version` changes with the word lists, the weights and the limits on them."""

    def __init__(self, weights: Path = SHIPPED_WEIGHTS) -> None:
        self._embedder = shared_embedder()
        self._heads = Heads.load(weights)
        self._names = NameFinder(self._embedder, self._heads.name)
        self._rules = Rules()
        files = [weights, *sorted(FOLDER.glob("*.yaml")), *sorted(FOLDER.glob("*.py"))]
        self.version = hashlib.sha256(b"".join(f.read_bytes() for f in files)).hexdigest()[:16]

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
            found |= self._names.find(passage, read(self._embedder, passage))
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
        reading = read(self._embedder, text)
        if len(reading.words) < len(WORD.findall(text)):
            return Judgement(False, "It is too long to be read whole.")
        # The mark in "skid mark" is nobody.
        exposed = WORD.findall(self._rules.blank_harmless(text))
        suspects = self._names.find(text, reading)
        if any(word in exposed or not among(word, "name_words") for word in suspects):
            return Judgement(False, "It has a word that may be a name or an identifier.")
        if self._heads.detail.chances(reading.words)[:, 1].max() >= _DETAIL_LIMIT:
            return Judgement(False, "It seems to hold a personal detail.")
        chances = self._heads.topic.chances(reading.sentence)
        if not chances[NOT_PUBLIC] < _NOT_PUBLIC_LIMIT:
            return Judgement(False, "It is not clearly about a place or a task.")
        topic = TOPICS[chances[:NOT_PUBLIC].argmax()]
        return Judgement(True, f"It is public {topic} knowledge with nothing personal.", topic)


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
