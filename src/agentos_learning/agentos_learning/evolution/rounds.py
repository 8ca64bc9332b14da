"""A round on a stored memory: close its split, learn from it, and promote what passes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from agentos_core.assets.asset import Asset, Draft, Stack
from agentos_core.assets.terms import Layer
from agentos_core.errors import UnavailableError
from agentos_core.files import validate
from agentos_core.settings import ModelSettings
from agentos_learning.evolution.compiler import compiled
from agentos_learning.evolution.errands.exam import Errand, ErrandExam
from agentos_learning.evolution.exam import Case, Exam
from agentos_learning.evolution.loop import given, review, run_round
from agentos_learning.evolution.questions.exam import UNSURE, QuestionExam, Sitting, case_of
from agentos_learning.evolution.questions.replay import Replay
from agentos_memory.graph.store import CHANGES, FORGETTINGS
from agentos_memory.learned.feedback import Asked, Occasion, confirming
from agentos_memory.learned.policy import Policy
from agentos_memory.lifelong import LifelongMemory

_MOST_UNCHALLENGED = 300


@dataclass(frozen=True)
class Report:
    split: int
    cases: int
    causes: Counter[Layer]
    """Of the failures."""
    tried: list[Asset]
    retired: list[tuple[Asset, str]]
    """Taken out of use, each with the reason."""

    @property
    def promoted(self) -> list[Asset]:
        return [asset for asset in self.tried if asset.validation.passed]


def evolve(
    memory: LifelongMemory,
    proposals: Iterable[Draft | dict[str, Any]] = (),
    *,
    dry_run: bool = False,
    **settings: Any,
) -> Report:
    """Your own `proposals` go through the same gate. The `settings` may name a cloud model."""
    chosen, store = validate(ModelSettings, settings, "settings"), memory.graph.store
    own = [compiled(each, f"proposal {number}") for number, each in enumerate(proposals, 1)]
    with memory.learning.reading() if dry_run else memory.learning.changing() as ledger:
        split = ledger.open_split if dry_run else ledger.close_split()
        incumbents, withdrawn = ledger.in_use(), ledger.withdrawn()
        asked, traced = ledger.cases("question", Asked), memory.learning.asked()
        tasks = ledger.cases("task", Errand)
        marks = store.mark(CHANGES), store.mark(FORGETTINGS)
    stack = tuple(asset.draft for asset in incumbents)
    sittings = _sittings(asked, traced, Replay(store), stack, split) if asked else {}
    questions = QuestionExam(sittings, stack)
    # People speak up when it is wrong, so older feedback lacks the answers that stood beside it.
    since = traced[-_MOST_UNCHALLENGED][1].last_node if len(traced) > _MOST_UNCHALLENGED else 0
    recent = [case for case, each in sittings.items() if each.asked.occasion.last_node >= since]
    reasons = review(questions, incumbents, recent)
    retired = [(asset, reasons[asset.id]) for asset in incumbents if asset.id in reasons]
    incumbents = [asset for asset in incumbents if asset.id not in reasons]
    withdrawn += [asset.draft for asset, _ in retired]
    exams: list[Exam] = [questions, ErrandExam(tasks)]
    suggested = _from_the_cloud(questions, stack, chosen) if chosen.cloud_url and asked else []
    causes = Counter[Layer]()
    tried: list[Asset] = []
    for exam in exams:
        outside = [given(draft, "user", exam) for draft in own if draft.layer in exam.layers]
        outside += [given(draft, "cloud", exam) for draft in suggested if exam is questions]
        found = run_round(exam, incumbents, split, outside, withdrawn)
        causes, tried = causes + found.causes, [*tried, *found.assets]
    if not dry_run:
        with memory.learning.changing() as ledger:
            if marks != (store.mark(CHANGES), store.mark(FORGETTINGS)):
                raise UnavailableError(
                    "the assets were changed, or something was forgotten, during this round; "
                    "nothing was promoted. Run it again"
                )
            tried = ledger.record_round(tried, split, reasons)
    return Report(split, len(asked) + len(tasks), causes, tried, retired)


def _sittings(
    asked: list[tuple[int, int, Asked]],
    traced: list[tuple[str, Occasion]],
    replay: Replay,
    stack: Stack,
    split: int,
) -> dict[Case, Sitting]:
    """A question counts once until the memory has changed, with the latest word on it."""
    sittings: dict[object, tuple[Case, Sitting]] = {}
    policy = Policy.of(stack)
    for number, (text, occasion) in enumerate(traced[-_MOST_UNCHALLENGED:], 1):
        found = replay.recall(Asked(text=text, unanswerable=True, occasion=occasion), policy)
        if found.answer:
            sitting = Sitting(Asked(**dict(confirming(text, found)), occasion=occasion), replay)
            case = replace(case_of(-number, split, sitting), category="", weight=UNSURE)
            sittings[_identity(sitting.asked)] = case, sitting
    for id, own_split, each in asked:
        sitting = Sitting(each, replay)
        sittings[_identity(each)] = case_of(id, own_split, sitting), sitting
    return dict(sittings.values())


def _identity(asked: Asked) -> object:
    occasion = asked.occasion
    moment = occasion.now if asked.meant else occasion.now.date()
    return asked.text.casefold(), bool(asked.evidence), occasion.known, moment


def _from_the_cloud(exam: QuestionExam, stack: Stack, settings: ModelSettings) -> list[Draft]:
    from agentos_learning.evolution.questions.cloud import proposals
    from agentos_planner.cloud import Cloud
    from agentos_planner.cloud.trail import cloud_trail

    with cloud_trail("assets were proposed; nothing moved") as log:
        return proposals(exam.unknown_words(stack), exam.replays[0].graph, Cloud(settings), log)
