"""Which rows hold a query's words or words akin to them, and how much each word tells."""

import math
from dataclasses import dataclass

import numpy as np

from agentos_memory.graph.cards import SCALE, Codes, has_meaning
from agentos_memory.recall.index import Floats, Index, Rows

MOST_OF_A_QUERY = 16
MOST_MATCHES = 20_000
_MOST_MATCHES_OF_KIN = 1_000
_KIN = 10
_AKIN_FROM = 0.45
_LEAST_SALIENCE = 0.2
_SALIENCE_OF_A_CODE = 0.5


@dataclass(frozen=True)
class Matches:
    """`credit` has a line for each stem and a column for each row, and a last one of zeros."""

    stems: tuple[str, ...]
    weights: Floats
    credit: Floats
    kin: tuple[str, ...]

    def score(self, credit: Floats) -> Floats:
        """The root keeps a long query from drowning the other signals."""
        return np.float32(1 / math.sqrt(self.weights.sum() or 1)) * self.weights @ credit


def match(index: Index, found: dict[str, str], query: Codes) -> Matches:
    found = dict(list(found.items())[:MOST_OF_A_QUERY])
    credit = np.zeros((len(found), len(index) + 1), np.float32)
    plain = {stem: word for stem, word in found.items() if has_meaning(word)}
    meanings = index.meanings(plain)
    kinship = dict(zip(plain, index.kinship(meanings), strict=True))
    # "Recently" is rare in what people say, but far from the gist of a question that holds it.
    salience = dict(zip(plain, meanings @ query.astype(np.float32) / SCALE**2, strict=True))
    weights, all_kin, common = [], [], {}
    for line, stem in zip(credit, found, strict=True):
        count = 0.0
        for other, share in _kin(index, stem, kinship.get(stem)):
            rows = index.holding([other], _MOST_MATCHES_OF_KIN)
            line[rows], count = share, count + share * _count(rows, index, _MOST_MATCHES_OF_KIN)
            all_kin.append(other)
        rows = index.holding([stem], MOST_MATCHES)
        line[rows] = 1
        count = min(count + _count(rows, index, MOST_MATCHES), len(index))
        rarity = math.log(1 + (len(index) - count + 0.5) / (count + 0.5))
        weights.append(rarity * max(salience.get(stem, _SALIENCE_OF_A_CODE), _LEAST_SALIENCE))
        if len(rows) == MOST_MATCHES:
            common[stem] = line
    if common and len(found) > 1:
        # Older rows of a common word were cut off: get back those that hold the others too.
        rows = index.holding(list(found), MOST_MATCHES)
        rows = rows if len(rows) or len(common) < 2 else index.holding(list(common), MOST_MATCHES)
        for line in common.values():
            line[rows] = 1
    credit[:, -1] = 0
    return Matches(tuple(found), np.array(weights, np.float32), credit, tuple(all_kin))


def _kin(index: Index, stem: str, cosines: Floats | None) -> list[tuple[str, float]]:
    """Nearest last."""
    if cosines is None:
        return []
    near = np.flatnonzero(cosines > _AKIN_FROM)
    nearest = near[np.argsort(cosines[near])][-_KIN - 1 :]
    shares = np.minimum((cosines[nearest] - _AKIN_FROM) / (1 - _AKIN_FROM), 0.99).tolist()
    pairs = zip((index.stems[row] for row in nearest), shares, strict=True)
    return [pair for pair in pairs if pair[0] != stem]


def _count(rows: Rows, index: Index, limit: int) -> float:
    """Past the limit, judged by how densely the latest lie."""
    return len(rows) if len(rows) < limit else limit * len(index) / (len(index) - int(rows[-1]))
