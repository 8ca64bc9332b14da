"""What a bag holds. No node listens on these topics, so playing a bag moves nothing."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from agentos_core.geometry import Vector
from agentos_core.goal import Condition
from agentos_core.recall import Record
from agentos_core.robot import Ask, Follow, Grasp, Observation, Operate, Release, Report
from agentos_core.scene import Belief
from agentos_core.task import Event, Request, Result
from agentos_core.thing import Thing

BAG_VERSION = 1
Value = TypeVar("Value")


@dataclass(frozen=True)
class Text:
    data: str


@dataclass(frozen=True)
class Verification:
    conditions: tuple[Condition, ...]
    since: float
    problem: str
    unconfirmed: bool


@dataclass(frozen=True)
class MemoryInput:
    unix_time: float
    added: tuple[Record, ...] = ()
    adopted: tuple[Thing, ...] = ()
    doubted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Collision:
    time: float
    part: str
    other: str


@dataclass(frozen=True)
class Outline:
    name: str
    corners: tuple[Vector, ...]
    floor: str
    aliases: tuple[str, ...]
    keepout: bool
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Setting:
    source: str
    floors: tuple[str, ...]
    rooms: tuple[Outline, ...]
    detector: bool
    profile: str
    contracts: str
    belief: Belief


@dataclass(frozen=True, eq=False)
class Topic(Generic[Value]):
    name: str
    message: str
    hint: Any


TOPICS: dict[str, Topic[Any]] = {}


def _topic(name: str, message: str, hint: type[Value]) -> Topic[Value]:
    package, _, kind = message.rpartition("/")
    topic = Topic[Value](f"/trace/{name}", f"{package or 'agentos_interfaces'}/msg/{kind}", hint)
    TOPICS[topic.name] = topic
    return topic


SITE = _topic("site", "Site", Setting)
MAP: Topic[dict[str, Any]] = _topic("map", "nav_msgs/OccupancyGrid", dict)
EPISODE = _topic("episode", "std_msgs/String", Text)
REQUEST = _topic("request", "Request", Request)
EVENT = _topic("event", "Event", Event)
RESULT = _topic("result", "TaskResult", Result)
CRASH = _topic("crash", "std_msgs/String", Text)
HANG = _topic("hang", "std_msgs/String", Text)
OBSERVATION = _topic("observation", "Observation", Observation)
COMMANDS: dict[type, Topic[Any]] = {
    kind: _topic(f"command/{kind.__name__.lower()}", kind.__name__, kind)
    for kind in (Follow, Grasp, Release, Operate, Ask)
}
REPORT = _topic("report", "Report", Report)
VERIFICATION = _topic("verification", "Verification", Verification)
MEMORY = _topic("memory", "MemoryInput", MemoryInput)
BELIEF = _topic("belief", "Belief", Belief)
TRUTH = _topic("truth", "Belief", Belief)
COLLISION = _topic("collision", "Collision", Collision)
