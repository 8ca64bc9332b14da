"""Questions with feedback: their marks, the causes of their failures, and what might mend those."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from agentos_core.assets.asset import Draft, Stack, draft, stacked
from agentos_core.assets.of_memory import LeastConfidence, LeastSupport, PreferFrames, TimeAs
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_learning.evolution.questions import fitting
from agentos_learning.evolution.questions.identity import distinct
from agentos_learning.evolution.questions.remedies import Remedies
from agentos_learning.evolution.questions.replay import Replay
from agentos_memory.graph.cards import text_of
from agentos_memory.graph.frames import KINDS
from agentos_memory.graph.stems import terms
from agentos_memory.learned.feedback import NO_ANSWER, Asked, score
from agentos_memory.learned.policy import Policy, Writing
from agentos_memory.recall.query import QUOTABLE

UNSURE = 0.2
"""The weight of an answer that nobody spoke of, or of a "yes" to a whole list or quotation."""
_LEAST_LESSONS = 2
_MOST_HOURS_IN_DOUBT = 3
# The mildest comes first, and another must do clearly better.
_CLEARLY = 1.25
_SETTINGS: tuple[list[Draft], ...] = (
    [draft(LeastConfidence(confidence=least)) for least in (0.4, 0.5, 0.6, 0.7, 0.8)],
    [draft(PreferFrames(order="surest")), draft(PreferFrames(order="latest"))],
    [draft(LeastSupport(support=least)) for least in (0.75, 0.85, 0.95, 0.65)],
)


class Sitting(NamedTuple):
    asked: Asked
    replay: Replay


def case_of(id: int, split: int, sitting: Sitting) -> Case:
    asked, replay = sitting
    question = replay.question(asked.text, asked.occasion)
    about = question.subject if question and question.subject else " ".join(terms(asked.text))
    form: str = question.ask if question else "other"
    form = "search" if asked.evidence else "unanswerable" if asked.unanswerable else form
    lesson = (about, asked.answer.casefold(), frozenset(asked.evidence))
    if asked.meant:  # a name that is given outright cannot be an answer learned by heart
        return Case(id, split, asked.category or form, id)
    return Case(id, split, asked.category or form, lesson, UNSURE if asked.confirmed else 1.0)


class QuestionExam:
    layers: Sequence[Layer] = ("writing", "evidence", "frames", "time", "entity", "answer")

    def __init__(self, sittings: Mapping[Case, Sitting], in_use: Stack) -> None:
        """A user's own words are read by the names `in_use`, and never by those on trial."""
        self._sittings, self.cases = sittings, list(sittings)
        self._policy, self._remedies = cache(Policy.of), cache(self._find_remedies)
        self._mark, self._example = cache(self._find_mark), cache(self._find_example)
        self._scores: dict[object, float] = {}
        self._names = Policy.of(in_use).writing
        self.replays = list(dict.fromkeys(replay for _, replay in sittings.values()))

    def marks(self, stack: Stack, cases: Sequence[Case]) -> list[Mark]:
        policy = self._policy(stack)
        return [self._mark(case, policy) for case in cases]

    def diagnose(self, stack: Stack) -> Mapping[Case, Layer]:
        failed = self._failed(stack, self.cases)
        mended = {c: d.layer for d, cases in self._settings(stack, self.cases) for c in cases}
        return {case: self._cause(case, self._policy(stack), mended.get(case)) for case in failed}

    def propose(self, stack: Stack, cases: Sequence[Case]) -> Iterator[Proposal]:
        failed = self._failed(stack, cases)
        yield from self._meanings(self._policy(stack), failed)
        yield from self._settings(stack, cases)
        searches = [case for case in cases if self._sittings[case].asked.evidence]
        missed = tuple(case for case in failed if self._sittings[case].asked.evidence)
        if missed and len(searches) >= fitting.LEAST_EXAMPLES:
            times = Policy(times=self._policy(stack).times)
            if weights := fitting.fit([self._example(case, times) for case in searches]):
                yield Proposal(draft(weights), missed)

    def objection(self, draft: Draft) -> str:
        action, words = draft.action, draft.trigger.words
        graphs = [replay.graph for replay in self.replays]
        said = {words, getattr(action, "name", "")} - {""}
        ids = {id.casefold() for replay in self.replays for id in replay.record_ids} if said else ()
        if any(name in ids and not any(g.named(name) for g in graphs) for name in said):
            return "it is tied to one record"
        if action.do == "time_as" and any(graph.named(words) for graph in graphs):
            return f'"{words}" is a name'
        if action.do == "same_as":
            others = Writing(tuple(pair for pair in self._names.names if pair[0] != words))
            pairs = product(others.alike(words), others.alike(action.name))
            return next(filter(None, (distinct(a, b, g) for a, b in pairs for g in graphs)), "")
        return ""

    def unknown_words(self, stack: Stack) -> list[str]:
        """Those of the failed questions that the memory can make nothing of."""
        policy = self._policy(stack)
        found = []
        for asked, replay in map(self._sittings.__getitem__, self._failed(stack, self.cases)):
            remedies = Remedies(asked, replay, policy)
            words = remedies.unknown_time() or remedies.unknown_name()
            if words and words.title() not in asked.text:  # or it may be someone's nickname
                found.append(words)
        return list(dict.fromkeys(found))

    def _failed(self, stack: Stack, cases: Sequence[Case]) -> list[Case]:
        def has_failed(case: Case, mark: Mark) -> bool:
            asked, replay = self._sittings[case]
            if not asked.evidence:
                return mark.score <= NO_ANSWER
            found = replay.recall(asked, self._policy(stack)).evidence
            return not {each.id for each in found}.issuperset(asked.evidence)

        marks = zip(cases, self.marks(stack, cases), strict=True)
        return [case for case, mark in marks if has_failed(case, mark)]

    def _meanings(self, policy: Policy, failed: Sequence[Case]) -> Iterator[Proposal]:
        """For each word, the one meaning that explains the most failures."""
        topics: dict[object, dict[Draft, list[Case]]] = defaultdict(lambda: defaultdict(list))
        for case in failed:
            for remedy in self._remedies(case, policy):
                topics[remedy.topic][remedy].append(case)
        for mended in topics.values():
            merit = {r: (len({c.lesson for c in cases}), len(cases)) for r, cases in mended.items()}
            most = max(merit.values())
            if best := _settled([remedy for remedy in mended if merit[remedy] == most]):
                yield Proposal(best, tuple(mended[best]))

    def _settings(self, stack: Stack, cases: Sequence[Case]) -> Iterator[Proposal]:
        cases = [case for case in cases if not self._sittings[case].asked.evidence]
        failed, before = self._failed(stack, cases), self.marks(stack, cases)
        for options in _SETTINGS:
            best, most = None, 0.0
            for option in options:
                trial = stacked(stack, option)
                mended = tuple(set(failed) - set(self._failed(trial, failed)))
                after = self.marks(trial, cases) if len(mended) >= _LEAST_LESSONS else before
                pairs = zip(cases, before, after, strict=True)
                gain = sum(c.weight * (a.score - b.score) for c, b, a in pairs)
                if gain > _CLEARLY * most:
                    best, most = Proposal(option, tuple(sorted(mended, key=lambda c: c.id))), gain
            yield from filter(None, [best])

    def _cause(self, case: Case, policy: Policy, of_a_setting: Layer | None) -> Layer:
        asked, replay = self._sittings[case]
        if asked.evidence:
            return "evidence" if replay.record_ids.issuperset(asked.evidence) else "writing"
        remedies, found = Remedies(asked, replay, policy), replay.recall(asked, policy)
        if of_a_setting or asked.unanswerable:
            return of_a_setting or "answer"
        layers = {remedy.layer for remedy in self._remedies(case, policy)}
        if remedies.unknown_time() and "entity" not in layers:
            return "time"
        if remedies.unknown_name() or layers:
            return "entity"
        if any(each.kind in KINDS for each in found.evidence):
            return "frames"
        # The answer is in a record that was read, in one that was passed over, or in none.
        shortlist, wanted = replay.shortlist(asked, policy, signals=False), terms(asked.answer)
        topic, nodes = (
            shortlist.cues.terms.keys(),
            [shortlist.nodes[h.node] for h in shortlist.hits],
        )
        for place, node in enumerate(nodes):
            held = terms(f"{text_of(node)} {node.info.get('speaker', '')}").keys()
            if wanted.keys() <= held and topic & held:
                is_a_fact = replay.question(asked.text, asked.occasion) and found.value
                return "writing" if is_a_fact else "answer" if place < QUOTABLE else "evidence"
        return "writing"

    def _find_mark(self, case: Case, policy: Policy) -> Mark:
        asked, replay = self._sittings[case]
        found = replay.recall(asked, policy)
        result = tuple(each.id for each in found.evidence) if asked.evidence else found.answer
        if (case, result) not in self._scores:
            self._scores[case, result] = score(asked, found, self._names)
        return Mark(self._scores[case, result], result)

    def _find_remedies(self, case: Case, policy: Policy) -> list[Draft]:
        return Remedies(*self._sittings[case], policy).drafts()

    def _find_example(self, case: Case, policy: Policy) -> fitting.Example:
        asked, replay = self._sittings[case]
        return fitting.example(replay.shortlist(asked, policy, signals=True), set(asked.evidence))


def _settled(equals: Sequence[Draft]) -> Draft | None:
    """Meanings that explain as much leave the matter open, unless they are hours side by side.

    An hour gives way to a day: until a thing moves, every later hour has the same answer.
    """
    hours = {d: d.action.hours for d in equals if isinstance(d.action, TimeAs) and d.action.hours}
    if (
        len(hours) == len(equals)
        and max(hours.values())[0] - min(hours.values())[0] < _MOST_HOURS_IN_DOUBT
    ):
        return sorted(hours, key=hours.__getitem__)[len(hours) // 2]
    others = [each for each in equals if each not in hours]
    return others[0] if len(others) == 1 else None
