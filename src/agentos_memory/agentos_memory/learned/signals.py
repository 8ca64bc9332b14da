"""What a learned ranking may weigh, for each of the best few records."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentos_memory.graph import cards
from agentos_memory.graph.nodes import Node
from agentos_memory.recall.index import Index, Rows
from agentos_memory.recall.remarks import SENTENCE_END
from agentos_memory.recall.retrieval import Hit, Ranking

Signals = dict[str, NDArray[Any]]

_SHIPPED = ("semantic", "lexical", "metadata", "type", "follows", "contains")
_FLAGS = {
    "asks": cards.ASKS,
    "dated": cards.DATED,
    "names": cards.NAMES,
    "pictured": cards.PICTURED,
}
_PRONOUNS = {
    "first_person": re.compile(r"\b(?:i|my|me|we|our|us)\b", re.IGNORECASE),
    "second_person": re.compile(r"\byour?\b", re.IGNORECASE),
}
_SAMPLE = 1000
_TURNS_NEARBY = 8
_SHORTEST_SENTENCE, _MOST_SENTENCES = 4, 12


def signals_of(
    hits: Sequence[Hit], nodes: Sequence[Node], ranking: Ranking, index: Index
) -> Signals:
    rows = index.rows_of(np.array([node.id for node in nodes], np.int32))
    shipped = [{part.signal: part.value for part in hit.parts} for hit in hits]
    return (
        {name: np.array([parts.get(name, 0.0) for parts in shipped]) for name in _SHIPPED}
        | _of_the_record(nodes, rows, ranking, index)
        | _of_its_conversation(np.array([hit.score for hit in hits]), rows, ranking, index)
        | _of_a_close_reading(nodes, rows, ranking.cues.as_said)
    )


def _of_the_record(nodes: Sequence[Node], rows: Rows, ranking: Ranking, index: Index) -> Signals:
    speakers, matches = ranking.cues.speakers, ranking.matches
    usual = index.vectors(np.arange(0, len(index), 1 + len(index) // _SAMPLE)).mean(axis=0)
    query = cards.encode([ranking.cues.as_said])[0].astype(np.float32) / cards.SCALE**2
    return {
        "speaker": index["speaker"][rows] == (speakers[0] if len(speakers) == 1 else -1),
        **{name: index["flags"][rows] & flag > 0 for name, flag in _FLAGS.items()},
        **{name: np.log1p(index[name][rows], dtype=float) for name in ("length", "turn")},
        **{
            name: np.log1p([len(pronoun.findall(node.label)) for node in nodes])
            for name, pronoun in _PRONOUNS.items()
        },
        "recency": rows / len(index),
        "commonplace": index.vectors(rows) @ usual,
        "exact_words": matches.score((matches.credit[:, rows] == 1).astype(np.float32)),
        "best_sentence": np.array([(cards.encode(_statements(n)) @ query).max() for n in nodes]),
    }


def _statements(node: Node) -> list[str]:
    sentences = SENTENCE_END.split(node.label)[:_MOST_SENTENCES]
    told = [s for s in sentences if len(s.split()) >= _SHORTEST_SENTENCE and not s.endswith("?")]
    return told + [node.info[name] for name in node.info.keys() & {"caption"}] or [node.label]


def _of_its_conversation(
    scores: NDArray[np.float64], rows: Rows, ranking: Ranking, index: Index
) -> Signals:
    sessions = np.where(index["session"][rows] > 0, index["session"][rows], -rows - 1)
    together, shares = sessions[:, None] == sessions, np.exp(scores - scores.max())
    steps = np.arange(-_TURNS_NEARBY, _TURNS_NEARBY + 1)
    near = np.clip(rows[:, None] + steps, 0, len(index) - 1)
    within = (index["session"][near] == sessions[:, None]) | (steps == 0)
    matches, semantic = ranking.matches, ranking.semantic
    return {
        "session_share": (together @ shares - shares) / shares.sum(),
        "session_best": np.where(together, scores, scores.min()).max(axis=1),
        "words_nearby": matches.score((matches.credit[:, near] * within).max(axis=2)),
        "meaning_nearby": (semantic[near] * within).sum(axis=1) / within.sum(axis=1),
        "meaning_of_reply": semantic[near[:, _TURNS_NEARBY + 1]],
    }


def _of_a_close_reading(nodes: Sequence[Node], rows: Rows, text: str) -> Signals:
    """Each token of the query is matched with the nearest of a record, or of the turn beside."""
    from agentos_models.passages import shared_reader

    query = shared_reader().question(text)
    passages = [shared_reader().passage(cards.text_of(node)) for node in nodes]
    asked = query.tokens.T.astype(np.float32)
    matched = np.array([(each.tokens.astype(np.float32) @ asked).max(axis=0) for each in passages])
    place = {row: number for number, row in enumerate(rows.tolist())}
    before, after = ([place.get(row + step, place[row]) for row in place] for step in (-1, 1))
    telling = matched.std(axis=0) + 1e-6
    return {
        # The vocabulary is in order of frequency.
        "rare_words": np.array([np.log(each.ids[3:]).mean() for each in passages]),
        "passage": np.array([each.whole @ query.whole for each in passages]),
        "passage_sentence": np.array([(each.sentences @ query.whole).max() for each in passages]),
        "tokens": matched.mean(axis=1),
        "telling_tokens": matched @ telling / telling.sum(),
        "tokens_before": np.maximum(matched, matched[before]).mean(axis=1),
        "tokens_after": np.maximum(matched, matched[after]).mean(axis=1),
    }
