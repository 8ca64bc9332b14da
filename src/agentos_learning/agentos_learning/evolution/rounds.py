"""A round on a stored memory: close its split, learn from it, and promote what passes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from agentos_core.assets.asset import Asset
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.exam import Exam
from agentos_learning.evolution.loop import run_round
from agentos_memory.learned.ledger import Ledger
from agentos_memory.lifelong import LifelongMemory


@dataclass(frozen=True)
class Report:
    split: int
    cases: int
    causes: Counter[Layer]
    tried: list[Asset]


def evolve(memory: LifelongMemory, progress: Callable[[str], None] = lambda _: None) -> Report:
    store = memory.graph.store
    ledger = Ledger(store)
    with store.writing():
        split = ledger.close_split()
        incumbents, withdrawn = ledger.in_use(), ledger.withdrawn()
        exams: list[Exam] = []
    rounds = [run_round(exam, incumbents, split, (), withdrawn) for exam in exams]
    with store.writing():
        tried = ledger.record_round([asset for each in rounds for asset in each.assets], split)
    causes = sum((each.causes for each in rounds), Counter[Layer]())
    return Report(split, sum(len(exam.cases) for exam in exams), causes, tried)
