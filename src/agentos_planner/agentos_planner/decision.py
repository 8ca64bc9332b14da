"""From a goal to one plan that the gate has approved, or to the reason why there is none."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from agentos_core.goal import Goal
from agentos_core.plan import Plan
from agentos_core.protocols import Gate
from agentos_core.skill import InfeasibleError
from agentos_core.task import Event, OnEvent
from agentos_core.verdict import Verdict


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.seconds[name] += perf_counter() - started


def first_approved(
    candidates: Iterator[Plan], goal: Goal, gate: Gate, tell: OnEvent, watch: Stopwatch
) -> Verdict:
    """Raises InfeasibleError with the likeliest candidate's cause if the gate rejects them all."""
    rejections: list[Verdict] = []
    while True:
        with watch.timing("plan_s"):
            plan = next(candidates, None)
        if plan is None:
            break
        steps = (f"{number}. {step}" for number, step in enumerate(plan.steps, 1))
        tell(Event("plan", "\n".join(steps) or "nothing to do"))
        with watch.timing("gate_s"):
            verdict = gate.check(plan, goal)
        for layer in verdict.layers:
            tell(Event("gate", str(layer), layer.passed))
            watch.seconds["physics_s"] += layer.seconds if layer.layer == "physics" else 0.0
        tell(Event("gate", str(verdict), verdict.approved))
        if verdict.approved:
            return verdict
        rejections.append(verdict)
        if verdict.layer == "limits":
            break  # No other order of steps makes the body stronger.
    first = rejections[0]
    raise InfeasibleError(f"{first.reason} ({first.layer} layer, step {first.step})")
