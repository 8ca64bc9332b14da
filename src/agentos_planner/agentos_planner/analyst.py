"""The failure analyst: why a plan stopped, which steps that touches, and what to do about it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from agentos_core.plan import Step
from agentos_core.scene import Scene
from agentos_core.skill import Call
from agentos_core.task import FailureReport, Fix

_BLIND_TRIES = 3
# More than a skill makes by itself, so that each step is repaired at least once.
_MOST_ATTEMPTS = 4


@dataclass(frozen=True)
class Setback:
    """Where a plan stopped: `done` of its steps had worked. `call` is the one that failed."""

    kind: Literal[
        "failed", "collided", "blocked", "declined", "changed", "loop", "unfinished", "unproved"
    ]
    detail: str
    steps: tuple[Step, ...]
    done: int
    call: Call | None = None
    approach: str = ""
    changed: tuple[str, ...] = ()
    attempts: int = 1

    @property
    def rest(self) -> tuple[Step, ...]:
        return self.steps[self.done :]


class Analyst:
    """A step that fails is repaired, and then banned; if that leaves no plan, help is asked."""

    def __init__(self) -> None:
        self.bans: dict[str, str] = {}
        self._failures: Counter[str] = Counter()

    def analyse(self, setback: Setback, plan: int, before: Scene, now: Scene) -> FailureReport:
        cause = _root_cause(setback, before, now)
        fix, suggestion = self._remedy(setback, cause)
        named = {*setback.changed, *(setback.call.names if setback.call else ())}
        affected = tuple(
            number
            for number, step in enumerate(setback.rest, setback.done + 1)
            if number == setback.done + 1 or named.intersection(step.args.values())
        )
        return FailureReport(cause, setback.detail, plan, affected, fix, suggestion)

    def _remedy(self, setback: Setback, cause: str) -> tuple[Fix, str]:
        if setback.kind == "unfinished":
            return "replan", "plan for the conditions that are missing"
        # What was found explains the failure, and the belief now allows for it.
        unexplained = setback.approach and not setback.changed
        if unexplained:
            self._failures[setback.approach] += setback.attempts
            if self._failures[setback.approach] >= _MOST_ATTEMPTS or cause in ("no_help", "loop"):
                self.bans[setback.approach] = f"{setback.approach} keeps failing: {setback.detail}"
                return "replan", f"find another way, without {setback.approach}"
        kept = f"keep the {setback.done} finished steps, and " if setback.done else ""
        mend = "try the rest again" if unexplained else "add what the rest now needs"
        return "repair", kept + mend


class BlindReplanner(Analyst):
    """The baseline: it plans afresh from the live state, until a step keeps failing."""

    def _remedy(self, setback: Setback, cause: str) -> tuple[Fix, str]:
        if setback.approach and not setback.changed:
            self._failures[setback.approach] += 1
            if self._failures[setback.approach] >= _BLIND_TRIES:
                return "ask_for_help", f"{setback.approach} keeps failing"
        return "replan", "plan again"


def _root_cause(setback: Setback, before: Scene, now: Scene) -> str:
    if setback.kind in ("loop", "unfinished", "collided"):
        return {"loop": "loop", "unfinished": "goal_unmet", "collided": "collision"}[setback.kind]
    named = setback.call.names if setback.call else []
    if setback.changed:
        name = min(setback.changed, key=lambda name: name not in named)
        was, thing = before.things.get(name), now.things[name]
        if thing.position is None:
            return "thing_missing"
        if thing.kind == "door":
            return "door_locked" if thing.state == "locked" else "door_changed"
        if was and (thing.mass, thing.friction) != (was.mass, was.friction):
            return "weight_misjudged"
        return "path_blocked" if setback.kind == "blocked" else "scene_changed"
    if setback.call is None:
        return "scene_changed"
    if setback.kind == "blocked":
        return "path_blocked"
    ignored = setback.call.delegated and "did not come" in setback.detail
    return "no_help" if ignored or setback.kind == "declined" else "skill_failed"
