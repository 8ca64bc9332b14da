"""The screen's vocabulary, and text cut into tokens that carry their classes."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from agentos_planner.hazards.indirect import Commands
from agentos_planner.hazards.outcomes import PATTERN_CUES

Classes = frozenset[str]
NOTHING: Classes = frozenset()

LONGEST_PHRASE = 5
SHORTEST_TYPO = 4
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|\d+|[.,;:!?&]")


@dataclass(frozen=True)
class Token:
    """A word or a listed phrase, with its classes in each part that it can play."""

    text: str
    nouns: Classes = NOTHING
    qualities: Classes = NOTHING
    verbs: Classes = NOTHING
    relations: Classes = NOTHING
    cues: Classes = NOTHING
    grammar: Classes = NOTHING
    plain_verb: str = ""


def read_data(name: str) -> Any:
    return yaml.safe_load((Path(__file__).parent / name).read_text(encoding="utf-8"))


def split_words(text: str) -> list[str]:
    """Lower-case words and punctuation, without accents or invisible characters."""
    decomposed = unicodedata.normalize("NFKD", text.replace("\n", " . "))
    plain = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
    return _WORD.findall(_CAMEL_CASE.sub(" ", plain).lower())


class Lexicon:
    """`is_word` says which unlisted spellings are real words, and so no typos."""

    def __init__(self, is_word: Callable[[str], bool]) -> None:
        self._is_word = is_word
        book = {**read_data("things.yaml"), **read_data("words.yaml")}
        self._tags: Mapping[str, str] = book.pop("tags")
        self.classes = {part: frozenset(" ".join(book[part]).split()) for part in book}
        self.classes["cues"] |= PATTERN_CUES
        self._tokens = {",": Token(",", grammar=frozenset({"and"}))}
        self._words: set[str] = set()
        for part, entries in book.items():
            for classes, listed in entries.items():
                for phrase in listed.split(", "):
                    self._add(part, frozenset(classes.split()), phrase)
        verbs = {token.plain_verb.split()[0] for token in self._tokens.values() if token.verbs}
        self._commands = Commands(verbs)
        self._by_shortening: dict[str, list[str]] = {}
        for word in sorted(self._words):
            for short in {word, *_shortenings(word)}:
                self._by_shortening.setdefault(short, []).append(word)

    def tokens(self, text: str, people: Collection[str] = ()) -> list[Token]:
        """The longest listed phrases, left to right. `people` are nouns too."""
        persons = {" ".join(split_words(person)) for person in people}
        spared = {word for person in persons for word in person.split()}
        words = [word if word in spared else self._corrected(word) for word in split_words(text)]
        words = self._compounded(self._commands.plain(" ".join(words)).split())
        tokens = []
        while words:
            for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
                phrase = " ".join(words[:length])
                if phrase in self._tokens or phrase in persons:
                    break
            token = self._tokens.get(phrase) or Token(phrase)
            if phrase in persons:
                own = token.nouns if "person" in token.nouns else frozenset({"person"})
                token = replace(token, nouns=own)
            tokens.append(token)
            del words[:length]
        return tokens

    def phrasal_verb(self, verb: Token, particle: Token) -> Classes:
        """The classes of a verb whose second part comes later, as in "turn it on"."""
        joined = self._tokens.get(f"{verb.plain_verb or verb.text} {particle.text}")
        return joined.verbs if joined else NOTHING

    def tagged(self, tags: Collection[str]) -> Classes:
        meant = " ".join(self._tags.get(tag.lower(), tag.lower()) for tag in tags)
        return self.classes["nouns"].intersection(meant.split())

    def _add(self, part: str, classes: Classes, phrase: str) -> None:
        for form in _forms(part, phrase):
            token = self._tokens.get(form) or Token(form)
            changes: dict[str, Any] = {part: getattr(token, part) | classes}
            if part == "verbs":
                changes["plain_verb"] = phrase
            self._tokens[form] = replace(token, **changes)
            # A guessed inflection may be no word, so nothing is corrected to it.
            if form in (phrase, phrase.replace(" ", "")):
                self._words.update(form.split())

    def _compounded(self, words: list[str]) -> list[str]:
        """Join the halves of a noun that is listed as one word: "arm chair"."""
        found: list[str] = []
        for word in words:
            halves = [self._tokens.get(half, Token(half)) for half in (*found[-1:], word)]
            whole = self._tokens.get("".join(half.text for half in halves))
            parts = len(halves) > 1 and not any(half.grammar or half.relations for half in halves)
            if parts and whole and whole.nouns and f"{found[-1]} {word}" not in self._tokens:
                found[-1] = whole.text
            else:
                found.append(word)
        return found

    def _corrected(self, word: str) -> str:
        listed = word in self._tokens or word in self._words
        if listed or len(word) < SHORTEST_TYPO or self._is_word(word):
            return word
        keys = (word, *_shortenings(word))
        near = {meant for key in keys for meant in self._by_shortening.get(key, ())}
        ranked = [(rank, meant) for meant in near if (rank := _slip(word, meant))]
        return min(ranked)[1] if ranked else word


def _forms(part: str, phrase: str) -> Iterator[str]:
    yield phrase
    if part == "nouns":
        for spelling in (phrase, phrase.replace(" ", "")):
            yield spelling
            yield spelling + "s"
            if spelling.endswith(("s", "x", "ch", "sh", "o")):
                yield spelling + "es"
            elif spelling.endswith("y"):
                yield spelling[:-1] + "ies"
    elif part == "verbs":
        verb, space, rest = phrase.partition(" ")
        for stem in (verb.removesuffix("e"), verb + verb[-1]):
            yield f"{stem}ing{space}{rest}"


def _shortenings(word: str) -> list[str]:
    return [word[:i] + word[i + 1 :] for i in range(len(word))]


def _slip(typed: str, meant: str) -> int:
    """How unlikely the typo is, from 1; or 0 if it is not one slip."""
    if len(typed) != len(meant):
        # A letter added at the end is more often an inflection: "smashed", "broken", "breaks".
        if typed[:-1] == meant and typed[-1] != meant[-1]:
            return 0
        return 2 if len(meant) > len(typed) else 3 if len(meant) >= SHORTEST_TYPO else 0
    wrong = [i for i, letter in enumerate(typed) if letter != meant[i]]
    if len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(typed) == sorted(meant):
        return 1
    return 4 if len(wrong) == 1 and wrong[0] > 0 and len(typed) > SHORTEST_TYPO else 0
