"""What other robots have shared. It can be searched and quoted, but enters no timeline."""

import time
from collections.abc import Iterable
from datetime import datetime

from agentos_core.fleet import Download, Knowledge
from agentos_core.moments import local
from agentos_core.recall import Record
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.writer import Writer

HEARD = "heard"  # the mark that counts changes to it


class Hearsay:
    """Each method needs a transaction."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._store = graph, graph.store

    def receive(self, downloads: Iterable[Download], *, simulated: bool) -> None:
        """Receiving the same again changes nothing. What a simulation found stays in simulation."""
        for item in downloads:
            id, known = f"{item.origin}/{item.id}", item.knowledge
            if (
                self._store.one("SELECT version FROM hearsay WHERE id = ?", id) or 0
            ) >= item.version:
                continue
            self._drop("id = ?", id)
            if known and known.simulated == simulated and known.expires > time.time():
                row = (
                    id,
                    self._write(item, known),
                    item.origin,
                    item.version,
                    known.model_dump_json(),
                )
                self._store.run("INSERT INTO hearsay VALUES (?, ?, ?, ?, ?)", row)
                self._changed()

    def expire(self) -> None:
        self._drop("json_extract(knowledge, '$.expires') <= ?", time.time())

    def clear(self) -> None:
        self._drop("true")

    def bodies(self) -> list[Knowledge]:
        """Those that are still good, oldest first."""
        query = "SELECT knowledge FROM hearsay WHERE json_extract(knowledge, '$.body') IS NOT NULL"
        heard = map(Knowledge.model_validate_json, self._store.column(f"{query} ORDER BY rowid"))
        return sorted((each for each in heard if each.expires > time.time()), key=lambda k: k.time)

    def _write(self, item: Download, known: Knowledge) -> int:
        when = local(datetime.fromtimestamp(min(known.time, time.time())))
        fields = {
            "id": f"{item.origin}/{item.id[:8]}",
            "text": known.text.replace("\0", "").strip() or "?",
        }
        record = Record.model_validate(fields | {"time": when, "place": known.place})
        node = Writer(self._graph, record, f"fleet: {item.origin}", when).as_hearsay()
        self._graph.amend(node, origin=item.origin, expires=known.expires)
        return node

    def _drop(self, condition: str, *arguments: object) -> None:
        if nodes := self._store.column(f"SELECT node FROM hearsay WHERE {condition}", *arguments):
            self._graph.delete(nodes)
            self._changed()

    def _changed(self) -> None:
        self._store.set_mark(HEARD, self._store.mark(HEARD) + 1)
