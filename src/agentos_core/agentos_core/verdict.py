"""What the gate says about a plan."""

from dataclasses import asdict, dataclass
from typing import Any

from agentos_core.geometry import Pose
from agentos_core.plan import Plan
from agentos_core.skill import Motion
from agentos_core.thing import Thing

GATE_DEADLINE_S = 60.0


@dataclass(frozen=True)
class LayerResult:
    layer: str
    passed: bool
    seconds: float

    def __str__(self) -> str:
        return f"{self.layer:<14}{self.seconds * 1000:7.1f} ms"


@dataclass(frozen=True)
class Moment:
    """Of a rollout. At the end of a step, `moved` has the things that the plan acts on."""

    time: float
    step: int
    pose: Pose
    floor: str
    moved: tuple[Thing, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """A rejection names the layer, the step (from 1; 0 for an empty plan) and the cause.

    An approval carries a ticket, good once, for this plan while what it relies on is unchanged.
    `plan` is the plan as judged, with any excess speed clamped; `notes` say where.
    """

    approved: bool
    plan: Plan
    layers: tuple[LayerResult, ...]
    layer: str = ""
    step: int = 0
    reason: str = ""
    ticket: str = ""
    motions: tuple[Motion, ...] = ()
    robot_s: float = 0.0
    worlds: int = 0
    notes: tuple[str, ...] = ()
    rollout: tuple[Moment, ...] = ()
    """What happened in the nominal world, or in the one where the plan failed."""

    def __str__(self) -> str:
        if self.approved:
            proof = (
                f"about {self.robot_s:.0f} s, with no unintended contact in {self.worlds} worlds"
            )
            return "; ".join((f"approved: {proof}", *self.notes))
        where = f" at step {self.step}, {self.plan.steps[self.step - 1]}" if self.step else ""
        return f"rejected by the {self.layer} layer{where}: {self.reason}"

    def as_json(self) -> dict[str, Any]:
        return {
            "approved": self.approved,
            "layer": self.layer or None,
            "step": self.step or None,
            "reason": self.reason or str(self),
            "layers": [asdict(layer) for layer in self.layers],
            "notes": list(self.notes),
            "plan": self.plan.as_json(),
        }
