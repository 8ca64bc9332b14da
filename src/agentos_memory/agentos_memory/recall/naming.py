"""Whether a statement names a thing, and puts it somewhere."""

import re
from collections.abc import Iterator

from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph.stems import stem, terms, words
from agentos_memory.recall.questions import BOOK
from agentos_memory.recall.remarks import SENTENCE_END, SIGNS

LIGHT = frozenset(map(stem, BOOK["light"].split()))


def noun_pattern(name: str) -> str:
    """A pattern for the last word of a name, in any of its forms."""
    return rf"{re.escape(stem((words(name) or [''])[-1]).removesuffix('i'))}\w*"


def is_named(name: str, stated: str) -> bool:
    """With its words in their order, and at most two others between them."""
    stems = [each for each in terms(name.rpartition("'s ")[2]) if each not in LIGHT]
    said = " ".join(map(stem, words(stated)))
    return bool(re.search(r" (?:\w+ ){0,2}?".join(map(re.escape, stems)), said))


def is_placed(name: str, stated: str, *, has_place: bool) -> bool:
    return any(_places(name, stated, has_place))


def _places(name: str, stated: str, has_place: bool) -> Iterator[bool]:
    """For each mention, whether it is put somewhere. Car keys in a bowl do not place the car."""
    for part in SENTENCE_END.split(stated):
        for mention in re.finditer(rf"\b{noun_pattern(name)}\b ?(\w*)", " ".join(words(part))):
            after = mention.string[mention.start(1) :]
            is_whole = not mention[1] or mention[1] in STOP_WORDS or SIGNS["verb"].match(after)
            denied = SIGNS["denial"].search(part) or SIGNS["order"].match(part)
            yield bool(is_whole and not denied and (has_place or SIGNS["place"].search(after)))
