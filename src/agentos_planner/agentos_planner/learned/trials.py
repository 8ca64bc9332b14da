"""What a task's attempts say about how to walk up to a thing, and how to recover there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agentos_core.plan import Step
from agentos_core.task import Attempt
from agentos_skills.catalogue import MOVE

Recovery = Literal["retry", "approach"]


class Work(NamedTuple):
    """A skill, and what it is done to."""

    tool: str
    target: str


class Manner(NamedTuple):
    """The options of a walk. 0 leaves one as it is shipped."""

    standoff: float = 0.0
    speed: float = 0.0


SHIPPED = Manner()
CAUTIOUS = Manner(**MOVE.cautious)
FAR = Manner(0.5, CAUTIOUS.speed)
"""Furniture keeps the body off, so for a thing on it the others may all end on one spot."""


@dataclass
class Trials:
    """Only the first attempt of each sort counts, since a repeat on the spot is no new evidence."""

    manners: dict[Manner, bool] = field(default_factory=dict)
    """In the order in which they were tried, each with whether the work then succeeded."""
    recoveries: dict[Recovery, bool] = field(default_factory=dict)
    failures: int = 0


def work_of(step: Step) -> Work:
    named = (value for key, value in step.args.items() if key == "target" or key.endswith("_id"))
    target = step.args.get("door_id") or next(named, "")
    return Work(str(step.args.get("skill", step.tool)), str(target))


def manner_of(walk: Step) -> Manner:
    return Manner(*(float(walk.args.get(option, 0)) for option in Manner._fields))


def is_walk(step: Step) -> bool:
    return step.tool == MOVE.tool


def trials_in(attempts: Sequence[Attempt]) -> dict[Work, Trials]:
    """For each walk, and for each work that was done where a walk to its target ended."""
    found: dict[Work, Trials] = defaultdict(Trials)
    manner, stands_at, just_arrived = SHIPPED, "", False
    failing: set[Work] = set()
    for attempt in attempts:
        step, work = attempt.step, work_of(attempt.step)
        if walk := is_walk(step):
            manner = manner_of(step)
            stands_at = work.target if attempt.ok else ""
        if walk or (stands_at and work.target == stands_at):
            trials = found[work]
            trials.failures += not attempt.ok
            if walk or just_arrived:
                trials.manners.setdefault(manner, attempt.ok)
            if work in failing and not walk:
                trials.recoveries.setdefault("approach" if just_arrived else "retry", attempt.ok)
            failing = failing - {work} if attempt.ok else failing | {work}
        just_arrived = walk
    return {work: trials for work, trials in found.items() if trials.manners}
