"""Every service and action of the graph, with the core's types that travel through it.

A reply is the field `result` where the interface has one, and otherwise all of its fields.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from agentos_core.goal import Condition, Fact, Goal
from agentos_core.news import News
from agentos_core.nodes import (
    CLOUD_SYNC,
    GATE,
    MEMORY,
    PLANNER,
    RUNNER,
    SIMULATOR,
    THE_ROBOT,
    VERIFIER,
)
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Finding, Summary
from agentos_core.recall import Counts, Recollection, Record
from agentos_core.robot import Ask, Follow, Grasp, Observation, Operate, Progress, Release, Report
from agentos_core.scene import Belief
from agentos_core.stopping import Halt
from agentos_core.task import Activity, Event, GroundTruth, Result
from agentos_core.thing import Thing
from agentos_core.verdict import GATE_DEADLINE_S, Verdict
from agentos_ros.interfaces import action, srv

_FILM_DEADLINE_S = 600.0
_SLOW_S = 120.0  # the first query loads a model and the index
Reply = TypeVar("Reply")


@dataclass(frozen=True, eq=False)
class Endpoint(Generic[Reply]):
    """An action if it has `feedback`. An action ends with its server; a service has a deadline."""

    node: str
    name: str
    interface: Any
    reply: Any
    arguments: Mapping[str, Any] = field(default_factory=dict)
    feedback: Any = None
    deadline_s: float = 10.0


SNAPSHOT = Endpoint[Belief](MEMORY, "memory/snapshot", srv.GetBelief, Belief)
RECORD = Endpoint[Belief](
    MEMORY, "memory/record", srv.RecordObservation, Belief, {"observation": Observation}
)
ADOPT = Endpoint[Belief](
    MEMORY, "memory/adopt", srv.AdoptThings, Belief, {"things": tuple[Thing, ...]}
)
NAME_PLACES = Endpoint[Belief](
    MEMORY, "memory/name_places", srv.NamePlaces, Belief, {"names": tuple[Fact, ...]}
)
ADD = Endpoint[Counts](
    MEMORY, "memory/add", srv.AddRecords, Counts, {"records": tuple[Record, ...]}, None, _SLOW_S
)
SEARCH, ASK = (
    Endpoint[Recollection](
        MEMORY, name, srv.Recall, Recollection, {"text": str, "k": int}, None, _SLOW_S
    )
    for name in ("memory/search", "memory/ask")
)
DOUBT = Endpoint[bool](MEMORY, "memory/doubt", srv.DoubtThings, bool, {"names": tuple[str, ...]})
SYNC = Endpoint[bool](CLOUD_SYNC, "sync/now", srv.Confirm, bool, deadline_s=30.0)

CHECK = Endpoint[tuple[Verdict, ...]](
    GATE,
    "gate/check",
    srv.CheckPlan,
    tuple[Verdict, ...],
    {"plans": tuple[Plan, ...], "goal": Goal},
    deadline_s=GATE_DEADLINE_S + 10,
)
REDEEM = Endpoint[Verdict | None](
    GATE, "gate/redeem", srv.RedeemTicket, Verdict | None, {"ticket": str}
)

ARM = Endpoint[bool](RUNNER, "skills/arm", srv.Authorize, bool, {"token": str})

VERIFY = Endpoint[Finding](
    VERIFIER,
    "verifier/verify",
    srv.Verify,
    Finding,
    {"conditions": tuple[Condition, ...], "since": float},
)

OBSERVE = Endpoint[Observation](THE_ROBOT, "robot/observe", srv.Observe, Observation)
OUTLOOK = Endpoint[Belief](THE_ROBOT, "robot/outlook", srv.GetBelief, Belief)
SEE = Endpoint[None](
    THE_ROBOT, "robot/see", srv.RecordObservation, None, {"observation": Observation}
)
GRANT = Endpoint[None](THE_ROBOT, "robot/grant", srv.Authorize, None, {"token": str})
STOP = Endpoint[None](THE_ROBOT, "robot/stop", srv.Stop, None, {"halt": Halt}, deadline_s=2.0)
STOPPED = Endpoint[Halt | None](THE_ROBOT, "robot/stopped", srv.GetStop, Halt | None)
RESUME = Endpoint[bool](THE_ROBOT, "robot/resume", srv.Confirm, bool)
STAND = Endpoint[None](THE_ROBOT, "robot/stand", srv.Stand, None, {"up": bool}, deadline_s=30.0)
_ANSWER = {"answer": str, "question": str}
ANSWER = Endpoint[bool](THE_ROBOT, "robot/answer", srv.Answer, bool, _ANSWER)
COMMANDS = {
    command: Endpoint[Report](
        THE_ROBOT, name, interface, Report, {"lease": str, "command": command}, Progress
    )
    for command, name, interface in (
        (Follow, "robot/follow_route", action.FollowRoute),
        (Grasp, "robot/grasp", action.GraspItem),
        (Release, "robot/release", action.ReleaseItem),
        (Operate, "robot/operate", action.OperateThing),
        (Ask, "robot/ask", action.AskPerson),
    )
}

TRUTH = Endpoint[GroundTruth](
    SIMULATOR, "simulator/truth", srv.GetGroundTruth, GroundTruth, {"since": float}
)
FILM = Endpoint[None](
    SIMULATOR, "simulator/film", srv.SaveFilm, None, {"path": str}, deadline_s=_FILM_DEADLINE_S
)

EXECUTE = Endpoint[Result](
    PLANNER,
    "execute_task",
    action.ExecuteTask,
    Result,
    {
        "instruction": str,
        "goal": str,
        "answers": tuple[str, ...],
        "suggestions": tuple[Plan, ...],
        "known": tuple[Thing, ...],
    },
    Event,
)
APPROVE = Endpoint[bool](PLANNER, "approve", srv.Authorize, bool, {"token": str})
REJECT = Endpoint[bool](PLANNER, "reject", srv.Authorize, bool, {"token": str})
NEWS = Endpoint[News](PLANNER, "news", srv.GetNews, News, {"after": int})
CONFIRM = Endpoint[bool](PLANNER, "confirm", srv.Answer, bool, _ANSWER)
ACTIVITY = Endpoint[Activity](PLANNER, "activity", srv.GetActivity, Activity)


def skill_endpoint(skill: str) -> Endpoint[Summary]:
    arguments = {"ticket": str, "step": Step}
    return Endpoint(RUNNER, f"skills/{skill}", action.RunSkill, Summary, arguments, Progress)
