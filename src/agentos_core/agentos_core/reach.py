"""What the robot can see and touch from where it stands."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from agentos_core.geometry import Mask
from agentos_core.scene import Scene
from agentos_core.thing import Thing


def unobstructed(scene: Scene, starts: ArrayLike, ends: ArrayLike, *also: Mask) -> Mask:
    """For each line, whether no wall, shut door or cell of the extra masks is in its way."""
    clear = scene.floor.lines_clear(starts, ends, scene.floor.walls, *also)
    # A door is shrunk a little, so that it does not hide its own face.
    doors = [t.footprint.buffer(-1e-4) for t in scene.solids if t.kind == "door"]
    if doors and clear.any():
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=-2))
        clear = clear & ~shapely.intersects(shapely.union_all(doors), lines)
    return clear


def in_view(scene: Scene, things: Sequence[Thing], within: float) -> list[Thing]:
    """The things whose nearest edge is in range, with a clear line to that edge or the centre."""
    eye = shapely.Point(scene.belief.pose.xy)
    footprints = np.array([thing.footprint for thing in things], dtype=object)
    near = np.flatnonzero(shapely.distance(footprints, eye) <= within)
    if not len(near):
        return []
    edges = shapely.get_coordinates(shapely.shortest_line(footprints[near], eye))[::2]
    centres = [things[index].centre.xy for index in near.tolist()]
    seen = unobstructed(scene, scene.belief.pose.xy, np.stack([edges, centres])).any(axis=0)
    return [things[index] for index in near[seen]]


def out_of_reach(scene: Scene, thing: Thing) -> str | None:
    """Why the arm cannot get to a thing at its position, or None if it can."""
    arm = scene.site.profile.arm
    if arm is None:
        return f"{scene.site.profile.name} has no arm"
    anchor = scene.anchor(thing)
    gap = scene.body.distance(anchor.footprint)
    if gap > arm.reach:
        return (
            f"{thing.name} is out of reach: {gap:.2f} m from the body, "
            f"and the arm reaches {arm.reach:g} m"
        )
    if not unobstructed(scene, scene.belief.pose.xy, anchor.centre.xy, scene.floor.keepout):
        return f"{thing.name} is out of reach, behind a wall, a shut door or a keepout zone"
    return too_high(scene, thing.name, thing.bottom)


def too_high(scene: Scene, what: str, height: float) -> str | None:
    arm = scene.site.profile.arm
    if arm and height > arm.height + 0.005:
        return f"{what} is too high: {height:.2f} m up, and the arm reaches {arm.height:g} m"
    return None


def too_heavy(scene: Scene, item: Thing) -> str | None:
    arm = scene.site.profile.arm
    if arm and item.mass and item.mass > arm.payload:
        return (
            f"{item.name} is too heavy: its weight is {item.mass:g} kg, "
            f"and the arm lifts {arm.payload:g} kg"
        )
    return None
