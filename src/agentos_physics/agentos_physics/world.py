"""A running MuJoCo world: it steps, notes contacts, and says where everything is."""

import logging
import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

import mujoco
import numpy as np
import shapely

from agentos_core.geometry import Pose, Vector, clamp, rotate, yaw_of
from agentos_core.goal import ROBOT
from agentos_core.scene import Scene
from agentos_core.thing import GRAVITY, Thing
from agentos_physics.chassis import Gait, chassis_of
from agentos_physics.contacts import Collision, ContactRules, Intent
from agentos_physics.gait import TICK, Twist
from agentos_physics.model import (
    GRIP,
    HAND,
    THING,
    TIMESTEP,
    TRUNK,
    Variation,
    build_model,
)
from agentos_physics.walls import wall_boxes

_STEPS_A_TICK = round(TICK / TIMESTEP)
DOOR_TRAVEL = 2.0
"""A door opens by rolling up this far."""
_FALLEN_SHARE_OF_HEIGHT = 0.48
_FALLEN_TILT = math.cos(0.9)
_RESTING_SPEED = 0.02
_FARTHEST_LEAN, _LEAN_A_TICK = 0.08, 0.004

# Left alone, MuJoCo prints its warnings on stdout and logs them in the working folder.
mujoco.set_mju_user_warning(logging.getLogger(__name__).debug)


@dataclass(frozen=True)
class Extent:
    """The part of a scene that a rollout needs: an area of each floor, and the things it moves."""

    areas: Mapping[str, shapely.Geometry]
    moved: Container[str]


