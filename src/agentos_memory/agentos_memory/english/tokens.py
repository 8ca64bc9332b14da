"""A text as sentences of words, with contractions spelled out and time phrases set aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from agentos_memory.english.periods import Period, periods_by_offset
from agentos_memory.english.vocabulary import (
    ABSENT,
    ADVERBS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    SOURCES,
    STATES,
    VERBS,
)
from agentos_memory.english.words import ARTICLES, listed, lowered, read_as

_SET_PHRASES = {
    phrase
    for phrase in listed("set_phrases", "lead_ins", "reporting", "awaiting", "doubts").union(
        PREPOSITIONS, SOURCES, STATES
    )
    if " " in phrase
}
_OPENERS = {phrase.split()[0] for phrase in _SET_PHRASES}
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in _SET_PHRASES)
_TOKEN = re.compile(
    r"\w+(?:(?:['-]|(?<=\d)[./:](?=\d))\w+)*(?:(?<=s)'(?= ))?"
    r"|[.!?\n,;:&@=()\[\]\u2013\u2014|]|(?<= )-+(?= )"
)
_MARKS = {"&": "and", "@": "at", "=": ":", "|": ";", "(": ",", ")": ","}
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_SHORT_TITLES = "dr", "mr", "mrs", "ms", "prof"
_NEGATED = {"ca": "can", "wo": "will", "ai": "is"}
_SPELLINGS = read_as("spellings") | {
    word[:i] + word[i + 1] + word[i] + word[i + 2 :]: word
    for word in listed("often_mistyped")
    for i in range(len(word) - 1)
}
_NEVER_OWN = frozenset({"it", "he", "she", "there", "that", "here", "what", "who", "where", "let"})
_AFTER_IS = ABSENT.union(
    PREPOSITIONS, NEGATIONS, ARTICLES, ["been", "got", "still", "now", "no", "my"]
)


@dataclass
class Sentence:
    """`words` are `written` in lower case. A period's key is the word that it stood before."""

    words: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    periods: dict[int, Period] = field(default_factory=dict)
    is_question: bool = False

    def add(self, word: str, written: str = "") -> None:
        self.words.append(word)
        self.written.append(written or word)


def sentences(text: str, said: datetime) -> Iterator[Sentence]:
    periods = periods_by_offset(text, said)
    found = list(_TOKEN.finditer(lowered(text)))
    words = [_SPELLINGS.get(each[0], each[0]) for each in found]
    sentence, resume = Sentence(), 0
    for i, word in enumerate(words):
        start, end = found[i].span()
        if start < resume:
            continue
        period = periods.get(start)
        if period and not text.startswith(("'", "\u2019"), start + len(period.words)):
            sentence.periods[len(sentence.words)] = period
            resume = start + len(period.words)
        elif word in ".!?\n":
            if word == "." and sentence.words and sentence.words[-1] in _SHORT_TITLES:
                sentence.written[-1] += "."
                continue
            sentence.is_question = "?" in words[i : i + 2]
            yield sentence
            sentence = Sentence()
        elif word in _OPENERS and (length := _set_phrase(words[i : i + _LONGEST_PHRASE])):
            sentence.add(" ".join(words[i : i + length]))
            resume = found[i + length - 1].end()
        elif not (word[0].isalnum() or word[0] == "_"):
            sentence.add(_MARKS.get(word, word if word in ",;:" else ","))
        else:
            written = text[start:end].replace("\u2019", "'")
            _add_word(sentence, word, written, words[i + 1 : i + 3])
    yield sentence


def _set_phrase(words: list[str]) -> int:
    lengths = range(len(words), 1, -1)
    return next((length for length in lengths if " ".join(words[:length]) in _SET_PHRASES), 0)


def _add_word(sentence: Sentence, word: str, written: str, following: list[str]) -> None:
    if word == "its" and following and following[0] in _AFTER_IS:
        word = "it's"
    if "'" not in word:
        sentence.add(word, written)
    elif ending := next((ending for ending in _ENDINGS if word.endswith(ending)), ""):
        stem = word.removesuffix(ending)
        sentence.add(_NEGATED.get(stem, stem), written[: len(stem)])
        sentence.add(_ENDINGS[ending])
    elif word.endswith("'s") and (verb := _short_verb(word[:-2], *following)):
        sentence.add(word[:-2], written[: len(word) - 2])
        sentence.add(verb)
    else:
        sentence.add(word, written)


def _short_verb(stem: str, following: str = ".", after_that: str = ".") -> str:
    """What 's stands for, unless it marks an owner."""
    is_past = following in VERBS and VERBS[following].form == "past"
    if following in ("been", "got") or (is_past and after_that in (*ARTICLES, "my", "it", "them")):
        return "has"
    is_state = following in STATES and (after_that in ".!,;" or after_that in FUNCTION_WORDS)
    is_link = following in ADVERBS or (following in VERBS and VERBS[following].form == "ing")
    is_place = following in _AFTER_IS or (is_link and after_that in PREPOSITIONS)
    return "is" if stem in _NEVER_OWN or is_place or is_state else ""
