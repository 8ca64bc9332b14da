"""A memory's assets and feedback, and keeping its graph in step with them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from agentos_core.errors import InputError
from agentos_core.goal import USER
from agentos_core.moments import local
from agentos_core.recall import Recollection, Record
from agentos_memory.graph.nodes import Graph, View
from agentos_memory.graph.store import CHANGES, NEWEST, Store
from agentos_memory.learned.feedback import Asked, Feedback, Occasion
from agentos_memory.learned.ledger import Ledger
from agentos_memory.learned.policy import Policy
from agentos_memory.learned.rebuilding import Rebuilding
from agentos_memory.learned.replies import HOW_TO_REPLY, Replying
from agentos_memory.recall.index import Index
from agentos_memory.recall.query import Query, present


class Learning:
    def __init__(self, store: Store, index: Index) -> None:
        self._store, self._index = store, index
        self._policy, self._changes = Policy(), 0

    def policy(self) -> Policy:
        """Within a transaction. Another program may have changed it."""
        if (changes := self._store.mark(CHANGES)) != self._changes:
            self._policy, self._changes = Policy.of(Ledger(self._store).in_use()), changes
        return self._policy

    def query(
        self, text: str, now: datetime, *limits: int, known: tuple[int, float] | None = None
    ) -> Query:
        """Within a transaction."""
        policy = self.policy()
        graph = Graph(self._store, View(bool(policy.writing), known))
        return Query(graph, self._index, policy, text, now, *limits)

    def follow(self, touched: Iterable[tuple[int, float]]) -> None:
        """Within the transaction that wrote of these subjects."""
        if writing := self.policy().writing:
            Rebuilding(self._store, writing).follow(touched)

    def occasion(self, now: datetime) -> Occasion:
        """Within a transaction."""
        last = self._store.one("SELECT max(id) FROM nodes") or 0
        return Occasion(now=now, last_node=last, newest=self._store.mark(NEWEST))

    @contextmanager
    def reading(self) -> Iterator[Ledger]:
        with self._store.reading():
            yield Ledger(self._store)

    @contextmanager
    def changing(self) -> Iterator[Ledger]:
        """The assets and the graph change together, or not at all."""
        with self._store.writing():
            before, ledger = self.policy().writing, Ledger(self._store)
            yield ledger
            if (after := Policy.of(ledger.in_use()).writing) != before:
                Rebuilding(self._store, after).whole()

    def add(self, given: Iterable[Feedback]) -> None:
        """On questions as the memory would answer them now."""
        with self.changing() as ledger:
            for each in given:
                now = datetime.fromisoformat(each.time) if each.time else None
                occasion = self.occasion(now or local(present(each.text, self._store)))
                ledger.add_case("question", Asked(**dict(each), occasion=occasion))

    def note(self, given: Feedback) -> None:
        """On that question as it was last asked."""
        with self.changing() as ledger:
            ledger.add_case("question", Asked(**dict(given), occasion=self._latest(given.text)[1]))

    def reply(self, said: str, text: str = "") -> tuple[Feedback, Record | None]:
        """On the latest answer, or the latest to that question. Also the fact that it states."""
        with self._store.reading():
            text, occasion = self._latest(text)

            def ask(text: str) -> Recollection:
                return self.query(text, occasion.now, known=occasion.known).ask()

            reply = Replying(text, occasion.now, ask(text), ask).read(said, is_feedback=True)
        if not (reply and reply.feedback):
            raise InputError(f'that is no answer to "{text}"; {HOW_TO_REPLY}, or "yes"')
        self.note(reply.feedback)
        # It is of the time of the question, so what was seen since then stands.
        about = {"id": f"corrected-{occasion.last_node}", "speaker": USER, "time": occasion.now}
        stated = reply.statement and Record.model_validate({"text": reply.statement, **about})
        return reply.feedback, stated or None

    def asked(self) -> list[tuple[str, Occasion]]:
        """Within a transaction: the questions whose traces are still kept, oldest first."""
        rows = self._store.run(
            "SELECT query, occasion FROM traces WHERE occasion != '' ORDER BY id"
        )
        return [(text, Occasion.model_validate_json(occasion)) for text, occasion in rows]

    def _latest(self, text: str) -> tuple[str, Occasion]:
        for asked, occasion in reversed(self.asked()):
            if not text or asked.casefold() == text.casefold():
                return asked, occasion
        if not text:
            raise InputError("this memory has not been asked anything; give the question too")
        return text, self.occasion(local(present(text, self._store)))
