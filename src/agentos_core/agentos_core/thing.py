"""A thing in a scene, as believed, seen or simulated."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import shapely

from agentos_core.geometry import Pose, Vector, rectangle, wrap

Kind = Literal["item", "surface", "obstacle", "door", "button", "elevator", "person"]
DoorState = Literal["open", "closed", "locked"]

KINDS: tuple[str, ...] = get_args(Kind)
DEFAULT_SIZES: dict[Kind, Vector] = {
    "item": Vector(0.1, 0.1, 0.1),
    "surface": Vector(0.6, 0.4, 0.5),
    "obstacle": Vector(0.5, 0.5, 0.5),
    "door": Vector(0.1, 1.0, 2.0),
    "button": Vector(0.05, 0.05, 0.05),
    "elevator": Vector(1.6, 1.6, 2.2),
    "person": Vector(0.4, 0.4, 1.7),
}
DEFAULT_ITEM_MASS = 0.5
DEFAULT_FRICTION = 0.5
GRAVITY = 9.81
HAND_HEIGHT = 0.8
NEVER = -1.0


@dataclass(frozen=True)
class Thing:
    """`position` is the centre, or None if unknown. `at` names what holds or supports an item.

    Mass, friction and whether a door is locked cannot be seen: a sighting has them only if `felt`.
    """

    name: str
    kind: Kind
    size: Vector
    position: Vector | None = None
    yaw: float = 0.0
    floor: str = ""
    at: str = ""
    mass: float | None = None
    state: DoorState | None = None
    key: str = ""
    button: str = ""
    floors: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    seen_at: float = NEVER
    moving: bool = False
    friction: float = DEFAULT_FRICTION
    felt: bool = False
    guessed: bool = False
    """Its mass is only a guess, as for an obstacle that the robot came upon."""
    looks: tuple[str, ...] = ()
    """What anyone would see, such as "elderly woman" and "red jacket"."""
    status: str = ""
    """What it can be seen to be for now, such as "on" or "empty"."""

    @property
    def centre(self) -> Vector:
        if self.position is None:
            raise ValueError(f"the position of {self.name} is unknown")
        return self.position

    @property
    def pose(self) -> Pose:
        return Pose(*self.centre.xy, self.yaw)

    @property
    def bottom(self) -> float:
        return self.centre.z - self.size.z / 2

    @property
    def top(self) -> float:
        return self.centre.z + self.size.z / 2

    @property
    def radius(self) -> float:
        """The radius of the circle around the footprint."""
        return math.hypot(self.size.x, self.size.y) / 2

    @cached_property
    def footprint(self) -> shapely.Polygon:
        return rectangle(self.pose, self.size.x, self.size.y)

    @property
    def solid(self) -> bool:
        """Whether it has a body that the robot could run into."""
        return self.state != "open" and self.kind not in ("button", "elevator")

    @property
    def whereabouts_unknown(self) -> str:
        looked = "" if self.seen_at == NEVER else ": it is not where it was believed to be"
        return f"the whereabouts of {self.name} are unknown{looked}"

    def is_on(self, floor: str) -> bool:
        return self.position is not None and (floor == self.floor or floor in self.floors)

    @property
    def normal(self) -> tuple[float, float]:
        """The direction across the footprint's thin side, which is the way through a door."""
        across = self.yaw + (math.pi / 2 if self.size.x > self.size.y else 0.0)
        return math.cos(across), math.sin(across)

    def side(self, point: tuple[float, float]) -> float:
        """1 for a point that `normal` leads toward, and -1 for one behind."""
        x, y = self.normal
        return math.copysign(1, (point[0] - self.centre.x) * x + (point[1] - self.centre.y) * y)

    def aim(self, eye: tuple[float, float]) -> tuple[float, float]:
        """Where to look or reach: the centre, or for a door the middle of its nearer face."""
        if self.kind != "door":
            return self.centre.xy
        out = self.side(eye) * min(self.size.xy) / 2
        return self.centre.x + out * self.normal[0], self.centre.y + out * self.normal[1]

    def differs(self, other: "Thing | None", tolerance: float) -> bool:
        """Whether a plan made for `other` might not suit this; `tolerance` is in metres."""
        if other is None or self._facts != other._facts:
            return True
        if self.position is None or other.position is None:
            return self.position != other.position
        swing = abs(wrap(self.yaw - other.yaw)) * self.radius
        return math.dist(self.position, other.position) + swing > tolerance

    @property
    def _facts(self) -> tuple[object, ...]:
        return self.kind, self.size, self.floor, self.at, self.mass, self.friction, self.state
