"""What the robot can see and touch from where it stands."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike

from agentos_core.geometry import Mask, Pose, rectangle
from agentos_core.scene import Scene
from agentos_core.thing import Thing

# A door is shrunk by this much, so that it does not hide its own face.
_SKIN = 2e-4
TRUSTED_SHARE_OF_RANGE = 0.8
"""Near the edge of the sensors' range, not seeing a thing proves little."""


def unobstructed(scene: Scene, starts: ArrayLike, ends: ArrayLike, *also: Mask) -> Mask:
    """For each line, whether no wall, shut door or cell of the extra masks is in its way."""
    clear = scene.floor.lines_clear(starts, ends, scene.floor.walls, *also)
    if scene.shut_doors and clear.any():
        doors = _panels(tuple((door.pose, *door.size.xy) for door in scene.shut_doors))
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=-2))
        clear = clear & ~shapely.intersects(doors, lines)
    return clear


@lru_cache(maxsize=16)
def _panels(doors: tuple[tuple[Pose, float, float], ...]) -> shapely.Geometry:
    panels = shapely.union_all([rectangle(pose, x - _SKIN, y - _SKIN) for pose, x, y in doors])
    shapely.prepare(panels)
    return panels


def in_view(scene: Scene, things: Sequence[Thing], within: float) -> list[Thing]:
    """The things whose nearest edge is in range, with a clear line to that edge or the middle."""
    spot = scene.belief.pose.xy
    eye = shapely.Point(spot)
    footprints = np.array([thing.footprint for thing in things], dtype=object)
    near = np.flatnonzero(shapely.distance(footprints, eye) <= within)
    if not len(near):
        return []
    edges = shapely.get_coordinates(shapely.shortest_line(footprints[near], eye))[::2]
    middles = [things[index].aim(spot) for index in near.tolist()]
    seen = unobstructed(scene, spot, np.stack([edges, middles])).any(axis=0)
    return [things[index] for index in near[seen]]


def out_of_sight(scene: Scene, thing: Thing) -> str | None:
    within = scene.site.profile.sensor_range
    if thing.is_on(scene.belief.floor) and in_view(scene, [thing], within):
        return None
    return f"{thing.name} cannot be seen from where the robot stands"


def out_of_reach(scene: Scene, thing: Thing) -> str | None:
    """Why a thing cannot be handled at its position, or None if it can."""
    reach, spot = scene.site.profile.hands.reach, scene.belief.pose.xy
    anchor = scene.anchor(thing)
    if not anchor.is_on(scene.belief.floor):
        return f"{thing.name} is out of reach, on the floor '{anchor.floor}'"
    gap = scene.body.distance(anchor.footprint)
    if gap > reach:
        return (
            f"{thing.name} is out of reach: {gap:.2f} m from the body, "
            f"and {_handler(scene)} reaches {reach:g} m"
        )
    # A door or a button may lie on the very edge of a keepout zone.
    forbidden = [scene.floor.keepout] if thing.kind == "item" else []
    if not unobstructed(scene, spot, anchor.aim(spot), *forbidden):
        return f"{thing.name} is out of reach, behind a wall, a shut door or a keepout zone"
    return too_high(scene, thing.name, thing.bottom)


def too_high(scene: Scene, what: str, height: float) -> str | None:
    highest = scene.site.profile.hands.height
    if height > highest + 0.005:
        return f"{what} is too high: {height:.2f} m up, and {_handler(scene)} reaches {highest:g} m"
    return None


def too_heavy(scene: Scene, item: Thing) -> str | None:
    profile = scene.site.profile
    if item.mass and item.mass > profile.hands.payload:
        limit = "the arm lifts" if profile.arm else f"{profile.name} can be loaded with"
        return (
            f"{item.name} is too heavy: its weight is {item.mass:g} kg, "
            f"and {limit} {profile.hands.payload:g} kg"
        )
    return None


def _handler(scene: Scene) -> str:
    return "the arm" if scene.site.profile.arm else "a person"
