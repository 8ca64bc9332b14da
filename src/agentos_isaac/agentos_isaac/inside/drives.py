"""What moves a copy's robot in Isaac Sim 6.0. This has not been run."""

from typing import Any

import torch
from isaacsim.core.experimental.prims import Articulation
from isaacsim.robot.policy.examples.robots import Go2FlatTerrainPolicy

from agentos_isaac import wire

# The policy reads the joints in the articulation's order, and was trained on this one.
_TRAINED_ON = [
    f"{leg}_{part}_joint" for part in ("hip", "thigh", "calf") for leg in ("FL", "FR", "RL", "RR")
]
_FASTEST_SETTLING = 3.0
"""Radians a second at which the legs go from their last step into their stance."""


class Wheels:
    def __init__(self, prim: Any) -> None:
        self._prim, self._robot = prim, Articulation(str(prim.GetPath()))

    def step(self, seconds: float) -> None:
        self._robot.set_dof_velocity_targets(_targets(self._prim, self._robot))


class Legs:
    """NVIDIA's policy walks. It cannot sit or lean, so a robot that stands holds its joints."""

    def __init__(self, prim: Any) -> None:
        self._prim, self._policy = prim, Go2FlatTerrainPolicy(prim_path=str(prim.GetPath()))
        self._gains: dict[bool, list[Any]] = {}
        self._walking: bool | None = None
        self._held: Any = None

    def step(self, seconds: float) -> None:
        robot, walk = self._policy.robot, list(self._prim.GetAttribute(wire.WALK).Get())
        if not self._gains:
            self._initialise()
        if self._walking != bool(walk):
            self._walking, self._held = bool(walk), robot.get_dof_positions().numpy()[0].copy()
            robot.set_dof_gains(*self._gains[self._walking])
        if walk:
            self._policy.forward(seconds, torch.tensor(walk))
            return
        most = _FASTEST_SETTLING * seconds
        self._held += (_targets(self._prim, robot) - self._held).clip(-most, most)
        robot.set_dof_position_targets(self._held)

    def _initialise(self) -> None:
        robot = self._policy.robot
        if list(robot.dof_names) != _TRAINED_ON:
            raise ValueError(f"the Go2's policy cannot walk the joints {robot.dof_names}")
        stance, efforts = (
            each.numpy().copy() for each in (robot.get_dof_positions(), robot.get_dof_max_efforts())
        )
        self._gains[False] = [each.numpy().copy() for each in robot.get_dof_gains()]
        self._policy.initialize(set_articulation_props=False)
        self._gains[True] = [each.numpy().copy() for each in robot.get_dof_gains()]
        # It has put the joints where its training began, and given them its own limits.
        robot.set_dof_positions(stance)
        robot.set_dof_max_efforts(efforts)


def drive_of(prim: Any) -> Legs | Wheels:
    """Made while the simulation is stopped."""
    return Legs(prim) if prim.GetAttribute(wire.LEGGED).Get() else Wheels(prim)


def _targets(prim: Any, robot: Any) -> list[float]:
    names, targets = (prim.GetAttribute(each).Get() for each in (wire.JOINTS, wire.TARGETS))
    wanted = dict(zip(names, targets, strict=True))
    return [wanted.get(name, 0.0) for name in robot.dof_names]
