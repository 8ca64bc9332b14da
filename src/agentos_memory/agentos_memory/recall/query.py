"""One query, from its text to its evidence and its answer."""

from dataclasses import replace
from datetime import datetime
from itertools import chain, islice

from agentos_core.recall import Evidence, Recollection, Score
from agentos_memory.graph.frames import is_frame
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.store import NEWEST, Store
from agentos_memory.learned.policy import Policy
from agentos_memory.recall import answers
from agentos_memory.recall.citing import TOKEN_BUDGET, Citations, within_budget
from agentos_memory.recall.cues import FROM_NOW
from agentos_memory.recall.enquiry import Answer, Enquiry
from agentos_memory.recall.index import Index
from agentos_memory.recall.questions import read_question
from agentos_memory.recall.quoting import Quoting
from agentos_memory.recall.retrieval import DEPTH, Hit, rank
from agentos_memory.recall.shortlist import REWEIGHED, Shortlist
from agentos_memory.recall.tracing import Trace

NO_EVIDENCE = "I have no evidence for that."
_UP_TO_DATE_S = 7 * 86400
QUOTABLE = 8
_SPARE = 7  # for evidence that has been dropped since the index was loaded


def present(text: str, store: Store) -> datetime:
    """Now; but "on Monday" and "in July" count from the end of a memory that is not up to date."""
    now, newest = datetime.now(), store.mark(NEWEST)
    is_archive = newest and abs(now.timestamp() - newest) > _UP_TO_DATE_S
    return datetime.fromtimestamp(newest) if is_archive and not FROM_NOW.search(text) else now


class Query:
    """Use it within one transaction."""

    def __init__(
        self,
        graph: Graph,
        index: Index,
        policy: Policy,
        text: str,
        now: datetime,
        count: int = 10,
        depth: int = DEPTH,
    ) -> None:
        self._graph, self._index, self._policy, self._now = graph, index, policy, now
        self._text, self._count, self._depth = policy.with_usual_times(text), count, depth
        self._citations, self.trace = Citations(graph), Trace()
        self._question = read_question(self._text, now) if depth else None
        if self._text != text:
            self.trace.stage("reword", 0, self._text)

    def search(self, tokens: int = TOKEN_BUDGET) -> Recollection:
        """What the timelines hold comes first, so a thing's latest place precedes its old ones."""
        shortlist, hits = self._ranked()
        ranked = (self._citations.of_node(shortlist.nodes[hit.node], hit.score) for hit in hits)
        top = max((round(hit.score, 3) for hit in hits), default=0.0)
        answer = self._from_facts()
        cited = self._cited(answer)[: (self._count + 1) // 2] if answer else []
        found = chain((replace(each, score=top) for each in cited), ranked)
        evidence = tuple(within_budget(found, self._count, tokens))
        given = {each.node for each in evidence}
        scores = tuple(part for hit in hits if hit.node in given for part in hit.parts)
        self.trace.stage("select", len(evidence), f"at most {tokens} tokens", scores)
        return Recollection(evidence, tuple(self.trace.stages))

    def ask(self, tokens: int = TOKEN_BUDGET) -> Recollection:
        if not (answer := self._from_facts()) or answer.is_near_miss:
            shortlist, hits = self._ranked()
            hits, nodes = hits[:QUOTABLE], shortlist.nodes
            quoting = Quoting(self._text, self._question, shortlist.cues, self._graph, self._index)
            # Someone's words may say more than a picture, but its caption has been read already.
            is_pictured = answer and not answer.facts
            others = [nodes[h.node] for h in hits if not (is_pictured and is_frame(nodes[h.node]))]
            answer = quoting.answer(others, self._policy.least_support) or answer
            scores = [part for hit in hits for part in hit.parts]
            scores += [Score(n, "support", round(share, 3)) for n, share in quoting.support.items()]
            self.trace.stage("quote", len(hits), scores=tuple(scores))
        if not answer:
            return Recollection((), tuple(self.trace.stages), "no_evidence", message=NO_EVIDENCE)
        evidence = tuple(within_budget(self._cited(answer), self._count, tokens))
        self.trace.stage("select", len(evidence), f"at most {tokens} tokens")
        return Recollection(
            evidence,
            tuple(self.trace.stages),
            "conflict" if answer.conflict else "answered",
            answer.text,
            answer.value,
        )

    def shortlist(self, *, signals: bool) -> Shortlist:
        graph, index = self._graph, self._index
        count = max(self._count + _SPARE, REWEIGHED * signals)
        ranking = rank(self._text, self._now, graph, index, count, self._depth, self.trace)
        return Shortlist.of(ranking, graph, index, signals=signals)

    def _ranked(self) -> tuple[Shortlist, list[Hit]]:
        shortlist = self.shortlist(signals=bool(self._policy.weights and self._depth))
        hits = shortlist.ordered(self._policy.weights)
        if shortlist.signals:
            self.trace.stage("reweigh", min(len(hits), REWEIGHED))
        return shortlist, hits

    def _from_facts(self) -> Answer | None:
        if not (question := self._question):
            return None
        answer = answers.answer(Enquiry(self._graph, question, self._now, self._policy))
        facts = answer.facts[: self._count] if answer else ()
        scores = tuple(Score(f.node, "takes_part", f.confidence, f.subject) for f in facts)
        self.trace.stage("facts", len(facts), question.ask, scores)
        return answer

    def _cited(self, answer: Answer) -> list[Evidence]:
        cite, period = self._citations, self._question.period if self._question else None
        of_facts = (
            cite.of_fact(fact, period, first=answer.from_the_start) for fact in answer.facts
        )
        return list(islice(chain(of_facts, map(cite.of_node, answer.evidence)), 2 * self._count))
