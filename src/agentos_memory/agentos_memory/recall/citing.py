"""From nodes and facts to the evidence that a user is shown, within a budget."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from agentos_core.recall import Evidence
from agentos_memory.english.periods import Period
from agentos_memory.graph.facts import Fact, moment
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.timelines import Timelines

TOKEN_BUDGET = 8000
_CHARS_A_TOKEN = 4
_TOKENS_BESIDE_THE_TEXT = 16
_SHOWN = ("speaker", "place", "session", "caption", "image", "refers_to")


class Citations:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._sources: dict[int | None, str] = {}

    def of_node(self, node: Node, score: float = 0.0) -> Evidence:
        info = node.info
        return Evidence(
            info["id"],
            node.label,
            info["time"],
            node.kind,
            **{field: info[field] for field in _SHOWN if field in info},
            source=self._source(node.source),
            confidence=node.confidence,
            score=round(score, 3),
            node=node.id,
        )

    def of_fact(self, fact: Fact, period: Period | None, *, first: bool) -> Evidence:
        """A record that was merged, or has been dropped, is told by the fact itself."""
        shown = Timelines(self._graph).showings(fact)
        so_far = [each for each in shown if not period or each.time < period.end.timestamp()]
        time, record, evidence = shown[0] if first or not so_far else so_far[-1]
        for node in self._graph.get([evidence or 0]).values():
            return self.of_node(node)
        when = moment(time, fact.zone).isoformat()
        told = Evidence(record, fact.label, when, "observation", fact.speaker, node=fact.node)
        return replace(told, source=self._source(fact.source), confidence=fact.confidence)

    def _source(self, node: int | None) -> str:
        if node not in self._sources:
            label = self._graph.store.one("SELECT label FROM nodes WHERE id = ?", node)
            self._sources[node] = label or ""
        return self._sources[node]


def within_budget(found: Iterable[Evidence], count: int, tokens: int) -> Iterator[Evidence]:
    """Each record once. The first is given whatever its length."""
    given: set[tuple[str, str, str]] = set()
    for each in found:
        if (each.id, each.time, each.source) in given:
            continue
        tokens -= (len(each.text) + len(each.caption)) // _CHARS_A_TOKEN + _TOKENS_BESIDE_THE_TEXT
        if len(given) == count or (given and tokens < 0):
            return
        given.add((each.id, each.time, each.source))
        yield each
