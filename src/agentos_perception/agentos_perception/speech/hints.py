"""The scene's names, as the few words that Whisper reads before it listens."""

import re
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agentos_core.language import Name
from agentos_perception.speech.phrases import VERBS, WAKE_WORD, words_of

MOST_TOKENS = 96
_NEAREST = 24
_LONGEST_NAME = 40
_STYLE = "Stop. Halt. Hey {wake}, put and take. {Wake}, fetch for me."
"""The words that matter most. They name nothing, so they would start nothing if read back."""
_BEFORE_A_VERB = "then please first you"
_NEVER_OUTBID = "stop halt abort wait cancel no not don never hey a yes"
_FAVOUR = 3.0
"""In log-probability."""
_ALIKE = str.maketrans("cqgzdbvmeiouy", "kkkstpfnaaaaa", "hw ")

Tokens = Callable[[str], list[int]]


class Hinted:
    """For one hearing: the `prompt` that Whisper reads, and a choice of tokens that favours names.

    All get the same favour, so none is drawn towards another. So do verbs, where one may stand.
    """

    def __init__(self, spellings: Sequence[str], wake: str, tokens: Tokens) -> None:
        style = _STYLE.format(wake=wake, Wake=wake.capitalize())
        self.prompt = f"{', '.join(spellings)}. {style}" if spellings else style
        self._next: dict[tuple[int, ...], set[int]] = {}
        for name in (tokens(f" {each}") for each in spellings):
            for length, token in enumerate(name):
                self._next.setdefault(tuple(name[:length]), set()).add(token)
        self._verbs = {tokens(f" {word}")[0] for word in _in_both_cases(" ".join(VERBS))}
        leads = [f" {word}" for word in _in_both_cases(f"{_BEFORE_A_VERB} {wake}")]
        self._leads = {tokens(each)[-1] for each in (*leads, ",", ".")}
        self._kept = {tokens(f" {word}")[0] for word in _in_both_cases(f"{_NEVER_OUTBID} {wake}")}

    def choose(self, said: Sequence[int], chances: NDArray[np.float32]) -> int:
        likeliest = int(chances.argmax())
        begun = (tuple(said[start:]) for start in range(len(said) + 1))
        named = [token for each in begun for token in self._next.get(each, ())]
        named += self._verbs if not said or said[-1] in self._leads else ()
        rival = max(named, key=chances.__getitem__, default=likeliest)
        wins = likeliest not in self._kept and chances[rival] + _FAVOUR > chances[likeliest]
        return rival if wins else likeliest


class Hints:
    """`tokens` splits text as Whisper does."""

    def __init__(self, names: Sequence[Name], wake: str, tokens: Tokens) -> None:
        self._tokens = tokens
        self._wake = wake or WAKE_WORD
        self.spellings = frozenset(s for name in names for s in _spellings(name))
        # Numbers need no hint, so bay 1 to bay 500 take one.
        unnumbered = (
            re.sub(r" ?\b\d+\b", "", spelling).strip()[:_LONGEST_NAME]
            for name in names
            for spelling in _spellings(name)
        )
        self._sounds = {each: _sound_pairs(each) for each in unnumbered if each}
        listed = self._fitting(self._sounds)
        self.complete = len(listed) == len(self._sounds)
        self.first = Hinted(listed if self.complete else [], self._wake, tokens)
        """A part of the names would draw the others towards it, so it has all or none."""

    def near(self, text: str) -> Hinted:
        """For a second hearing in a large scene: the names that sound most like a part of this."""
        heard, sounds = _sound_pairs(" ".join(words_of(text))), self._sounds
        nearest = nlargest(
            _NEAREST, sounds, lambda n: len(sounds[n] & heard) / (len(sounds[n]) + 1)
        )
        return Hinted(self._fitting(nearest), self._wake, self._tokens)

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


def is_echo(text: str, prompt: str) -> bool:
    """Given no speech, Whisper may read its hints back."""
    said = words_of(text)
    is_list = len(re.findall("[,.]", text)) > 2
    return is_list and f" {' '.join(said)} " in f" {' '.join(words_of(prompt))} "


def _in_both_cases(words: str) -> list[str]:
    return f"{words} {words.title()}".split()


def _spellings(name: Name) -> list[str]:
    return [" ".join(words_of(each)) for each in (name.name, *name.aliases)]


def _sound_pairs(text: str) -> set[tuple[str, str]]:
    """Neighbouring letters as written, and again with those that sound alike made one."""
    sounds = re.sub(r"(.)\1+", r"\1", text.replace("ph", "f").translate(_ALIKE)).upper()
    return {*pairwise(text.replace(" ", "")), *pairwise(sounds)}
