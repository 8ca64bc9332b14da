"""Ranking evidence: four kinds of score choose seeds, and edges spread them to their context."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from agentos_core.recall import Score
from agentos_memory.graph import cards
from agentos_memory.graph.nodes import Graph
from agentos_memory.recall.cues import Cues, read_cues
from agentos_memory.recall.index import Floats, Index, Rows
from agentos_memory.recall.lexical import Matches, match
from agentos_memory.recall.tracing import Trace

DEPTH = 2
_SEEDS = 64
_LEXICAL, _SEMANTIC = 2.5, 0.4
_SPEAKER, _ONE_OF_SPEAKERS, _PLACE, _PERIOD, _EXPECTED_KIND = 2.0, 1.0, 1.0, 1.5, 1.25
_MANNER = 0.4
_TOLD_WITHIN_S = 8 * 86400
# The share of a word's credit that a turn gets from the turn so many steps later.
_ALONG_DIALOGUE = {-1: 0.6, -2: 0.6, 1: 0.5, 2: 0.4}
_SEMANTIC_ALONG_DIALOGUE = 0.15
_SEMANTIC_OF_SESSION = 0.35


@dataclass(frozen=True)
class Hit:
    node: int
    score: float
    parts: tuple[Score, ...]


@dataclass(frozen=True)
class Ranking:
    cues: Cues
    hits: list[Hit]
    matches: Matches
    semantic: Floats
    """Of each row."""


def rank(
    text: str, now: datetime, graph: Graph, index: Index, count: int, depth: int, trace: Trace
) -> Ranking:
    index.refresh()
    trace.stage("load", len(index))
    cues = read_cues(text, now, graph, index.speakers)
    trace.stage("cues", len(cues.speakers) + len(cues.places), str(cues.period or ""))
    known = len(index)
    if graph.view.known:
        known = int(index["node"].searchsorted(graph.view.known[0], "right"))
    if not known:
        nothing = np.zeros(0, np.float32)
        return Ranking(cues, [], Matches((), nothing, nothing, ()), nothing)
    (query,) = cards.encode([cues.as_said.replace("_", " ")])
    trace.stage("encode", 0)

    semantic = index.similarity(query)
    semantic -= semantic.mean()
    # Among a few records that are much alike, small differences must stay small.
    semantic /= max(float(semantic.std()), 0.05)
    wording = cues.terms | ({} if _during(cues, index).any() else cues.time_terms)
    matches = match(index, wording or cues.names, query)
    own = {
        "semantic": _SEMANTIC * semantic,
        "lexical": _LEXICAL * matches.score(matches.credit)[:-1],
        "metadata": _metadata(cues, index),
    }
    totals = own["semantic"] + own["lexical"] + own["metadata"]
    wanted = min(max(_SEEDS, 2 * count), known)
    # Reversed, so that of equal records the latest are taken.
    seeds = known - 1 - np.argpartition(-totals[:known][::-1], wanted - 1)[:wanted]
    akin = f"; akin: {' '.join(matches.kin)}" if matches.kin else ""
    trace.stage("seeds", len(seeds), f"words: {' '.join(matches.stems)}{akin}")

    rows = seeds
    for _ in range(depth):
        rows = np.unique([rows, _step(index, rows, -1), _step(index, rows, 1)])
        rows = rows[(rows >= 0) & (rows < known)]
    parts = {name: part[rows] for name, part in own.items()} | {"type": _type(cues, index, rows)}
    origins = {}
    if depth:
        parts["follows"], origins["follows"] = _along_dialogue(
            index, rows, matches, semantic, depth
        )
        parts["contains"], origins["contains"] = _within_session(index, rows, semantic)
    totals = np.sum(list(parts.values()), axis=0)
    best = np.lexsort((-rows, -index["time"][rows], -totals.round(3)))[:count]
    trace.stage("expand", len(rows), f"depth {depth}")

    nodes = index["node"][rows[best]].tolist()
    scores: list[list[Score]] = [[] for _ in nodes]
    for name, part in parts.items():
        sources = index["node"][origins[name][best]] if name in origins else 0 * best
        for found, node, value, origin in zip(
            scores, nodes, part[best].tolist(), sources.tolist(), strict=True
        ):
            if rounded := round(value, 3):
                found.append(Score(node, name, rounded, origin))
    hits = list(map(Hit, nodes, totals[best].tolist(), map(tuple, scores)))
    return Ranking(cues, hits, matches, semantic)


def _metadata(cues: Cues, index: Index) -> Floats:
    score = np.zeros(len(index), np.float32)
    if cues.speakers:
        weight = _SPEAKER if len(cues.speakers) == 1 else _ONE_OF_SPEAKERS
        score[index["speaker"] == cues.speakers[0]] += weight
        # What others said of them counts as much as what they said themselves.
        for stem in list(cues.names)[:1] if cues.terms else ():
            rows = index.holding([stem], 2000)
            score[rows[(index["speaker"][rows] == 0) & (rows >= 0)]] += weight
    for place in cues.places:
        score[index["place"] == place] += _PLACE
    if cues.period:
        start, end, time = cues.period.start.timestamp(), cues.period.end.timestamp(), index["time"]
        score[_during(cues, index)] += _PERIOD
        soon = (time >= start) & (time < end + _TOLD_WITHIN_S)
        score[soon] += _PERIOD
        refers = (index["start"] < end) & (index["end"] > start)
        score[refers & (index["end"] - index["start"] < 4 * (end - start) + _TOLD_WITHIN_S)] += (
            _PERIOD
        )
    return score


def _during(cues: Cues, index: Index) -> NDArray[np.bool_]:
    if not cues.period:
        return np.zeros(0, bool)
    time = index["time"]
    return np.asarray(
        (time >= cues.period.start.timestamp()) & (time < cues.period.end.timestamp())
    )


def _type(cues: Cues, index: Index, rows: Rows) -> Floats:
    """The kind of evidence that the query expects; in dialogue, also turns that tell something."""
    flags = index["flags"][rows]
    score = np.zeros(len(rows), np.float32)
    for flag in (cards.DATED, cards.NAMES, cards.PICTURED, cards.TASK):
        score += _EXPECTED_KIND * (flags & flag & cues.expected > 0)
    # People give their news early, at length and with names. Zero is an ordinary turn.
    manner = np.log((1 + np.minimum(index["length"][rows], 40)) / 12)
    manner -= np.log((1 + np.minimum(index["turn"][rows], 30)) / 10)
    manner += 1.0 * (flags & cards.NAMES > 0) - (flags & cards.ENDS_ASKING > 0)
    score += _MANNER * manner * (index["speaker"][rows] > 0)
    return score


def _step(index: Index, rows: Rows, direction: int) -> Rows:
    """The turn before or after each; -1 where there is none."""
    if direction < 0:
        return np.where(rows >= 0, index.rows_of(index["previous"][rows]), -1)
    return np.where(rows >= 0, index.replies(rows), -1)


def _asks(index: Index, rows: Rows) -> Floats:
    return np.asarray((index["flags"][rows] & cards.ASKS > 0) & (rows >= 0), np.float32)


def _along_dialogue(
    index: Index, rows: Rows, matches: Matches, semantic: Floats, depth: int
) -> tuple[Floats, Rows]:
    """ "Yes, in May" is about whatever was asked. Returns the gain, and the row that gave most."""
    near = {0: rows}
    for steps in (steps for steps in _ALONG_DIALOGUE if abs(steps) <= depth):
        direction = int(np.sign(steps))
        near[steps] = _step(index, near[steps - direction], direction)
    del near[0]
    asked = _asks(index, near[-1])
    shares = {steps: np.float32(_ALONG_DIALOGUE[steps]) for steps in near}
    lent = np.array(
        [
            matches.credit[:, others]
            * (np.maximum(shares[-1], asked) if steps == -1 else shares[steps])
            for steps, others in near.items()
        ]
    )
    gains = np.maximum(lent - matches.credit[:, rows], 0)
    gain = _LEXICAL * matches.score(gains.max(axis=0))
    for steps, share in ((-1, asked), (-2, near.get(-2, rows) >= 0)):
        if steps in near:
            gain += _SEMANTIC_ALONG_DIALOGUE * share * np.maximum(semantic[near[steps]], 0)
    others = np.array(list(near.values()))
    giver = np.argmax(gains.sum(axis=1) + 1e-6 * (others >= 0), axis=0)
    return gain, others[giver, np.arange(len(rows))]


def _within_session(index: Index, rows: Rows, semantic: Floats) -> tuple[Floats, Rows]:
    """A conversation that is on the subject lifts all its turns. Other evidence stands alone."""
    sessions = np.where(index["session"][rows] > 0, index["session"][rows], index["node"][rows])
    order = np.argsort(-semantic[rows])
    found, first = np.unique(sessions[order], return_index=True)
    best = rows[order[first]][found.searchsorted(sessions)]
    return np.maximum(_SEMANTIC_OF_SESSION * semantic[best], 0, dtype=np.float32), best
