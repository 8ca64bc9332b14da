"""A split: a memory of its own, questions on it, and the feedback that follows the answers."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from agentos_core.assets.asset import Asset, Draft
from agentos_core.recall import Recollection
from agentos_eval.memory.month.customs import Customs
from agentos_eval.memory.month.judge import Probe, is_right
from agentos_eval.memory.month.life import START, live
from agentos_eval.memory.month.probes import Examiner
from agentos_eval.memory.recall import recall
from agentos_eval.memory.sets.episodes import Episode
from agentos_learning.evolution.questions.exam import Sitting
from agentos_learning.evolution.questions.replay import Replay
from agentos_memory.learned.feedback import CITED, Asked, Feedback, Occasion, confirming
from agentos_memory.learned.policy import Policy
from agentos_memory.lifelong import LifelongMemory

DAYS = 8
_ASKED_AT_HOUR = 22
_HAVE_A_GIST = ("last_seen", "on_day", "who", "when")


class Answered(NamedTuple):
    found: Recollection
    occasion: Occasion


class Split(ABC):
    name: str
    categories: Sequence[str]
    """Of each question."""
    memory: LifelongMemory
    """With no asset."""
    sittings: Sequence[Sitting]

    @abstractmethod
    def scores(self, assets: Sequence[Asset]) -> list[float]:
        """Of each question, by the benchmark's own judge."""


class Conversation(Split):
    def __init__(self, episode: Episode) -> None:
        self.name, self.memory = episode.name, LifelongMemory()
        self.categories = [question.category for question in episode.questions]
        self.memory.add(episode.records)
        occasion = _occasion(self.memory, datetime.fromisoformat(episode.records[-1].time))
        replay = Replay(self.memory.graph.store)
        self.sittings = [
            Sitting(
                Asked(text=q.text, evidence=q.evidence, category=q.category, occasion=occasion),
                replay,
            )
            for q in episode.questions
        ]

    def scores(self, assets: Sequence[Asset]) -> list[float]:
        policy = Policy.of(assets)
        found = ((asked, replay.recall(asked, policy).evidence) for asked, replay in self.sittings)
        return [recall(asked.evidence, [e.id for e in best[:CITED]]) for asked, best in found]


class Life(Split):
    """It is lived again, day by day, under each stack of assets."""

    def __init__(self, seed: int, customs: Customs) -> None:
        self.name, self._customs, chance = f"life {seed}", customs, random.Random(f"life {seed}")
        self._deliveries = [customs.delivered(each, chance) for each in live(seed, DAYS)]
        self._evenings: dict[datetime, list[tuple[Probe, str]]] = {}
        for day in range(DAYS):
            now = START + timedelta(day, hours=_ASKED_AT_HOUR)
            probes = Examiner([d for d in self._deliveries if d.arrives <= now], now, chance)
            self._evenings[now] = [(p, customs.asked(p.text, chance)) for p in probes.probes()]
        self._questions = [each for evening in self._evenings.values() for each in evening]
        self.categories, self.memory = [p.kind for p, _ in self._questions], LifelongMemory()
        self._static = list(self._lived(self.memory))
        self._scores: dict[frozenset[Draft], list[float]] = {frozenset(): self._judge(self._static)}
        self.sittings = list(self._feedback(Replay(self.memory.graph.store)))

    def scores(self, assets: Sequence[Asset]) -> list[float]:
        if (stack := frozenset(asset.draft for asset in assets)) not in self._scores:
            with LifelongMemory() as memory:
                install(memory, assets)
                self._scores[stack] = self._judge(list(self._lived(memory)))
        return self._scores[stack]

    def _lived(self, memory: LifelongMemory) -> Iterator[Answered]:
        last = START
        for now, questions in self._evenings.items():
            memory.add(each.record for each in self._deliveries if last < each.arrives <= now)
            last, occasion = now, _occasion(memory, now)
            yield from (Answered(memory.ask(text, now=now), occasion) for _, text in questions)

    def _judge(self, answers: Sequence[Answered]) -> list[float]:
        pairs = zip(self._questions, answers, strict=True)
        return [float(is_right(p, self._customs.understood(a.found))) for (p, _), a in pairs]

    def _feedback(self, replay: Replay) -> Iterator[Sitting]:
        """The user says yes, or gives the place, person or day. A wrong list gets no reply."""
        judged = zip(self._questions, self._static, self.scores(()), strict=True)
        for (probe, text), (found, occasion), right in judged:
            if right:
                said = confirming(text, found)
            elif probe.kind == "abstain":
                said = Feedback(text=text, unanswerable=True)
            elif probe.kind in _HAVE_A_GIST:
                said = Feedback(text=text, answer=min(probe.expected))
            else:
                continue
            fields = dict(said) | {"category": probe.kind, "occasion": occasion}
            yield Sitting(Asked.model_validate(fields), replay)


def install(memory: LifelongMemory, assets: Sequence[Asset]) -> None:
    """As if they had been promoted there."""
    with memory.learning.changing() as ledger:
        while any(asset.provenance.split >= ledger.open_split for asset in assets):
            ledger.close_split()
        ledger.record_round(assets, ledger.open_split - 1)


def _occasion(memory: LifelongMemory, now: datetime) -> Occasion:
    with memory.graph.store.reading():
        return memory.learning.occasion(now if now.tzinfo else now.astimezone())
