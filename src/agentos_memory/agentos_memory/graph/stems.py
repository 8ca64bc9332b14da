"""Words as the lexical index holds them. A change here needs a migration that rebuilds it."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from agentos_memory.english.words import STOP_WORDS

_IRREGULAR = (
    "become became, begin began begun, break broke broken, bring brought, build built, buy bought, "
    "catch caught, child children, choose chose chosen, come came, draw drew drawn, "
    "drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, "
    "fight fought, find found, fly flew flown, forget forgot forgotten, get got gotten, "
    "give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden, "
    "hold held, keep kept, know knew known, knife knives, lead led, learn learnt, leave left, "
    "lend lent, lose lost, make made, man men, meet met, pay paid, person people, "
    "ride rode ridden, run ran, say said, see saw seen, sell sold, send sent, shelf shelves, "
    "sing sang sung, sit sat, "
    "sleep slept, speak spoke spoken, spend spent, spill spilt, stand stood, steal stole stolen, "
    "swim swam, take took taken, teach taught, tell told, think thought, throw threw thrown, "
    "wear wore worn, win won, woman women, write wrote written"
)
_BASES = {form: row.split()[0] for row in _IRREGULAR.split(",") for form in row.split()}
_WORD = re.compile(r"[^\W_]+")
_CONTRACTION = re.compile(r"\b\w+n['\u2019]t\b|['\u2019](?:s|d|m|ll|re|ve)\b")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_stemmer, _stemming = Stemmer.Stemmer("english"), threading.Lock()


def words(text: str) -> list[str]:
    """In lower case, without accents."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _WORD.findall(_CONTRACTION.sub("", plain))


def terms(text: str) -> dict[str, str]:
    """The stems of a text's content words, each with a word that has it."""
    return {stem(word): word for word in words(text) if word not in STOP_WORDS}


@lru_cache(65536)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(_BASES.get(word, word)))
