"""Whether a text holds a person's name, however it is written."""

import re
from collections.abc import Iterable

from agentos_memory.english.words import STOP_WORDS, listed
from agentos_memory.graph.stems import words

_GLUED = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_TITLES = listed("titles", "people") | {"de", "van", "von", "der", "la", "al", "bin"}
_ALSO_WORDS = listed("names_that_are_words")
_NOT_AS_A_NAME = (
    r"(?i:\b(?:in|of|early|late|mid|since|until|\d+(?:st|nd|rd|th)?) (?:april|may|june|august)\b"
    r"|\b(?:april|may|june|august) \d|\b(?:will|may) (?:i|we|you|it|the|there)\b)"
)


class Mentions:
    """Each part of a name counts alone, unless it is also a part of one of the `others`."""

    def __init__(self, names: Iterable[str], others: Iterable[str] = ()) -> None:
        theirs = {part for other in others for part in words(other)}
        self._wholes = list(filter(None, (set(words(name)) for name in names)))
        parts = {part for whole in self._wholes for part in whole if len(part) > 1}
        self.parts = parts - theirs - _TITLES - (STOP_WORDS - _ALSO_WORDS)
        self._forms = self.parts | ({f"{part}s" for part in self.parts - _ALSO_WORDS} - theirs)
        self._unspaced = [part for part in parts if _UNSPACED.search(part)]
        plain = "|".join(parts & _ALSO_WORDS)
        self._as_words = plain and re.compile(rf"{_NOT_AS_A_NAME}|\b(?:{plain})\b")

    def found_in(self, text: str) -> bool:
        # Where capitals are used at all, "the gas bill" is not about Bill.
        if self._as_words and not text.islower():
            text = self._as_words.sub(" ", text)
        said = {*words(text), *words(_GLUED.sub(" ", text))}
        return (
            not said.isdisjoint(self._forms)
            or any(whole <= said for whole in self._wholes)
            or any(part in word for part in self._unspaced for word in said)
        )
