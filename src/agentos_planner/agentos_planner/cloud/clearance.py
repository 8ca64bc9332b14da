"""The privacy gate's leave for one request. Doubt or an error means that there is none."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from agentos_models.privacy import TextGate, shared_gate
from agentos_models.privacy.lexicon import WORD, word_classes

_Verdict = TypeVar("_Verdict")

# What a context's own phrases are made of. A private name may share one, and still hides its own.
_FRAME = """names sentence earlier goal way left meant may matters decision ask also called held
robot user room item surface door elevator obstacle button person key floor keep kg holds nothing
carries standing sitting open closed locked unlocked pressed inspected told whereabouts unknown
middle east west north south point note plan just done stopped failure attempts allowed fixes repair
replan help skill failed collision found asked reported unless"""
_OWN_WORDS = frozenset([*_FRAME.split(), "agentos"])
# By itself each looks like a name, so only its sentence can tell.
_AUXILIARIES = ("will", "may")


@dataclass(frozen=True)
class Clearance:
    """Leave to send exactly this context, and exactly these pictures."""

    context: str
    images: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class Refusal:
    """The `cause` is of a fixed kind, and quotes nothing."""

    cause: str


@dataclass(frozen=True)
class PublicData:
    """The one exception: a public data set that is being scored holds nothing of the robot's."""


Leave = Clearance | Refusal | PublicData


def is_grammar(word: str) -> bool:
    return word in word_classes()["grammar"]


class Screening:
    """The gate's part in one request. After one objection or error, it clears nothing."""

    def __init__(self) -> None:
        self._cause = ""

    def personal_words(self, text: str) -> set[str]:
        return self._ask(lambda gate: gate.personal_words(text), set())

    def personal_alone(self, word: str) -> bool:
        """The same answer wherever the word stands, so that its placeholder is used throughout."""
        if word in _OWN_WORDS or word in _AUXILIARIES or is_grammar(word):
            return False
        return self._ask(lambda gate: _personal_alone(gate, word), True)

    def sensitive(self, text: str) -> str:
        return self._ask(lambda gate: gate.sensitive(text), "")

    def require_harmless(self, text: str) -> None:
        self._object(self.sensitive(text))

    def refusal_of(self, text: str) -> Refusal | None:
        self.require_harmless(text)
        return Refusal(self._cause) if self._cause else None

    def require_public(self, text: str) -> None:
        if (judgement := self._ask(lambda gate: gate.judge(text), None)) and not judgement.share:
            self._object(judgement.reason)

    def clear(
        self, context: str, hidden: Collection[str], placeholders: re.Pattern[str]
    ) -> Clearance | Refusal:
        """The finished context is read afresh, in case some of it went round the mask."""
        for line in context.splitlines():
            self.require_harmless(line)
        for word in dict.fromkeys(WORD.findall(context.lower())):
            if word in _OWN_WORDS or is_grammar(word) or placeholders.fullmatch(word):
                continue
            if word in hidden or self.personal_alone(word):
                self._object("It has a personal word that was not masked.")
        return Refusal(self._cause) if self._cause else Clearance(context)

    def _object(self, cause: str) -> None:
        self._cause = self._cause or cause

    def _ask(self, question: Callable[[TextGate], _Verdict], otherwise: _Verdict) -> _Verdict:
        try:
            return question(shared_gate())
        except Exception:  # whatever went wrong, nothing leaves; the error might quote the text
            self._object("The check failed.")
            return otherwise


@lru_cache(8192)
def _personal_alone(gate: TextGate, word: str) -> bool:
    """Green alone is a surname, but in the name green_box it is a colour."""
    return all(word in gate.personal_words(text) for text in (word, f"a {word} box"))
