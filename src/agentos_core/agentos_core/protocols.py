"""The parts of an agent, as they see each other: objects in one process, clients over ROS."""

from dataclasses import dataclass
from typing import Protocol

from agentos_core.goal import Condition, Goal
from agentos_core.plan import Plan, Step
from agentos_core.robot import Observation, OnProgress, Report
from agentos_core.scene import Belief
from agentos_core.task import Activity, Cancellation, GroundTruth, OnEvent, Request, Result
from agentos_core.verdict import Verdict


class Memory(Protocol):
    def snapshot(self) -> Belief: ...

    def record(self, observation: Observation) -> Belief:
        """Take in an observation, and return the belief after it."""


class Gate(Protocol):
    def check(self, plan: Plan, goal: Goal) -> Verdict:
        """Judge a plan from the current belief."""

    def redeem(self, ticket: str) -> Verdict | None:
        """The approval behind a ticket, once, and only while the belief is unchanged."""


class Skills(Protocol):
    def arm(self, ticket: str) -> bool:
        """Get ready to run the plan behind a ticket. An empty ticket disarms, and halts."""

    def run(self, ticket: str, step: Step, on_progress: OnProgress) -> Report:
        """Run the armed plan's next step. Anything else is denied."""


@dataclass(frozen=True)
class Finding:
    """`problem` is empty if every condition was seen to hold."""

    problem: str
    time: float
    belief: Belief


class Verifier(Protocol):
    def verify(self, conditions: tuple[Condition, ...], since: float) -> Finding:
        """Look now, and judge by what the robot has seen since `since` on its own clock."""


class Tasks(Protocol):
    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result: ...

    def approve(self) -> bool:
        """Approve the plan that is waiting, if one is."""

    def activity(self) -> Activity: ...


class Simulator(Protocol):
    """For whoever runs a simulation. No part of the agent holds one."""

    def truth(self, since: float) -> GroundTruth: ...

    def film(self, path: str) -> None: ...
