"""The judgement on a text: private, unless no veto applies and it is shown to be public."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from agentos_core.fleet import MAX_SHARED_CHARS, Topic
from agentos_models import store
from agentos_models.privacy.lexicon import FOLDER, WORD, Lexicon, among, tidy
from agentos_models.privacy.rules import Rules


@dataclass(frozen=True)
class Judgement:
    """The `reason` never quotes the text. Only what is shared has a `topic`."""

    share: bool
    reason: str
    topic: Topic | None = None


class TextGate:
    def __init__(self) -> None:
        self._lexicon = Lexicon()
        self._rules = Rules()
        files = sorted(FOLDER.glob("*.yaml"))
        self.version = hashlib.sha256(b"".join(f.read_bytes() for f in files)).hexdigest()[:16]

    def judge(self, text: str, people: Iterable[str] = ()) -> Judgement:
        if not text.strip() or len(text) > MAX_SHARED_CHARS:
            return Judgement(False, "It is empty or too long.")
        if kind := self._rules.private(tidy(text)):
            return Judgement(False, f"It mentions {kind}.")
        known = set(WORD.findall(" ".join(people).lower()))
        if self.personal_words(text) or known.intersection(WORD.findall(text.lower())):
            return Judgement(False, "It may hold a name.")
        return Judgement(True, "It holds nothing personal.", "roadblock")

    def personal_words(self, text: str) -> set[str]:
        words = WORD.findall(text.lower())
        ordinary = {w for w in words if self._lexicon.common(w) or self._lexicon.derived(w)}
        return {w for w in words if w not in ordinary or among(w, "name_words")}

    def sensitive(self, text: str) -> str:
        kind = self._rules.sensitive(tidy(text))
        return kind and f"It mentions {kind}."


@cache
def shared_gate() -> TextGate:
    store.prepare(store.to_stderr)
    return TextGate()
