"""The parts of an agent, as they see each other: objects in one process, clients over ROS."""

from dataclasses import dataclass
from typing import Protocol

from agentos_core.geometry import Pose
from agentos_core.goal import Condition, Fact, Goal
from agentos_core.news import News
from agentos_core.plan import Plan, Step
from agentos_core.recall import Counts, Recollection, Records
from agentos_core.robot import Observation, OnProgress, Status
from agentos_core.scene import Belief
from agentos_core.task import Activity, Attempt, Cancellation, GroundTruth, OnEvent, Request, Result
from agentos_core.thing import Thing
from agentos_core.verdict import Verdict


class Memory(Protocol):
    def snapshot(self) -> Belief: ...

    def record(self, observation: Observation) -> Belief:
        """Take in an observation, and return the belief after it."""

    def adopt(self, things: tuple[Thing, ...]) -> Belief:
        """Take another robot's word for the things that this one has not seen."""

    def name_places(self, names: tuple[Fact, ...]) -> Belief:
        """These namings in place of those it has. On return they are stored."""


class Recall(Protocol):
    """The lifelong memory of a robot."""

    def add(self, records: Records) -> Counts:
        """On return they are stored, and what they say of the scene's things is believed."""

    def search(self, text: str, k: int = 10) -> Recollection: ...

    def ask(self, text: str, k: int = 10) -> Recollection: ...

    def doubt(self, names: tuple[str, ...]) -> bool:
        """Stop relying on what is only remembered of these, if it is stale. True if any was."""


class Gate(Protocol):
    def check(self, plans: tuple[Plan, ...], goal: Goal) -> tuple[Verdict, ...]:
        """Judge candidates from the current belief, up to the first that is approved."""

    def redeem(self, ticket: str) -> Verdict | None:
        """The approval behind a ticket, once, and only while what it relies on is unchanged."""


@dataclass(frozen=True)
class Trail:
    poses: tuple[Pose, ...]
    floor: str
    carrying: bool


@dataclass(frozen=True)
class Summary:
    """A skill's account of one step: achieved or why not, what it found, and what it tried."""

    status: Status
    message: str = ""
    found: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    trails: tuple[Trail, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    """The gate's, on any motion that recovery added."""
    as_proved: bool = False
    """Whether the step ended as its proof did. If not, the rest of the plan needs a new one."""


class Skills(Protocol):
    def arm(self, ticket: str) -> bool:
        """Get ready to run the plan behind a ticket. An empty ticket disarms, and halts."""

    def run(self, ticket: str, step: Step, on_progress: OnProgress) -> Summary:
        """Run the armed plan's next step. Anything else is denied."""


@dataclass(frozen=True)
class Finding:
    """`problem` is empty if every condition was seen to hold."""

    problem: str
    belief: Belief
    simulated: bool = False
    unconfirmed: bool = False
    """Nothing speaks against the conditions, but they have not been seen: another look may do."""
    unready: str = ""


class Verifier(Protocol):
    def verify(self, conditions: tuple[Condition, ...], since: float) -> Finding:
        """Look now, and judge by what the robot has seen since `since` on its own clock."""


class Tasks(Protocol):
    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result: ...

    def approve(self, plan_id: str) -> bool:
        """Approve the plan that is waiting, if one is and `plan_id` is its own or empty."""

    def reject(self, plan_id: str) -> bool:
        """End the task whose plan is waiting, on the same terms."""

    def news(self, after: int) -> News:
        """The lines since the one with that number, as far as they are still kept."""

    def confirm(self, answer: str, question: str) -> bool:
        """Answer the robot's yes-or-no question, if one waits and `question` is it or empty."""

    def activity(self) -> Activity: ...


class Simulator(Protocol):
    """For whoever runs a simulation. No part of the agent holds one."""

    def truth(self, since: float) -> GroundTruth: ...

    def film(self, path: str) -> None: ...
