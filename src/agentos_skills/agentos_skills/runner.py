"""The skill runner: the only part that commands the robot, and only for approved steps."""

import threading
import uuid

from agentos_core.plan import Step
from agentos_core.protocols import Summary
from agentos_core.robot import OnProgress
from agentos_core.verdict import Verdict
from agentos_skills.performance import Performance, Rig


class SkillRunner:
    performance = Performance

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._lock = threading.Lock()
        self._approved: Verdict | None = None
        self._next = 0
        self._running = False

    def arm(self, ticket: str) -> bool:
        approved = self._rig.gate.redeem(ticket) if ticket else None
        if ticket and not approved:
            return False
        with self._lock:
            self._approved, self._next = approved, 0
            self._rig.robot.grant("")
        return approved is not None

    def run(self, ticket: str, step: Step, on_progress: OnProgress) -> Summary:
        lease = uuid.uuid4().hex
        with self._lock:
            approved = self._approved
            if approved is None or ticket != approved.ticket:
                return Summary("denied", "no approved plan has that ticket")
            if self._running or approved.plan.steps[self._next : self._next + 1] != (step,):
                return Summary("denied", f"{step} is not the approved plan's next step")
            motion = approved.motions[self._next]
            self._next += 1
            self._rig.robot.grant(lease)
            self._running = True
        summary = Summary("failed")
        try:
            summary = self.performance(self._rig, lease, on_progress).run(step, motion)
        finally:
            with self._lock:
                self._running = False
                # The rest of the plan was proved from a state that has not come about.
                if not summary.as_proved and self._approved is approved:
                    self._approved = None
                self._rig.robot.grant("")
        return summary
