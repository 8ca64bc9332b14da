"""A running MuJoCo world: it steps, notes contacts, and says where everything is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import mujoco
import numpy as np
import shapely

from agentos_core.geometry import Pose, Vector
from agentos_core.goal import ROBOT
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_physics.gait import GRAVITY, TICK, Twist, joint_targets
from agentos_physics.legs import read_quadruped
from agentos_physics.model import FOOT, GRIP, GROUND, HAND, THING, TIMESTEP, WALL, build_model
from agentos_physics.walls import wall_boxes

TRUNK = 1
_STEPS_A_TICK = round(TICK / TIMESTEP)
_FALLEN_HEIGHT = 0.15
_FALLEN_TILT = math.cos(0.9)
_RESTING_SPEED = 0.02
# Touching the same thing again within this time is the same collision.
_SAME_COLLISION_S = 0.5


@dataclass(frozen=True)
class Collision:
    time: float
    part: str
    other: str
    position: tuple[float, float]

    def __str__(self) -> str:
        x, y = self.position
        return f"{self.part} hit {self.other} at ({x:.2f}, {y:.2f})"


class World:
    """With `area`, walls and things outside it are left out: a rollout never comes near them."""

    def __init__(self, scene: Scene, area: shapely.Polygon | None = None) -> None:
        self._scene = scene
        self.profile = scene.site.profile
        self.robot = read_quadruped(self.profile.urdf)
        things = [thing for thing in scene.present if thing.solid]
        walls = wall_boxes(scene.floor)
        if area is not None:
            shapely.prepare(area)
            walls = [wall for wall in walls if area.intersects(wall.footprint)]
            things = [thing for thing in things if area.intersects(thing.footprint)]
        self.model = build_model(scene, walls, things)
        self.data = mujoco.MjData(self.model)
        self.collisions: list[Collision] = []
        self.holders = {thing.name: thing.at for thing in things if scene.in_hand(thing)}
        self.weighed: set[str] = set()
        """The items whose weight the arm has felt."""
        self.handled = ""
        """The item that the arm is moving or carrying."""
        self.allowed = ""
        """What that item may touch."""

        self._last_touch: dict[tuple[int, int], float] = {}
        self._ground = self.model.geom(GROUND).id
        self._is_robot = (self.model.body_rootid[self.model.geom_bodyid] == TRUNK).tolist()
        self._feet = {
            geom
            for geom, mine in enumerate(self._is_robot)
            if mine and self.model.geom(geom).name.startswith(FOOT)
        }
        bodies = {t.name: self.model.geom(THING + t.name).bodyid[0] for t in things}
        self._movable = {name: int(body) for name, body in bodies.items() if body}
        self._qpos, self._qvel, self._ctrl = self.data.qpos, self.data.qvel, self.data.ctrl

        self.standing = joint_targets(self.robot, 0.0, Twist(), 0.0, self.weight)
        for joint, angle in zip(self.robot.joints, self.standing, strict=True):
            self.data.joint(joint.name).qpos = angle
        self._ctrl[:] = self.standing
        mujoco.mj_forward(self.model, self.data)
        self._read_at = self.data.xpos.copy()
        for item, holder in self.holders.items():
            self.hold(item, holder)

    @property
    def time(self) -> float:
        return float(self.data.time)

    @property
    def pose(self) -> Pose:
        x, y, _, w, qx, qy, qz = self._qpos[:7].tolist()
        return Pose(x, y, _yaw(w, qx, qy, qz))

    @property
    def twist(self) -> Twist:
        vx, vy, _, _, _, turn = self._qvel[:6].tolist()
        yaw = self.pose.yaw
        cos, sin = math.cos(yaw), math.sin(yaw)
        return Twist(cos * vx + sin * vy, cos * vy - sin * vx, turn)

    @property
    def weight(self) -> float:
        """Newtons on the feet, with whatever is carried."""
        load = self.model.body_mass[self._movable[self.handled]] if self.handled else 0.0
        return float(self.model.body_subtreemass[TRUNK] + load) * GRAVITY

    @property
    def fallen(self) -> bool:
        z, _, qx, qy = self._qpos[2:6].tolist()
        return not (z > _FALLEN_HEIGHT and 1 - 2 * (qx * qx + qy * qy) > _FALLEN_TILT)

    def vary(self, friction: float, mass: float) -> None:
        """Scale the grip of the feet and the mass of the trunk."""
        self.model.geom_friction[list(self._feet), 0] *= friction
        self.model.body_mass[TRUNK] *= mass

    def tick(self, targets: Sequence[float]) -> None:
        self._ctrl[:] = targets
        mujoco.mj_step(self.model, self.data, _STEPS_A_TICK)
        for first, second in self.data.contact.geom.tolist():
            if first != self._ground or second not in self._feet:
                self._note_contact(first, second)

    def hold(self, item: str, holder: str) -> None:
        """Fix an item where it is, to the robot or to a person's hand; with no holder, let go."""
        grip, hand = (self.model.equality(prefix + item) for prefix in (GRIP, HAND))
        self.data.eq_active[[grip.id, hand.id]] = holder == ROBOT, holder not in ("", ROBOT)
        self.holders[item] = holder
        self.handled = item if holder == ROBOT else "" if self.handled == item else self.handled
        if holder:
            body = self.data.body(self._movable[item])
            self.steer(item, body.xpos, body.xquat)
        self.make_tangible(item, holder in ("", ROBOT))

    def make_tangible(self, item: str, tangible: bool) -> None:
        """A person's hands are not modelled, so an item passes freely into and out of them."""
        geom = self.model.geom(THING + item)
        geom.contype = geom.conaffinity = int(tangible)

    def steer(self, item: str, position: Sequence[float], quaternion: Sequence[float]) -> None:
        """Have the constraint that holds an item pull it to a pose in the world."""
        by_robot = self.holders[item] == ROBOT
        holder = self.data.body(TRUNK if by_robot else 0)
        inverse_position, inverse_turn = np.empty(3), np.empty(4)
        mujoco.mju_negPose(inverse_position, inverse_turn, holder.xpos, holder.xquat)
        weld = self.model.equality((GRIP if by_robot else HAND) + item).data
        weld[:3] = 0
        mujoco.mju_mulPose(
            weld[3:6],
            weld[6:10],
            inverse_position,
            inverse_turn,
            np.array(position, dtype=float),
            np.array(quaternion, dtype=float),
        )

    def scene(self) -> Scene:
        """The scene as it now physically is."""
        positions = self.data.xpos
        shifted = np.abs(positions - self._read_at).max(axis=1) > 1e-6
        changed = [
            self._measure(self._scene.things[name], body)
            for name, body in self._movable.items()
            if shifted[body] or name in self.holders
        ]
        self._read_at = positions.copy()
        moved = self._scene.with_things(*changed) if changed else self._scene
        self._scene = Scene(moved.site, replace(moved.belief, pose=self.pose))
        return self._scene

    def _measure(self, thing: Thing, body: int) -> Thing:
        centre = Vector(*self.data.xpos[body].tolist())
        dof = self.model.body_dofadr[body]
        speed = float(np.linalg.norm(self.data.qvel[dof : dof + 3]))
        holder = self.holders.get(thing.name, "")
        return replace(
            thing,
            position=centre,
            yaw=_yaw(*self.data.xquat[body].tolist()),
            at=holder or self.surface_under(thing, centre),
            moving=not holder and speed > _RESTING_SPEED,
        )

    def surface_under(self, thing: Thing, centre: Vector) -> str:
        for surface in self._scene.present:
            if (
                surface.kind == "surface"
                and 0 < centre.z - surface.top < max(thing.size) / 2 + 0.02
                and shapely.intersects_xy(surface.footprint, *centre.xy)
            ):
                return surface.name
        return ""

    def _note_contact(self, first: int, second: int) -> None:
        for mine, other in ((first, second), (second, first)):
            if self._is_robot[mine]:
                part = "the robot"
            elif self.handled and self._label(mine) == self.handled:
                part = f"the carried {self.handled}"
                if self._label(other) == self.allowed:
                    continue
            else:
                continue
            key = (self._is_robot[mine], other if self._label(other) != WALL else -1)
            if self.time - self._last_touch.get(key, -math.inf) > _SAME_COLLISION_S:
                self.collisions.append(Collision(self.time, part, self._label(other), self.pose.xy))
            self._last_touch[key] = self.time
            return

    def _label(self, geom: int) -> str:
        if self._is_robot[geom]:
            return "the robot"
        return str(self.model.geom(geom).name).removeprefix(THING) or WALL


def _yaw(w: float, x: float, y: float, z: float) -> float:
    return math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
