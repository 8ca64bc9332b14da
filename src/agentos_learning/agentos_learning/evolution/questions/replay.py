"""A copy of a memory, on which a question is asked again as at its time, under any assets."""

from dataclasses import replace
from functools import cached_property, lru_cache

from agentos_core.recall import Recollection
from agentos_memory.graph.nodes import Graph, View
from agentos_memory.graph.stems import terms
from agentos_memory.graph.store import Store
from agentos_memory.learned.feedback import Asked, Occasion
from agentos_memory.learned.policy import Policy, Writing
from agentos_memory.learned.rebuilding import Rebuilding
from agentos_memory.recall import answers
from agentos_memory.recall.enquiry import Enquiry
from agentos_memory.recall.index import Index
from agentos_memory.recall.query import Query
from agentos_memory.recall.questions import Question, read_question
from agentos_memory.recall.shortlist import Shortlist

_NAMES_REMEMBERED = 10_000


class _Requery(Query):
    """No asset changes which records are on the shortlist, so that is made once."""

    kept: dict[bool, Shortlist]

    def shortlist(self, *, signals: bool) -> Shortlist:
        if signals not in self.kept:
            self.kept[signals] = super().shortlist(signals=signals)
        return self.kept[signals]


class Replay:
    """Not thread-safe. It keeps each result, and knows nothing of the feedback on it."""

    def __init__(self, store: Store) -> None:
        self.graph = Graph(store.copy())
        self._index = Index(self.graph)
        self._built: Writing | None = None
        self._questions: dict[object, Question | None] = {}
        self._results: dict[object, Recollection] = {}
        self._shortlists: dict[object, dict[bool, Shortlist]] = {}

    def question(self, text: str, occasion: Occasion) -> Question | None:
        if (key := (text, occasion.now)) not in self._questions:
            self._questions[key] = read_question(text, occasion.now)
        return self._questions[key]

    def recall(self, asked: Asked, policy: Policy) -> Recollection:
        text, occasion = policy.with_usual_times(asked.text), asked.occasion
        bearing = _bearing(policy, self.question(text, occasion))
        if (key := (text, occasion, bool(asked.evidence), bearing)) not in self._results:
            query = self._query(text, occasion, policy)
            self._results[key] = replace(
                query.search() if asked.evidence else query.ask(), trace=()
            )
        return self._results[key]

    def shortlist(self, asked: Asked, policy: Policy, *, signals: bool) -> Shortlist:
        text = policy.with_usual_times(asked.text)
        return self._query(text, asked.occasion, Policy()).shortlist(signals=signals)

    def from_timelines(
        self, question: Question, occasion: Occasion, policy: Policy
    ) -> Recollection:
        """Quick, for trying what a question might have meant."""
        if (key := (question, occasion, _bearing(policy, question))) not in self._results:
            found = answers.answer(self.enquiry(question, occasion, policy))
            self._results[key] = (
                Recollection((), (), "answered", found.text, found.value)
                if found and not found.conflict
                else Recollection((), (), "no_evidence")
            )
        return self._results[key]

    def enquiry(self, question: Question, occasion: Occasion, policy: Policy) -> Enquiry:
        return Enquiry(self._view(occasion, policy.writing), question, occasion.now, policy)

    @cached_property
    def record_ids(self) -> set[str]:
        own = "SELECT json_extract(info, '$.id') FROM nodes WHERE type = 'evidence'"
        return set(self.graph.store.column(f"{own} UNION SELECT record FROM showings"))

    def _query(self, text: str, occasion: Occasion, policy: Policy) -> _Requery:
        graph = self._view(occasion, policy.writing)
        query = _Requery(graph, self._index, replace(policy, times=()), text, occasion.now)
        query.kept = self._shortlists.setdefault((text, occasion), {})
        return query

    def _view(self, occasion: Occasion, writing: Writing) -> Graph:
        if writing and writing != self._built:
            with self.graph.store.writing():
                Rebuilding(self.graph.store, writing).whole()
            self._built = writing
        return Graph(self.graph.store, View(bool(writing), occasion.known))


def _bearing(policy: Policy, question: Question | None) -> Policy:
    """Without what cannot change the result: a name matters only to those who use it."""
    writing = policy.writing if question else Writing()
    if question and question.subject and writing.names:
        writing = _of_names(writing, f"{question.subject} {question.place} {question.actor}")
    return Policy(writing, (), policy.frames, policy.least_support, policy.weights)


@lru_cache(_NAMES_REMEMBERED)
def _of_names(writing: Writing, names: str) -> Writing:
    said = terms(names).keys()
    used = (p for p in writing.names if said & terms(" ".join(writing.alike(p[0]))).keys())
    return replace(writing, names=tuple(used))
