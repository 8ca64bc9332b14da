"""The skill runner: the only part that commands the robot, and only for approved steps."""

import threading
import uuid
from functools import partial

from agentos_core.plan import Step
from agentos_core.protocols import Gate, Memory
from agentos_core.robot import Drive, OnProgress, Report
from agentos_core.scene import Scene, Site
from agentos_core.skill import InfeasibleError, bind
from agentos_core.verdict import Verdict
from agentos_skills.catalogue import SKILLS


class SkillRunner:
    def __init__(self, site: Site, robot: Drive, gate: Gate, memory: Memory) -> None:
        self._site, self._robot, self._gate, self._memory = site, robot, gate, memory
        self._lock = threading.Lock()
        self._approved: Verdict | None = None
        self._next = 0
        self._running = False

    def arm(self, ticket: str) -> bool:
        approved = self._gate.redeem(ticket) if ticket else None
        if ticket and not approved:
            return False
        with self._lock:
            self._approved, self._next = approved, 0
            self._robot.grant("")
        return approved is not None

    def run(self, ticket: str, step: Step, on_progress: OnProgress) -> Report:
        lease = uuid.uuid4().hex
        with self._lock:
            approved = self._approved
            if approved is None or ticket != approved.ticket:
                return Report("denied", "no approved plan has that ticket")
            if self._running or approved.plan.steps[self._next : self._next + 1] != (step,):
                return Report("denied", f"{step} is not the approved plan's next step")
            motion = approved.motions[self._next]
            self._next += 1
            self._robot.grant(lease)
            self._running = True
        report = Report("failed")
        try:
            call = bind(step, SKILLS, Scene(self._site, self._memory.snapshot()))
            act = partial(self._robot.execute, lease, on_progress=on_progress)
            report = call.skill.run(call, motion, act)
        except InfeasibleError as error:
            report = Report("failed", str(error))
        finally:
            with self._lock:
                self._running = False
                # The rest of the plan was proved from a state that has not come about.
                if report.status != "ok" and self._approved is approved:
                    self._approved = None
                self._robot.grant("")
        return report
