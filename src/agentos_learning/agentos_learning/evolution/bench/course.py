"""A course through the splits in one order, and the two controls."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from agentos_core.assets.asset import Asset
from agentos_core.recall import Recollection
from agentos_learning.evolution.bench.splits import Split, install
from agentos_learning.evolution.exam import Case
from agentos_learning.evolution.loop import review, run_round
from agentos_learning.evolution.questions.exam import QuestionExam, Sitting, case_of
from agentos_memory.graph.store import Store
from agentos_memory.learned.ledger import Ledger

_OF_A_QUESTION = {"text", "occasion", "category"}


def orders(count: int, splits: Sequence[Split], chance: random.Random) -> list[list[Split]]:
    """Rotations, so that each split has each position equally often; then of a new shuffle."""
    found: list[list[Split]] = []
    while len(found) < count:
        first = chance.sample(splits, len(splits))
        found += [first[start:] + first[:start] for start in range(len(first))]
    return found[:count]


def course(feedback: Sequence[Sequence[Sitting]]) -> Iterator[list[Asset]]:
    """The assets for each split, and for the one after the last. None has seen its feedback."""
    sittings: dict[Case, Sitting] = {}
    with closing(Store(None)) as store:
        ledger = Ledger(store)
        yield []
        for given in feedback:
            with store.writing():
                incumbents, split = ledger.in_use(), ledger.close_split()
                numbered = enumerate(given, len(sittings))
                sittings |= {case_of(id, split, sitting): sitting for id, sitting in numbered}
                exam = QuestionExam(sittings, tuple(asset.draft for asset in incumbents))
                retired = review(exam, incumbents, exam.cases)
                kept = [asset for asset in incumbents if asset.id not in retired]
                ledger.record_round(run_round(exam, kept, split).assets, split, retired)
                assets = ledger.in_use()
            yield assets


def shuffled(split: Split, chance: random.Random) -> list[Sitting]:
    """Each question gets what was said of another."""
    others = chance.sample(split.sittings, len(split.sittings))
    return [
        Sitting(other.model_copy(update={n: getattr(own, n) for n in _OF_A_QUESTION}), replay)
        for (own, replay), (other, _) in zip(split.sittings, others, strict=True)
    ]


def rollback_is_exact(split: Split, assets: Sequence[Asset]) -> bool:
    """Every answer, citation and score is as before, after the assets had changed some."""

    def results() -> list[Recollection]:
        found = (
            (split.memory.search if asked.evidence else split.memory.ask)(
                asked.text, now=asked.occasion.now
            )
            for asked, _ in split.sittings
        )
        return [replace(each, trace=()) for each in found]

    before = results()
    install(split.memory, assets)
    changed = results() != before
    with split.memory.learning.changing() as ledger:
        ledger.roll_back(0)
    return changed == bool(assets) and results() == before
