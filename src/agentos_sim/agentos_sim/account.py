"""A simulator's account of what really happened."""

from collections.abc import Iterable

from agentos_core.scene import Scene
from agentos_core.task import GroundTruth, PathPoint, TrueThing
from agentos_core.thing import Thing
from agentos_physics.world import World

PATH_KEPT_S = 4 * 3600


def ground_truth(world: World, kept: Iterable[PathPoint], since: float) -> GroundTruth:
    scene = world.scene()
    path = [point for point in kept if since <= point.time < world.time]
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