class World:
    teleports = True
    """Whether a loose thing can be put elsewhere without rebuilding."""

    def __init__(
        self, scene: Scene, variation: Variation | None = None, extent: Extent | None = None
    ) -> None:
        self._variation, self._extent = variation or Variation(), extent
        self.site, self.profile = scene.site, scene.site.profile
        self.robot = chassis_of(self.profile)
        self.collisions: list[Collision] = []
        self.felt: set[str] = set()
        """The things whose weight, friction or lock the robot has felt."""
        self.allowed = ""
        """What the item in the arm may touch."""
        self.pushed = ""
        """What the body may touch."""
        self._diverged = False
        self._shifted: dict[str, Vector] = {}
        self._build(scene, 0.0)

    def change_floor(self, floor: str) -> None:
        scene = self.scene()
        carried = [replace(scene.held, floor=floor)] if scene.held else []
        belief = replace(scene.with_things(*carried).belief, floor=floor)
        self._build(Scene(self.site, belief), self.time)

    def rebuild(self, *changed: Thing) -> None:
        self._build(self.scene().with_things(*changed), self.time)

    def _build(self, scene: Scene, time: float) -> None:
        """Each floor is a model of its own."""
        self._scene, self.floor = scene, scene.belief.floor
        things = [thing for thing in scene.present if thing.solid or thing.kind == "door"]
        loose = {t.name for t in things if t.kind in ("item", "obstacle") and t.mass}
        walls = wall_boxes(scene.floor)
        if self._extent:
            area, moved = self._extent.areas[self.floor], self._extent.moved
            walls = [wall for wall in walls if area.intersects(wall.footprint)]
            things = [t for t in things if t.name in moved or area.intersects(t.footprint)]
            loose &= {t.name for t in things if t.name in moved or scene.in_hand(t)}
        self.model = build_model(scene, walls, things, loose, self._variation)
        self.data = mujoco.MjData(self.model)
        self.data.time = time
        self.holders = {thing.name: thing.at for thing in things if scene.in_hand(thing)}
        self.handled = ""
        """The item that the arm is moving or carrying."""

        self._rules = ContactRules(self.model)
        self._movable = {name: self.model.body(THING + name).id for name in sorted(loose)}
        self._guided = {
            thing.name: self.model.body(THING + thing.name).mocapid[0]
            for thing in things
            if thing.kind in ("door", "person")
        }
        self._qpos, self._qvel, self._ctrl = self.data.qpos, self.data.qvel, self.data.ctrl
        for door in things:
            if door.state == "open":
                self.guide(door.name, (*door.centre.xy, door.centre.z + DOOR_TRAVEL))

        self.crouch(scene.crouch)
        for joint, angle in zip(self.robot.joints, self.resting, strict=True):
            self.data.joint(joint.name).qpos = angle
        self._ctrl[:] = self.resting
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
        return Pose(x, y, yaw_of(w, qx, qy, qz))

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
        lowest = _FALLEN_SHARE_OF_HEIGHT * self.robot.ride_height
        return self._diverged or z < lowest or 1 - 2 * (qx * qx + qy * qy) < _FALLEN_TILT

    @property
    def intent(self) -> Intent:
        return Intent(self.handled, self.allowed, self.pushed)

    @property
    def behind(self) -> bool:
        """Whether some ticks have yet to be played, by a simulator that takes several at once."""
        return False

    def acting(self) -> AbstractContextManager[None]:
        """Around each command of a lasting world, whose simulator may be shared."""
        return nullcontext()

    def gait(self) -> Gait:
        return self.robot.gait(self.weight)

    def crouch(self, depth: float) -> None:
        """Set how far below its standing height the body rests."""
        self.crouched, self.resting = depth, self.robot.rest(self.weight, depth, 0.0)
        self._back = 0.0

    def balance(self, item: str, position: Sequence[float] | None) -> None:
        """For one tick, lean away from an item that the arm holds out at a position."""
        wanted, pose = 0.0, self.pose
        if position is not None:
            ahead = rotate((position[0] - pose.x, position[1] - pose.y), -pose.yaw)[0]
            load = self.model.body_mass[self._movable[item]]
            wanted = ahead * load / (load + self.model.body_subtreemass[TRUNK])
        self._back += clamp(clamp(wanted, _FARTHEST_LEAN) - self._back, _LEAN_A_TICK)
        self.resting = self.robot.rest(self.weight, self.crouched, self._back)

    def guide(self, name: str, position: Sequence[float]) -> None:
        """Put a door's panel or a person somewhere. Those far from a rollout have no body."""
        if name in self._guided:
            self.data.mocap_pos[self._guided[name]] = position

    def shift(self, name: str, position: Vector) -> None:
        """Move a person, or a thing on another floor. It is cheap until the scene is next read."""
        self._shifted[name] = position
        self.guide(name, position)

    def amend(self, change: Callable[[Scene], Scene]) -> None:
        """Change what MuJoCo does not hold: a lock, a posture, an event."""
        self._scene = change(self._scene)

    def tick(self, targets: Sequence[float]) -> None:
        self._ctrl[:] = targets
        began = self.data.time
        mujoco.mj_step(self.model, self.data, _STEPS_A_TICK)
        if self.data.time < began + TICK / 2:
            # MuJoCo has reset a simulation that blew up, and nothing after this can be trusted.
            self.data.time, self._diverged = began + TICK, True
        self._note(self.data.contact.geom.tolist(), self.intent)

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
        if not by_robot:
            # A weld to the world does not wake a sleeping body, but any velocity does.
            self._qvel[self.model.body_dofadr[self._movable[item]]] += 1e-9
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
        changed += [replace(self._scene.things[n], position=at) for n, at in self._shifted.items()]
        self._read_at, self._shifted = positions.copy(), {}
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
            yaw=yaw_of(*self.data.xquat[body].tolist()),
            at=holder or (self.surface_under(thing, centre) if thing.kind == "item" else ""),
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

    def _note(self, contacts: Iterable[Sequence[int]], intent: Intent) -> None:
        for part, touched in self._rules.collisions(contacts, intent, self.time):
            self.collisions.append(Collision(self.time, part, touched, self.pose.xy))
