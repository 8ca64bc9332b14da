"""MiniLM, tuned to tell what is private. It cannot see capitals, so each token is told its sort."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from agentos_core.fleet import Topic
from agentos_models.embedder import load_session, load_tokenizer
from agentos_models.privacy.lexicon import FOLDER, WORD, Lexicon, stands_out

SHIPPED_MODEL = FOLDER / "reader.onnx"
TOPICS: tuple[Topic, ...] = get_args(Topic)
NOT_PUBLIC = len(TOPICS)
SORTS = 11

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Tokens:
    """`inside` has a row for each word that was reached, which marks that word's tokens."""

    ids: Numbers
    sorts: Numbers
    inside: NDArray[np.bool_]


@dataclass(frozen=True)
class Reading:
    """Chances. `names` has one for each match of WORD, unless the text was too long to read."""

    private: float
    names: NDArray[np.float32]
    topic: Topic


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._tokenizer = lexicon, load_tokenizer()

    def spell(self, text: str) -> Tokens:
        encoding = self._tokenizer.encode(text.rstrip(". "))
        starts, ends = np.array(encoding.offsets).T
        words = [word for word in WORD.finditer(text) if word.end() <= ends.max()]
        bounds = np.array([word.span() for word in words]).reshape(-1, 2)
        inside = (starts < bounds[:, 1:]) & (ends > bounds[:, :1])
        sorts = (inside * np.array([*map(self._sort, words)], np.int64)[:, None]).max(0, initial=0)
        return Tokens(np.array(encoding.ids, np.int64), sorts, inside)

    def _sort(self, match: re.Match[str]) -> int:
        word, lexicon = match[0].lower(), self._lexicon
        tests = (lexicon.common, lexicon.proper, lexicon.derived, str.isalpha)
        rarity = next((rank for rank, test in enumerate(tests) if test(word)), len(tests))
        return 1 + 2 * rarity + stands_out(match)


class Reader:
    """Thread-safe."""

    def __init__(self, lexicon: Lexicon, model: Path) -> None:
        self._speller, self._session = Speller(lexicon), load_session(model)

    def read(self, text: str) -> Reading:
        tokens = self._speller.spell(text)
        inputs = {"ids": tokens.ids[None], "sorts": tokens.sorts[None]}
        private, names, topics = (out[0] for out in self._session.run(None, inputs))
        return Reading(float(private), (tokens.inside * names).max(1), TOPICS[topics.argmax()])
