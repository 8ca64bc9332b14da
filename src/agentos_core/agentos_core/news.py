"""What a robot has lately been told and has done, for whoever watches it."""

from dataclasses import dataclass

from agentos_core.geometry import Pose
from agentos_core.verdict import Verdict


@dataclass(frozen=True)
class Line:
    """`phase` is an event's, or `request`, `verdict` or `result`. `run` names the task's folder."""

    number: int
    phase: str
    text: str
    ok: bool = True
    run: str = ""
    outcome: str = ""
    verdict: Verdict | None = None


@dataclass(frozen=True)
class News:
    """`source` changes when the planner restarts, and numbers its lines afresh."""

    source: str = ""
    lines: tuple[Line, ...] = ()
    pose: Pose | None = None
    """Where the robot is while it walks. The belief lags behind then."""
