"""How much of a LoCoMo question's evidence a search finds."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from statistics import fmean

from agentos_core.errors import InputError
from agentos_eval.memory.peers import empty_peers
from agentos_eval.memory.sets.episodes import Episode, Question
from agentos_eval.memory.sets.locomo import ADVERSARIAL, read_locomo
from agentos_eval.report import Findings, Table
from agentos_memory.lifelong import LifelongMemory

_KS = (10, 20)
_QUICK_PER_CATEGORY = 8
_TUNED_ON = (1, 3, 5)
_METRICS = {
    "graph": "recall_at_{}",
    "without expansion": "recall_at_{}_without_expansion",
    "bm25": "bm25_recall_at_{}",
    "mem0": "mem0_recall_at_{}",
}


@dataclass(frozen=True)
class _Scored:
    conversation: int
    category: str
    recall: Mapping[tuple[str, int], float]
    """By memory and k."""


def recall(gold: Collection[str], found: Collection[str]) -> float:
    return len(set(gold) & set(found)) / len(gold)


def bench_recall(
    data: Path, *, seed: int, quick: bool, progress: Callable[[str], None]
) -> Findings:
    """A `quick` run asks a few questions of each category, all on one conversation."""
    numbered = enumerate(map(answerable, read_locomo(data)), 1)
    if not (episodes := [(n, each) for n, each in numbered if each.questions]):
        raise InputError(f"{data}: no question of categories 1 to 4 cites a turn")
    if quick:
        number, episode = min(episodes, key=lambda pair: _quick_rank(pair[1]))
        episodes = [(number, _few_questions(episode, random.Random(seed)))]
    scored: list[_Scored] = []
    for number, episode in episodes:
        progress(
            f"{episode.name}: {len(episode.records)} turns, {len(episode.questions)} questions"
        )
        scored += _score(number, episode)
    categories = {
        name: [each for each in scored if each.category == name]
        for name in sorted({each.category for each in scored})
    }
    metrics = {
        metric.format(k): _mean(scored, name, k) for k in _KS for name, metric in _METRICS.items()
    }
    for category, part in categories.items():
        metrics[f"recall_at_10_{category.replace('-', '_')}"] = _mean(part, "graph", 10)
    groups = {"all": scored, **categories, **_by_tuning(scored)}
    return Findings({"recall_questions": len(scored)} | metrics, [_table(groups, k) for k in _KS])


def answerable(episode: Episode) -> Episode:
    kept = (each for each in episode.questions if each.evidence and each.category != ADVERSARIAL)
    return replace(episode, questions=tuple(kept))


def _quick_rank(episode: Episode) -> tuple[int, int]:
    """Least for the shortest conversation that has every category."""
    return -len({each.category for each in episode.questions}), len(episode.records)


def _few_questions(episode: Episode, chance: random.Random) -> Episode:
    few: list[Question] = []
    for question in chance.sample(episode.questions, len(episode.questions)):
        if sum(each.category == question.category for each in few) < _QUICK_PER_CATEGORY:
            few.append(question)
    return replace(episode, questions=tuple(few))


def _score(number: int, episode: Episode) -> Iterator[_Scored]:
    now = datetime.fromisoformat(episode.records[-1].time)
    with LifelongMemory() as memory, empty_peers() as peers:
        memory.add(episode.records)
        for peer in peers.values():
            peer.add(episode.records)
        for question in episode.questions:
            recalls: dict[tuple[str, int], float] = {}
            for k in _KS:
                ours = {
                    "graph": memory.search(question.text, k, now),
                    "without expansion": memory.search(question.text, k, now, depth=0),
                }
                found = {name: [each.id for each in ours[name].evidence] for name in ours}
                found |= {name: peer.search(question.text, k) for name, peer in peers.items()}
                recalls |= {(name, k): recall(question.evidence, found[name]) for name in found}
            yield _Scored(number, question.category, recalls)


def _by_tuning(scored: Sequence[_Scored]) -> dict[str, Sequence[_Scored]]:
    """The search's signals were chosen on some conversations of locomo5.json."""
    groups: dict[str, Sequence[_Scored]] = {}
    for tuned in (True, False):
        if part := [each for each in scored if (each.conversation in _TUNED_ON) == tuned]:
            numbers = sorted({each.conversation for each in part})
            groups[f"conversations {', '.join(map(str, numbers))}"] = part
    return groups


def _mean(scored: Sequence[_Scored], memory: str, k: int) -> float:
    return fmean(each.recall[memory, k] for each in scored)


def _table(groups: Mapping[str, Sequence[_Scored]], k: int) -> Table:
    rows = [
        [group, str(len(part)), *(f"{_mean(part, name, k):.3f}" for name in _METRICS)]
        for group, part in groups.items()
    ]
    return Table(f"LoCoMo evidence recall at {k}", ["questions", "count", *_METRICS], rows)
