"""The planner's own way into the memory's file: it writes each task, and loads the assets."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from agentos_core.errors import AgentOSError
from agentos_core.goal import Goal
from agentos_core.language import Meaning, Reading
from agentos_core.plan import Step
from agentos_core.settings import Settings
from agentos_core.sites import memory_file
from agentos_core.task import Attempt, Result
from agentos_planner.learned.doubts import undoubted
from agentos_planner.learned.errand import MOST_ATTEMPTS, Errand
from agentos_planner.learned.know_how import KnowHow

if TYPE_CHECKING:
    from agentos_memory.graph.store import Store

_WAIT_FOR_THE_FILE_S = 0.2
_MOST_UNWRITTEN = 100


class Logbook:
    """Not thread-safe. It does nothing unless the robot remembers, and never holds up a task."""

    def __init__(self, settings: Settings) -> None:
        self.file: Path | None = None
        if settings.remember:
            scene = Path(settings.scene)
            self.file = memory_file(scene, settings.name, simulated=settings.simulated)
        self._loaded: tuple[int, int] | None = None
        self._assets = KnowHow()
        self._trusted: KnowHow | None = None
        self._errands: deque[Errand] = deque()
        self._unwritten: deque[Errand] = deque(maxlen=_MOST_UNWRITTEN)
        self._before: Errand | None = None
        """The latest order, whether or not its task has ended."""
        self._dialogue: list[tuple[str, str]] = []
        self._meanings: list[Meaning] = []

    def know_how(self) -> KnowHow:
        """As of now: another program may have promoted an asset, or rolled one back."""
        if self.file:
            with _forgiving():
                self._load()
        if not self._trusted:
            under_way = Errand(meanings=tuple(self._meanings))
            self._trusted = undoubted(self._assets, [*self._errands, under_way])
        return self._trusted

    def heard(self, reading: Reading) -> None:
        if not self.file:
            return
        how, before = reading.clarification, self._before or Errand()
        if reading.decision == "act":
            self._meanings += _corrections(before, reading.goal) if how.corrects else ()
            self._meanings += how.meanings
            self._dialogue += how.dialogue
            self._before = Errand(goal=str(reading.goal or ""), meanings=how.meanings)
            self._trusted = None
        elif how.corrects:
            trusted = self.know_how().names
            self._dispute([each.words for each in before.meanings if each.words in trusted])

    def did(
        self, said: str, result: Result, *, changed: bool, composite: str, rejected: int
    ) -> None:
        meanings, dialogue, self._meanings, self._dialogue = self._meanings, self._dialogue, [], []
        if not self.file:
            return
        attempts = [_without_words(attempt) for attempt in result.steps[:MOST_ATTEMPTS]]
        if result.outcome == "cancelled":
            # The last step may have been cut short, and an assumed name may be why.
            attempts = attempts[:-1]
            named = {each.words for each in meanings if each.source != "habit"}
            meanings += [
                Meaning(m.words, "", "correction") for m in meanings if m.words not in named
            ]
        errand = Errand(
            said=said.encode(errors="replace").decode(),
            dialogue=tuple(dialogue),
            meanings=tuple(meanings),
            goal="" if changed or len(result.steps) > MOST_ATTEMPTS else result.goal,
            outcome=result.outcome,
            attempts=tuple(attempts),
            setbacks=tuple((report.root_cause, report.fix) for report in result.failures),
            composite=composite,
            rejected=rejected,
        )
        self._add(errand)

    def _dispute(self, words: Sequence[str]) -> None:
        """No task may follow, so it is written now, unless the disputed one is still to be."""
        disputed = tuple(Meaning(each, "", "correction") for each in words)
        if self._meanings:
            self._meanings, self._trusted = [*self._meanings, *disputed], None
        elif disputed:
            self._add(Errand(meanings=disputed, outcome="refused"))

    def _add(self, errand: Errand) -> None:
        self._errands.append(errand)
        self._unwritten.append(errand)
        self._trusted = None
        with _forgiving():
            self._write()

    def _load(self) -> None:
        from agentos_memory.graph.store import CHANGES, FORGETTINGS
        from agentos_memory.learned.ledger import CASES_KEPT, Ledger

        with self._open() as store, store.reading():
            if (marks := (store.mark(CHANGES), store.mark(FORGETTINGS))) != self._loaded:
                # If what is there now cannot be read, what it replaces must not stay in use.
                self._assets, self._trusted, ledger = KnowHow.of(()), None, Ledger(store)
                written = [errand for *_, errand in ledger.cases("task", Errand)]
                if self._loaded and self._loaded[1] != marks[1]:  # they may hold what is forgotten
                    self._before = None
                    self._unwritten.clear()
                orders = (each for each in reversed(written) if each.said or each.goal)
                self._before = self._before or next(orders, None)
                self._errands = deque((*written, *self._unwritten), CASES_KEPT)
                self._assets, self._loaded = KnowHow.of(ledger.in_use()), marks

    def _write(self) -> None:
        from agentos_memory.learned.ledger import Ledger

        with self._open() as store, store.writing(durable=False):
            for errand in self._unwritten:
                Ledger(store).add_case("task", errand)
        self._unwritten.clear()

    def _open(self) -> "closing[Store]":
        from agentos_memory.graph.store import Store  # Slow to import, and a node may not need it.

        return closing(Store(self.file, _WAIT_FOR_THE_FILE_S))


@contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except AgentOSError as error:
        logging.getLogger(__name__).warning("%s", error)


def _corrections(before: Errand, goal: Goal | None) -> list[Meaning]:
    """As after "no, the red one": the words were misread if their name has left the goal."""
    was, wanted = (
        {arg for condition in (each.conditions if each else ()) for arg in condition.args}
        for each in (before.aim, goal)
    )
    was |= {each.name for each in before.meanings if each.name}
    gone, new = was - wanted, wanted - was
    meant = new.pop() if len(new) == len(gone) == 1 else ""
    return [Meaning(m.words, meant, "correction") for m in before.meanings if m.name in gone]


def _without_words(attempt: Attempt) -> Attempt:
    args = {key: "" if key == "message" else value for key, value in attempt.step.args.items()}
    return replace(attempt, step=Step(attempt.step.tool, args))
