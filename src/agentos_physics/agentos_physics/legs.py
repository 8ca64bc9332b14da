"""A quadruped's legs and joint limits, read from its URDF."""

import math
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

from agentos_core.errors import InputError

LEG_NAMES = ("FL", "FR", "RL", "RR")
_PARTS = ("hip", "thigh", "calf")


@dataclass(frozen=True)
class Joint:
    name: str
    lower: float
    upper: float
    effort: float
    velocity: float


@dataclass(frozen=True)
class Leg:
    """`offset` is how far the thigh sits outside the hip; it is negative on the right."""

    hip_x: float
    hip_y: float
    offset: float
    thigh: float
    calf: float

    def angles(self, x: float, y: float, z: float) -> tuple[float, float, float]:
        """Hip, thigh and knee angles that put the foot at a point in the body's frame."""
        x, y = x - self.hip_x, y - self.hip_y
        drop = math.sqrt(max(y * y + z * z - self.offset**2, 1e-9))
        hip = math.atan2(y, -z) - math.atan2(self.offset, drop)
        cosine = (x * x + drop * drop - self.thigh**2 - self.calf**2) / (2 * self.thigh * self.calf)
        knee = -math.acos(max(-1.0, min(1.0, cosine)))
        bend = math.atan2(self.calf * math.sin(knee), self.thigh + self.calf * math.cos(knee))
        return hip, math.atan2(-x, drop) - bend, knee

    def levers(self, thigh: float, knee: float) -> tuple[float, float, float]:
        """The torque on each joint for one newton that pushes the foot up."""
        at_knee = self.calf * math.sin(thigh + knee)
        return self.offset, at_knee + self.thigh * math.sin(thigh), at_knee


@dataclass(frozen=True)
class Quadruped:
    legs: tuple[Leg, ...]
    joints: tuple[Joint, ...]
    foot_radius: float
    mass: float


@cache
def read_quadruped(urdf: str) -> Quadruped:
    try:
        robot = ElementTree.parse(urdf).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{urdf}: not valid XML: {error}") from None

    def numbers(path: str, attribute: str) -> list[float]:
        element = robot.find(path)
        try:
            return [float(word) for word in element.attrib[attribute].split()]  # type: ignore[union-attr]
        except (AttributeError, KeyError, ValueError):
            raise InputError(f"{urdf}: {path} needs a numeric '{attribute}'") from None

    legs, joints = [], []
    for leg in LEG_NAMES:
        names = [f"{leg}_{part}_joint" for part in _PARTS]
        hip, thigh, calf = (numbers(f"joint[@name='{name}']/origin", "xyz") for name in names)
        foot = numbers(f"link[@name='{leg}_calf']/collision/geometry/sphere/../../origin", "xyz")
        legs.append(Leg(hip[0], hip[1], thigh[1], -calf[2], -foot[2]))
        for name in names:
            limit = f"joint[@name='{name}']/limit"
            fields = ("lower", "upper", "effort", "velocity")
            joints.append(Joint(name, *(numbers(limit, field)[0] for field in fields)))
    radius = numbers("link[@name='FL_calf']/collision/geometry/sphere", "radius")[0]
    mass = sum(float(element.attrib["value"]) for element in robot.iterfind("link/inertial/mass"))
    return Quadruped(tuple(legs), tuple(joints), radius, mass)
