"""A simulator's account of what really happened."""

import time

import numpy as np

from agentos_core.scene import Scene
from agentos_core.task import GroundTruth, PathPoint, TrueThing
from agentos_core.thing import Thing
from agentos_physics.world import World

_KEPT_S = 4 * 3600
_POINT = np.dtype([("time", float), ("x", float), ("y", float), ("floor", int), ("wall", float)])


class Track:
    """Where the robot has been in its last four hours, in a ring of a few megabytes."""

    def __init__(self, period: float) -> None:
        self._ring, self._count = np.zeros(round(_KEPT_S / period), _POINT), 0
        self._floors: dict[str, int] = {}

    def add(self, world: World) -> None:
        floor = self._floors.setdefault(world.floor, len(self._floors))
        place = self._count % len(self._ring)
        self._ring[place] = world.time, *world.pose.xy, floor, time.monotonic()
        self._count += 1

    def between(self, since: float, until: float) -> list[PathPoint]:
        kept, floors = self._ring[: self._count], list(self._floors)
        points = np.sort(kept[(since <= kept["time"]) & (kept["time"] < until)], order="wall")
        return [PathPoint(at, x, y, floors[floor]) for at, x, y, floor, _ in points.tolist()]

    def time_at(self, wall: float, latest: float) -> float:
        """The world's time at a moment of `time.monotonic`."""
        kept = self._ring[: self._count]
        return float(kept["time"][kept["wall"] >= wall].min(initial=latest))


def ground_truth(world: World, track: Track, since: float) -> GroundTruth:
    scene = world.scene()
    path = track.between(since, world.time)
    path.append(PathPoint(world.time, *world.pose.xy, world.floor))
    return GroundTruth(
        tuple(_true_thing(thing, scene) for thing in scene.belief.things),
        tuple(PathPoint(p.time - since, p.x, p.y, p.floor) for p in path),
        sum(collision.time > since for collision in world.collisions),
    )


def _true_thing(thing: Thing, scene: Scene) -> TrueThing:
    room = scene.site.room_at(thing.centre.xy, thing.floor) if thing.position else None
    at = thing.at or (room.name if room else "")
    return TrueThing(
        thing.name, at, thing.position, thing.floor, thing.state or "", thing.yaw, thing.status
    )
