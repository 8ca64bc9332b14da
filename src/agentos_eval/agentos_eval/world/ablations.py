"""Parts of the default agent with their work taken out, to measure what that work is worth."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.goal import Condition, Goal
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Finding, Gate, Memory
from agentos_core.recall import Counts, Recollection, Records
from agentos_core.robot import Report
from agentos_core.scene import Scene, Site
from agentos_core.settings import Settings
from agentos_core.skill import Call, Motion
from agentos_core.verdict import LayerResult, Verdict
from agentos_memory.lifelong import LifelongMemory
from agentos_simgate.gate import Judge, SimGate
from agentos_simgate.layers import Rejection, check_route
from agentos_skills.performance import Performance
from agentos_skills.runner import SkillRunner
from agentos_verifier.verifier import ObservingVerifier


class TrustingVerifier(ObservingVerifier):
    """The robot still looks, and believes what it sees. No condition is ever held against it."""

    def verify(self, conditions: tuple[Condition, ...], since: float) -> Finding:
        return super().verify((), since)


class _OneAttempt(Performance):
    def _persist(self, step: Step, call: Call, motion: Motion) -> Report:
        self._as_proved = not call.skill.unpredictable
        return self._attempt(step, call, motion)


class OneAttemptRunner(SkillRunner):
    performance = _OneAttempt


class NoRecall:
    """A lifelong memory that keeps nothing. The belief of the present task is untouched."""

    def __init__(self) -> None:
        self._empty = LifelongMemory(None)

    def add(self, records: Records) -> Counts:
        return self._empty.add([])

    def search(self, text: str, k: int = 10) -> Recollection:
        return self._empty.search(text, k)

    def ask(self, text: str, k: int = 10) -> Recollection:
        return self._empty.ask(text, k)

    def doubt(self, names: tuple[str, ...]) -> bool:
        return False

    def close(self) -> None:
        self._empty.close()


class _RoutesOnly(Judge):
    """A plan cannot run without its routes, so those are worked out. Nothing else is."""

    def __init__(self) -> None:
        """It needs no rollout workers."""

    def __call__(self, plans: Sequence[Plan], goal: Goal, scene: Scene) -> tuple[Verdict, ...]:
        verdicts: list[Verdict] = []
        for plan in plans:
            verdict = Verdict(True, plan, (LayerResult("route", True, 0.0),))
            try:
                motions = tuple(check_route(plan.steps, scene.with_facts()))
                return (*verdicts, replace(verdict, motions=motions))
            except Rejection as why:
                layers = (LayerResult("route", False, 0.0),)
                verdicts.append(Verdict(False, plan, layers, "route", why.step, str(why)))
        return tuple(verdicts)


def open_gate(site: Site, memory: Memory, settings: Settings) -> Gate:
    return SimGate(site, memory, _RoutesOnly())
