"""The kinds of thing that a memory says are somebody's."""

import re
from itertools import takewhile

from agentos_memory.english.words import STOP_WORDS, listed
from agentos_memory.graph.stems import terms
from agentos_memory.graph.store import FORGETTINGS, Store

_SOMEBODYS = r"(?!(?:it|that|there|here|what|who|where|he|she|let|robot)')\w+'s"
_AFTER_OWNER = re.compile(
    rf"\b(?:my|our|his|her|their|{_SOMEBODYS}|(?:owns|bought|lent|borrowed) (?:the|an?|this|that))"
    r"(?=(?P<thing> \w+(?: \w+(?<!ed)(?<!ing)\b){0,2}))"
)
_BEFORE_OWNER = re.compile(
    r"\b(?P<thing>\w+(?: \d+)?)(?: (?:in|on|at|by|near|outside) (?:\w+ ){0,2}\w+)?"
    rf" (?:(?:which |that )?belong|(?:is |was )?owned"
    rf"|(?:is|are) (?:mine|his|hers|ours|theirs|{_SOMEBODYS})\b"
    r"|(?:is|are) (?:the )?property|(?:that|which) (?:\w+ ){1,2}(?:owns|bought|lent|borrowed))"
)
# "Our lift" and "my red bike blocks the way" make neither lifts, nor red, nor blocking private.
_NOBODYS = terms(" ".join(listed("rooms", "fixtures", "qualities"))).keys() | terms(
    "lift elevator escalator floor wall ceiling stairs ramp road path way side block leak stand lie"
)


class Belongings:
    """It reads each record once, unless something has been forgotten."""

    def __init__(self) -> None:
        self.stems: set[str] = set()
        self._read, self._forgettings = 0, 0

    def catch_up(self, store: Store) -> None:
        if (forgettings := store.mark(FORGETTINGS)) != self._forgettings:
            self.stems, self._read, self._forgettings = set(), 0, forgettings
        query = "SELECT id, label || '. ' || coalesce(json_extract(info, '$.caption'), '') "
        query += "FROM nodes WHERE id > ? AND type = 'evidence' AND kind != 'shared' ORDER BY id"
        for node, written in store.run(query, (self._read,)):
            self._read = node
            text = written.lower().replace("_", " ").replace("\u2019", "'")
            for found in _AFTER_OWNER.finditer(text):
                name = takewhile(lambda word: word not in STOP_WORDS, found["thing"].split())
                self.stems |= _nouns(" ".join(name)) - _NOBODYS
            for found in _BEFORE_OWNER.finditer(text):
                self.stems |= _nouns(found["thing"])


def _nouns(words: str) -> set[str]:
    return {stem for stem in terms(words) if len(stem) > 2 and stem.isalpha()}
