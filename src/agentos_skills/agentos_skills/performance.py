"""One step's own context: its attempts, what it found, and its recovery within a budget."""

from dataclasses import dataclass, replace

from agentos_core.binding import bind
from agentos_core.changes import robot_moved, surprises
from agentos_core.conditions import first_unmet
from agentos_core.goal import ROBOT, SIGNATURES, Goal
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Finding, Gate, Memory, Summary, Trail, Verifier
from agentos_core.robot import Command, Drive, Follow, OnProgress, Operate, Progress, Report
from agentos_core.scene import Scene, Site
from agentos_core.skill import MOST_RETRIES, RETRIES, Call, InfeasibleError, Motion
from agentos_core.task import Attempt, Cancellation
from agentos_core.verdict import Verdict
from agentos_skills.catalogue import MOVE, skills
from agentos_verifier.monitors import MotionMonitor

ATTEMPTS = 1 + MOST_RETRIES


@dataclass(frozen=True)
class Rig:
    site: Site
    robot: Drive
    gate: Gate
    memory: Memory
    verifier: Verifier
    unattended: bool = True
    """Whether, in simulation, recovery may add motion that no person has approved."""


class Performance:
    def __init__(self, rig: Rig, lease: str, on_progress: OnProgress) -> None:
        self._rig, self._lease, self._on_progress = rig, lease, on_progress
        self._scene = Scene(rig.site, rig.memory.snapshot())
        self._simulated = False
        self._found: dict[str, str] = {}
        self._tried: list[str] = []
        self._attempts: list[Attempt] = []
        self._trails: list[Trail] = []
        self._verdicts: list[Verdict] = []
        self._as_proved = True

    def run(self, step: Step, motion: Motion) -> Summary:
        try:
            report = self._persist(step, bind(step, skills(), self._scene), motion)
        except InfeasibleError as error:
            self._attempts.append(Attempt(step, False))
            report = Report("failed", str(error))
        return Summary(
            report.status,
            report.message,
            tuple(self._found.values()),
            tuple(self._tried),
            tuple(self._attempts),
            tuple(self._trails),
            tuple(self._verdicts),
            report.status == "ok" and self._as_proved,
        )

    def _persist(self, step: Step, call: Call, motion: Motion) -> Report:
        self._as_proved = not call.skill.unpredictable
        start = self._scene
        report = self._attempt(step, call, motion)
        on_the_spot = call.options.get(RETRIES, MOST_RETRIES - 1)
        for retries in range(MOST_RETRIES):
            # The motion was proved from where the step began, in the scene as it was believed.
            changed = self._found or robot_moved(start, self._scene)
            if report.status != "failed" or changed or first_unmet(call.needs, self._scene):
                break
            cause = report.message
            verdict = self._another_approach(step, call, motion) if retries == on_the_spot else None
            if not verdict and retries == call.options.get(RETRIES):
                break  # the planner makes the fresh approach, and has it approved
            if verdict:
                self._tried.append("re-approached")
                self._as_proved, move = False, verdict.plan.steps[0]
                report = self._attempt(move, bind(move, skills(), self._scene), verdict.motions[0])
                if report.status != "ok" or self._found:
                    return replace(report, status="failed") if report.status == "ok" else report
                motion = verdict.motions[1]
            self._tried.append(f"retried after: {cause}")
            report = self._attempt(step, call, motion)
        return report

    def _attempt(self, step: Step, call: Call, motion: Motion) -> Report:
        """A skill's word is taken only for failure, never for success."""
        before = self._scene
        report = call.skill.run(call, motion, self._act)
        finding = self._look(call, before)
        if report.status == "ok" and finding.unconfirmed:
            self._tried.append("looked again")
            self._act(Operate("look"))
            finding = self._look(call, before)
        doubt = finding.problem or call.skill.unachieved(call, motion, before, self._scene)
        if report.status == "ok" and doubt:
            report = Report("failed", doubt)
        self._found |= surprises(before, self._scene, call.effects if report.status == "ok" else ())
        self._attempts.append(Attempt(step, report.status == "ok"))
        return report

    def _look(self, call: Call, before: Scene) -> Finding:
        finding = self._rig.verifier.verify(call.effects, before.belief.time)
        self._scene, self._simulated = Scene(self._rig.site, finding.belief), finding.simulated
        return finding

    def _another_approach(self, step: Step, call: Call, motion: Motion) -> Verdict | None:
        """A new stand for a step that is done on the spot, proved by the gate."""
        targets = [c.args[1] for c in call.needs if c.predicate == "at" and c.args[0] == ROBOT]
        on_the_spot = targets and not motion.walks and not call.delegated
        if not (on_the_spot and self._rig.unattended and self._simulated):
            return None
        move = replace(MOVE.call(self._scene, target=targets[0]), options=MOVE.cautious)
        goal = Goal.of(effect for effect in call.effects if effect.predicate in SIGNATURES)
        self._verdicts += self._rig.gate.check((Plan((move.step, step)),), goal)
        latest = self._verdicts[-1]
        return self._rig.gate.redeem(latest.ticket) if latest.approved else None

    def _act(self, command: Command) -> Report:
        cancellation, problems = Cancellation(), []
        walk = command if isinstance(command, Follow) else None
        monitor = walk and MotionMonitor(walk, self._rig.site.profile)

        def watch(progress: Progress) -> None:
            if monitor and (problem := monitor.problem(progress)):
                problems.append(problem)
                cancellation.request()
            self._on_progress(progress)

        report = self._rig.robot.execute(self._lease, command, watch, cancellation)
        if walk:
            self._trails.append(Trail(report.trail, walk.floor, self._scene.held is not None))
        return Report("failed", problems[0]) if problems and report.status != "collided" else report
