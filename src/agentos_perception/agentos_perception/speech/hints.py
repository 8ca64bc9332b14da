"""The scene's names, as the few words that Whisper reads before it listens."""

import re
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import pairwise

from agentos_core.language import Name
from agentos_perception.speech.phrases import WAKE_WORD, words_of
from agentos_perception.speech.whisper import Favoured

MOST_TOKENS = 96
_NEAREST = 12
_LONGEST_NAME = 40
_STYLE = "Stop. Halt. Hey {wake}, put and take. {Wake}, fetch for me."
"""The words that matter most. They name nothing, so they would start nothing if read back."""
_ALIKE = str.maketrans("cqgzdbvmeiouy", "kkkstpfnaaaaa", "hw ")


class Hints:
    """`tokens` splits text as Whisper does."""

    def __init__(
        self, names: Sequence[Name], wake: str, tokens: Callable[[str], list[int]]
    ) -> None:
        self._tokens = tokens
        wake = wake or WAKE_WORD
        self._style = _STYLE.format(wake=wake, Wake=wake.capitalize())
        self.spellings = frozenset(s for name in names for s in _spellings(name))
        # Numbers need no hint, so bay 1 to bay 500 take one.
        unnumbered = (
            re.sub(r" ?\b\d+\b", "", spelling).strip()[:_LONGEST_NAME]
            for name in names
            for spelling in _spellings(name)
        )
        self._sounds = {each: _sound_pairs(each) for each in unnumbered if each}
        self.favoured = Favoured(tokens(f" {each}") for each in self._sounds)
        listed = self._fitting(self._sounds)
        self.complete = len(listed) == len(self._sounds)
        self.first = self._prompt(listed if self.complete else [])
        """A part of the names would draw the others towards it, so it has all or none."""

    def near(self, text: str) -> str:
        """For a second hearing in a large scene: the names that sound most like a part of this."""
        heard, sounds = _sound_pairs(" ".join(words_of(text))), self._sounds
        nearest = nlargest(
            _NEAREST, sounds, lambda n: len(sounds[n] & heard) / (len(sounds[n]) + 1)
        )
        return self._prompt(self._fitting(nearest))

    def keeps_names(self, first: str, second: str) -> bool:
        """Whether the second hearing has every name that the first one had."""
        before, after = (f" {' '.join(words_of(each))} " for each in (first, second))
        return all(f" {name} " in after for name in self.spellings if f" {name} " in before)

    def _fitting(self, spellings: Iterable[str]) -> list[str]:
        fitting, room = [], MOST_TOKENS
        for spelling in spellings:
            room -= len(self._tokens(f" {spelling},"))
            if room < 0:
                break
            fitting.append(spelling)
        return fitting

    def _prompt(self, spellings: list[str]) -> str:
        return f"{', '.join(spellings)}. {self._style}" if spellings else self._style


def is_echo(text: str, prompt: str) -> bool:
    """Given no speech, Whisper may read its hints back."""
    said = words_of(text)
    is_list = len(re.findall("[,.]", text)) > 2
    return is_list and f" {' '.join(said)} " in f" {' '.join(words_of(prompt))} "


def _spellings(name: Name) -> list[str]:
    return [" ".join(words_of(each)) for each in (name.name, *name.aliases)]


def _sound_pairs(text: str) -> set[tuple[str, str]]:
    """Neighbouring letters as written, and again with those that sound alike made one."""
    sounds = re.sub(r"(.)\1+", r"\1", text.replace("ph", "f").translate(_ALIKE)).upper()
    return {*pairwise(text.replace(" ", "")), *pairwise(sounds)}
