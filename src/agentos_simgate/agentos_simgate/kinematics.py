"""Whether the gait, at a speed and under a load, stays inside the URDF's joint limits."""

from functools import lru_cache

import numpy as np

from agentos_core.profile import Profile
from agentos_physics.gait import GRAVITY, PERIOD, TICK, Twist, joint_targets
from agentos_physics.legs import read_quadruped

# In a trot two feet carry the whole weight.
_FEET_DOWN = 2


@lru_cache(maxsize=256)
def joint_limit_exceeded(profile: Profile, speed: float, load: float) -> str | None:
    if load > profile.payload:
        return (
            f"the load's weight is {load:g} kg, and {profile.name} carries {profile.payload:g} kg"
        )
    robot = read_quadruped(profile.urdf)
    times = np.arange(0, PERIOD + TICK / 2, TICK)
    angles = np.array([joint_targets(robot, time, Twist(speed)) for time in times])
    rates = np.abs(np.diff(angles, axis=0)).max(axis=0) / TICK
    force = (robot.mass + (profile.arm.mass if profile.arm else 0) + load) * GRAVITY / _FEET_DOWN
    for index, joint in enumerate(robot.joints):
        leg, part = divmod(index, 3)
        poses = angles[:, 3 * leg + 1 : 3 * leg + 3]
        torque = force * max(abs(robot.legs[leg].levers(*pose)[part]) for pose in poses)
        least, most = angles[:, index].min(), angles[:, index].max()
        doing = f"at {speed:g} m/s with {load:g} kg, {joint.name} would"
        if least < joint.lower or most > joint.upper:
            return f"{doing} leave its range, {joint.lower:.2f} to {joint.upper:.2f} rad"
        if rates[index] > joint.velocity:
            return f"{doing} turn at {rates[index]:.1f} rad/s; its limit is {joint.velocity:g}"
        if torque > joint.effort:
            return f"{doing} need {torque:.1f} N·m; its limit is {joint.effort:g}"
    return None
