"""One question put to the timelines: which things it means, and their facts in its period."""

from dataclasses import dataclass
from datetime import datetime

from agentos_core.goal import USER
from agentos_core.thing import KINDS
from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, STATE, Fact
from agentos_memory.graph.nodes import Graph, Node, name_keys
from agentos_memory.graph.timelines import Timelines
from agentos_memory.learned.policy import Policy
from agentos_memory.recall.questions import Question

EVER = 1e18
_HISTORY_READ = 2000


@dataclass(frozen=True)
class Answer:
    text: str
    value: str = ""
    facts: tuple[Fact, ...] = ()
    evidence: tuple[Node, ...] = ()
    conflict: bool = False
    from_the_start: bool = False
    """It rests on the record that first showed each fact, and not on the latest."""
    is_near_miss: bool = False
    """It tells of another deed than the one asked about, so a record of that one is better."""


class Enquiry:
    def __init__(self, graph: Graph, question: Question, now: datetime, policy: Policy) -> None:
        self.graph, self.timelines, self.policy = graph, Timelines(graph), policy
        self.question, self.period, self.now = question, question.period, now
        self.start = self.period.start.timestamp() if self.period else -EVER
        self.end = self.period.end.timestamp() if self.period else EVER

    def named(self, words: str) -> list[Node]:
        """By those words, or by others that have been learned to mean the same."""
        found = (node for name in self.policy.writing.alike(words) for node in self._called(name))
        return list({node.id: node for node in found}.values())

    def _called(self, words: str) -> list[Node]:
        """What has the name, and kinds of it with later news. A red mug is never a blue one."""
        own, _, bare = words.partition(" ")
        for wanted in (f"{USER}'s {bare}", bare) if own in ("my", "our") else (words,):
            found = self._exactly(USER if wanted in ("i", "me") else wanted)
            newest = max(map(self._last_heard, found), default=-EVER)
            others = self.graph.kinds_of(wanted) or self._loosely_called(wanted) * bool(found)
            if found := found + [node for node in others if self._last_heard(node) >= newest]:
                return found
        return []

    def history(self, subject: Node, slot: str, count: int = _HISTORY_READ) -> list[Fact]:
        """Latest first, up to the end of the period."""
        return self.timelines.latest(subject.id, slot, count, self.end - 1e-3)

    def during(self, facts: list[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.until >= self.start]

    def lies_there(self, fact: Fact) -> bool:
        """At the question's place, if it has one."""
        place = USER if self.question.place == "me" else self.question.place
        return not place or any(
            fact.is_at(name) or self.graph.named(name) in self.graph.heads(fact.node, "located_at")
            for name in self.policy.writing.alike(place)
        )

    def is_actor(self, actor: str) -> bool:
        asked = self.question.actor
        if asked in ("anyone", "anybody", "someone", "somebody"):
            return True
        names = self.policy.writing.alike(USER if asked in ("i", "we") else asked)
        return bool(actor) and any(name_keys(actor)[0] == name_keys(each)[0] for each in names)

    def _exactly(self, name: str) -> list[Node]:
        return list(self.graph.get([self.graph.named(name) or 0]).values())

    def _loosely_called(self, name: str) -> list[Node]:
        """ "The mug" may be the red one, if no other is known."""
        noun = key(name).rpartition(" ")[2]
        only = noun != key(name) and noun.isalpha() and len(self.graph.kinds_of(noun)) == 1
        return [node for node in self._exactly(noun) if node.kind not in KINDS] if only else []

    def _last_heard(self, node: Node) -> float:
        latest = self.timelines.latest(node.id, LOCATION) + self.timelines.latest(node.id, STATE)
        return max((fact.until for fact in latest), default=-EVER)
