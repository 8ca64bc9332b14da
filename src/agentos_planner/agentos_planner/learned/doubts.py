"""Assets that the latest tasks speak against. They are set aside at once, without a round."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.assets.of_skills import Composite
from agentos_planner.learned.composites import composite_in
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow
from agentos_planner.learned.trials import SHIPPED, Work, trials_in

_LATEST = 200  # all of them are read again after each task


def undoubted(know_how: KnowHow, errands: Sequence[Errand]) -> KnowHow:
    """Each comes back when a task bears it out again."""
    given = [(m.words, m.name) for each in errands for m in each.meanings if m.source != "habit"]
    last_given = dict(given)
    outdone = _outdone(errands[-_LATEST:]) if know_how.manners else set()
    return replace(
        know_how,
        nicknames=frozenset((*know_how.names.items(), *given)),
        names={w: name for w, name in know_how.names.items() if last_given.get(w, name) == name},
        manners={work: manner for work, manner in know_how.manners.items() if work not in outdone},
        composites={n: c for n, c in know_how.composites.items() if not _let_down(n, c, errands)},
    )


def _outdone(errands: Sequence[Errand]) -> set[Work]:
    """Where the shipped manner has come to the rescue of another, and has not failed since."""
    works: set[Work] = set()
    for errand in errands:
        for work, trials in trials_in(errand.attempts).items():
            shipped = trials.manners.get(SHIPPED)
            first, worked = next(iter(trials.manners.items()))
            if shipped is False:
                works.discard(work)
            elif shipped and first != SHIPPED and not worked:
                works.add(work)
    return works


def _let_down(name: str, composite: Composite, errands: Sequence[Errand]) -> bool:
    last = max((n for n, errand in enumerate(errands) if errand.composite == name), default=None)
    if last is None or errands[last].outcome == "cancelled":
        return False
    return all(composite_in(errand) != composite for errand in errands[last:])
