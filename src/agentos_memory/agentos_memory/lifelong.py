"""The lifelong memory, as programs use it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from agentos_core.errors import InputError
from agentos_core.moments import local
from agentos_core.recall import Counts, Evidence, Recollection, Record, Records, checked, query_text
from agentos_core.sqlite_file import WAIT_S
from agentos_memory.graph import cards, export, images
from agentos_memory.graph.forgetting import Forgetting, Forgotten
from agentos_memory.graph.nodes import Graph
from agentos_memory.graph.stems import terms
from agentos_memory.graph.store import FORGETTINGS, Store
from agentos_memory.graph.writer import Writer
from agentos_memory.learned.feedback import Feedback
from agentos_memory.learned.learning import Learning
from agentos_memory.learned.rebuilding import Rebuilding, drop_rebuilt
from agentos_memory.recall.citing import TOKEN_BUDGET
from agentos_memory.recall.cues import named_in
from agentos_memory.recall.index import Index
from agentos_memory.recall.query import Query, present
from agentos_memory.recall.retrieval import DEPTH

if TYPE_CHECKING:
    from PIL.Image import Image

_BATCH = 250
_MOST_DEPTH = 2
_TICK = timedelta(microseconds=1)


class LifelongMemory:
    """Thread-safe. Without a path it is kept in RAM. A write waits `wait_s` for another."""

    def __init__(self, path: Path | None = None, wait_s: float = WAIT_S) -> None:
        self.path, self._store = path, Store(path, wait_s)
        self.graph = Graph(self._store)
        self._index = Index(self.graph)
        self.learning = Learning(self._store, self._index)

    def add(
        self,
        records: Records,
        source: str = "",
        folder: Path | None = None,
        progress: Callable[[int], None] = lambda _: None,
        encode: bool = True,
    ) -> Counts:
        """On return, all are on disk. A bad record or picture is found before any is written."""
        valid = checked(records)
        files = {record.image: images.locate(record.image, folder) for record in valid}
        jpegs = {reference: images.as_jpeg(file) for reference, file in files.items() if file}
        counts = Counter(images_not_found=sum(r.image not in jpegs for r in valid if r.image))
        for first in range(0, len(valid), _BATCH):
            counts += self.write(valid[first : first + _BATCH], source, jpegs)
            if encode:
                self.encode()
            progress(counts["records"])
        return Counts(**counts)

    def write(
        self, records: Iterable[Record], source: str, jpegs: Mapping[str, bytes] | None = None
    ) -> Counter[str]:
        """One transaction, and no model. `encode` computes the vectors that are left out."""
        counts, now = Counter[str](), local(datetime.now())
        touched: list[tuple[int, float]] = []
        with self._store.writing():
            for number, record in enumerate(records):
                writer = Writer(self.graph, record, source, now + number * _TICK)
                writer.write((jpegs or {}).get(record.image))
                counts += writer.counts
                touched += writer.touched
            self.learning.follow(touched)
        return counts

    def encode(self) -> None:
        """Store the vectors that are missing. Until then, each program that searches has to."""
        cards.fill_vectors(self._store)

    def search(
        self,
        text: str,
        k: int = 10,
        now: datetime | None = None,
        depth: int = DEPTH,
        tokens: int = TOKEN_BUDGET,
    ) -> Recollection:
        """`now` is what "yesterday" and "Monday" are counted from."""
        return self._query(Query.search, text, k, now, depth, tokens)

    def ask(self, text: str, k: int = 10, now: datetime | None = None) -> Recollection:
        return self._query(Query.ask, text, k, now, DEPTH, TOKEN_BUDGET)

    def correct(self, said: str, question: str = "") -> Feedback:
        """A reply to the latest answer, or the latest to that question: "no, it is on the desk"."""
        feedback, stated = self.learning.reply(said, question and query_text(question, 1))
        self.add([stated] if stated else [], "corrections")
        return feedback

    def draw(self, text: str, k: int = 5, now: datetime | None = None) -> "Image":
        """The evidence for a text, with the facts, things and places that it is linked to."""
        from agentos_memory.recall.drawing import draw

        answer, evidence = self.ask(text, k, now).answer, self.search(text, k, now).evidence
        least, wanted = max((each.score for each in evidence), default=0) / 2, terms(text).keys()
        evidence = tuple(e for e in evidence if e.score >= least or wanted & terms(e.text).keys())
        with self._store.reading():
            about = {node for _, node, _ in named_in(text, self.graph)}
            return draw(self.graph, f"{text}\n{answer}", evidence, about)

    def image(self, evidence: Evidence) -> bytes | None:
        """As a JPEG."""
        with self._store.reading():
            jpeg: bytes | None = self._store.one(
                "SELECT jpeg FROM images JOIN nodes ON id = node WHERE node = ? "
                "AND json_extract(info, '$.id') = ?",
                evidence.node,
                evidence.id,
            )
        return jpeg

    def forget(
        self,
        person: str = "",
        start: datetime | None = None,
        end: datetime | None = None,
        *,
        dry_run: bool = False,
    ) -> Forgotten:
        """A person, or the period from `start` up to `end`. Either end may be left open."""
        if bool(person) == bool(start or end):
            raise InputError("give either a person or a period to forget")
        first, last = start.timestamp() if start else -1e18, end.timestamp() if end else 1e18
        if first >= last:
            raise InputError("the period to forget ends before it starts")
        with self._store.writing():
            drop_rebuilt(self._store)
            forgetting = Forgetting(self.graph)
            for name in self.learning.policy().writing.alike(person) if person else ():
                forgetting.person(name)
            if not person:
                forgetting.period(first, last)
            forgotten = forgetting.carry_out()
            if dry_run:
                self._store.run("ROLLBACK")
                return forgotten
            Rebuilding(self._store, self.learning.policy().writing).whole()
        self._store.scrub()
        return forgotten

    def export(
        self, *, graph: bool = False, pictures: Path | None = None
    ) -> Generator[export.Line, None, None]:
        with self._store.reading():
            yield from export.whole(self.graph) if graph else export.records(self.graph, pictures)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> "LifelongMemory":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _query(
        self,
        run: Callable[[Query, int], Recollection],
        text: str,
        k: int,
        now: datetime | None,
        depth: int,
        tokens: int,
    ) -> Recollection:
        text = query_text(text, k)
        if not 0 <= depth <= _MOST_DEPTH:
            raise InputError(f"depth: must be from 0 to {_MOST_DEPTH}, not {depth}")
        with self._store.reading():
            now = now or present(text, self._store)
            now, forgettings = now if now.tzinfo else local(now), self._store.mark(FORGETTINGS)
            query = self.learning.query(text, now, k, depth)
            found = run(query, tokens)
            occasion = self.learning.occasion(now).model_dump_json() if found.status else ""
        query.trace.keep(self._store, text, forgettings, occasion)
        return found
