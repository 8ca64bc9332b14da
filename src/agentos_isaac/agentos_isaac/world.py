"""A world that Isaac Sim steps. MuJoCo only holds its state, so every rule is `World`'s own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import mujoco
import numpy as np

from agentos_core.errors import UnavailableError
from agentos_core.geometry import Floats, rotate
from agentos_core.scene import Scene
from agentos_isaac import wire
from agentos_isaac.bodies import ROBOT, Bodies
from agentos_isaac.prims import new_stage
from agentos_isaac.session import Copy, Patience, Played, Session
from agentos_isaac.stages import GROUND_PATH
from agentos_physics.chassis import Gait
from agentos_physics.contacts import Intent
from agentos_physics.gait import TICK, Twist
from agentos_physics.model import GROUND, TRUNK, Variation, yaw_quaternion
from agentos_physics.world import Extent, World

TICKS_A_CALL = 5
"""Each call costs Isaac Sim several frames besides those that it plays."""
_HALTING_TICKS = 12


class _Policy:
    """The gait is Isaac Sim's. It gets the velocity, and after a walk some time to halt."""

    def __init__(self) -> None:
        self._left = 0

    @property
    def stepping(self) -> bool:
        return self._left > 0

    def step(self, wanted: Twist | None, measured: Twist) -> Twist:
        self._left = _HALTING_TICKS if wanted else self._left - 1
        return wanted or Twist()


class IsaacWorld(World):
    teleports = False

    def __init__(
        self,
        scene: Scene,
        variation: Variation,
        extent: Extent | None = None,
        *,
        session: Session,
        patience: Patience,
    ) -> None:
        self._session, self._patience = session, patience
        self._unplayed: list[tuple[wire.Orders, Intent]] = []
        super().__init__(scene, variation, extent)

    @property
    def behind(self) -> bool:
        return bool(self._unplayed)

    @contextmanager
    def acting(self) -> Iterator[None]:
        with self._session.turn(self._patience):
            if self._copy.offset and not self._session.holds(self._copy, self._patience):
                self.rebuild()
            yield

    def gait(self) -> Gait:
        return _Policy() if self.profile.drive == "legs" else super().gait()

    def tick(self, targets: Sequence[float]) -> None:
        self._unplayed.append((self._orders(targets), self.intent))
        self.data.time += TICK
        if len(self._unplayed) < TICKS_A_CALL:
            self._coast(targets if isinstance(targets, Twist) else self.twist)
            return
        (orders, intents), self._unplayed = zip(*self._unplayed, strict=True), []
        self._take(self._session.play(self._copy, orders, self._patience), intents)

    def _build(self, scene: Scene, time: float) -> None:
        while self.behind:
            self.tick(self.resting)
            time = self.time
        super()._build(scene, time)
        model, stage = self.model, new_stage()
        self._paths = paths = Bodies(stage, self)
        paths.add_welds()
        self._geoms = {path: geom for geom, path in paths.geoms.items()}
        self._geoms[GROUND_PATH] = model.geom(GROUND).id
        self._free = {paths.bodies[body]: body for body in (TRUNK, *self._movable.values())}
        self._panels = {model.body_mocapid[body]: path for body, path in paths.bodies.items()}
        self._copy = Copy(
            stage, list(self._free), *scene.floor.grid.circle, self._drive(self.resting)
        )
        self._sent = [array.copy() for array in self._steered()]
        self._sent_drive: wire.Orders = {}

    def _steered(self) -> Sequence[Floats]:
        model, data = self.model, self.data
        return data.mocap_pos, model.eq_data, data.eq_active[:, None], model.geom_contype[:, None]

    def _drive(self, targets: Sequence[float]) -> wire.Orders:
        walking = isinstance(targets, Twist)
        return {
            f"{ROBOT}.{wire.WALK}": list(targets) if walking else [],
            f"{ROBOT}.{wire.TARGETS}": list(self.resting if walking else targets),
        }

    def _orders(self, targets: Sequence[float]) -> wire.Orders:
        """Whatever has been changed in the model since the last tick."""
        now, paths = self._steered(), self._paths
        panels, welds, switches, shapes = (
            np.flatnonzero((array != sent).any(axis=1)).tolist()
            for array, sent in zip(now, self._sent, strict=True)
        )
        self._sent = [array.copy() for array in now]
        drive = self._drive(targets)
        orders = {
            path: value for path, value in drive.items() if value != self._sent_drive.get(path)
        }
        self._sent_drive = drive
        for panel in panels:
            orders[f"{self._panels[panel]}.xformOp:translate"] = self.data.mocap_pos[panel].tolist()
        for weld in welds:
            pose = self.model.eq_data[weld].tolist()
            orders[f"{paths.welds[weld]}.physics:localPos0"] = pose[3:6]
            orders[f"{paths.welds[weld]}.physics:localRot0"] = pose[6:10]
        for weld in switches:
            orders[f"{paths.welds[weld]}.physics:jointEnabled"] = bool(self.data.eq_active[weld])
        for geom in shapes:
            tangible = bool(self.model.geom_contype[geom])
            orders[f"{paths.geoms[geom]}.physics:collisionEnabled"] = tangible
        return orders

    def _coast(self, twist: Twist) -> None:
        """Between two calls, the follower steers by where the robot should be by now."""
        pose, turned = self.pose, np.empty(4)
        self._qpos[:2] += rotate((twist.forward, twist.left), pose.yaw) * TICK
        mujoco.mju_mulQuat(turned, np.array(yaw_quaternion(twist.turn * TICK)), self._qpos[3:7])
        self._qpos[3:7] = turned

    def _take(self, played: Played, intents: Sequence[Intent]) -> None:
        for path, state in played.states.items():
            joint = self.data.joint(self.model.body_jntadr[self._free[path]])
            joint.qpos, joint.qvel = state[:7], state[7:]
        mujoco.mj_kinematics(self.model, self.data)
        if not any(played.contacts):
            raise UnavailableError("Isaac Sim reports no contacts, not even with the ground")
        for contacts, intent in zip(played.contacts, intents, strict=True):
            if strange := {path for pair in contacts for path in pair} - self._geoms.keys():
                raise UnavailableError(f"Isaac Sim reports a contact with {min(strange)}")
            self._note([(self._geoms[a], self._geoms[b]) for a, b in contacts], intent)
