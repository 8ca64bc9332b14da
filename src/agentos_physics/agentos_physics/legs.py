"""A quadruped's legs and joint limits, read from its URDF."""

import math
from dataclasses import dataclass

from agentos_physics.urdf import Joint, Urdf

LEG_NAMES = ("FL", "FR", "RL", "RR")
_PARTS = ("hip", "thigh", "calf")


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


def read_quadruped(path: str) -> Quadruped:
    urdf = Urdf(path)
    legs, joints = [], []
    for leg in LEG_NAMES:
        names = [f"{leg}_{part}_joint" for part in _PARTS]
        hip, thigh, calf = map(urdf.origin, names)
        foot = urdf.numbers(
            f"link[@name='{leg}_calf']/collision/geometry/sphere/../../origin", "xyz"
        )
        legs.append(Leg(hip[0], hip[1], thigh[1], -calf[2], -foot[2]))
        joints += [urdf.joint(name) for name in names]
    return Quadruped(tuple(legs), tuple(joints), urdf.sphere_radius("FL_calf"), urdf.mass)
