"""The way that a person would walk to help the robot."""

from dataclasses import replace

import numpy as np
import shapely

from agentos_core.geometry import Floats
from agentos_core.goal import Condition
from agentos_core.reach import unobstructed
from agentos_core.robot import Release
from agentos_core.scene import Scene
from agentos_core.space import OPEN_COST, Space, clearance_among
from agentos_core.thing import Thing

_SHOULDER = 0.16
_AROUND_THINGS, _AROUND_THE_ROBOT = 0.06, 0.15
_FARTHEST_STAND = 1.6


def way_over(
    scene: Scene, person: Thing, goal: Condition, release: Release | None
) -> Floats | None:
    """A path to the robot, or to the goal's door or button. People pass any unlocked door."""
    if not person.is_on(scene.belief.floor):
        return None
    if goal.args[1:] == (person.name,):
        return np.array([person.centre.xy])
    if release and scene.held:
        # Nobody stands where the item is to be put down.
        placed = replace(scene.held, position=release.position, yaw=release.yaw, at="")
        scene = scene.with_things(placed)
    worked = goal.args[0] if goal.predicate in ("open", "closed", "pressed") else ""
    fixtures = [thing for thing in scene.present if thing.name == worked]
    work = fixtures[0].centre.xy if fixtures else scene.belief.pose.xy
    passable = (d for d in scene.shut_doors if d.state == "closed" and not d.button)
    scene = scene.without(person, *(door for door in passable if door.name != worked))

    profile, floor = scene.site.profile, scene.floor.unrestricted
    things = ((t.pose, *t.size.xy, _AROUND_THINGS) for t in scene.solids if not t.at)
    robot = scene.belief.pose, profile.length, profile.width, _AROUND_THE_ROBOT
    space = Space(floor.grid, clearance_among(floor, (robot, *things)), 0, 0, True).coarse
    cost = np.where(space.field < 2 * _SHOULDER, 3, 1) * OPEN_COST * (space.field > _SHOULDER)
    # Someone may be sitting among furniture, or leaning on a wall.
    block, centres = space.grid.window(person.centre.xy, 0.5)
    apart = shapely.distance(scene.body, shapely.points(centres)) > 2 * _SHOULDER
    cost[block][(cost[block] == 0) & (space.field[block] > 0) & apart] = 5 * OPEN_COST

    block, centres = space.grid.window(work, _FARTHEST_STAND)
    stands = centres[cost[block] > 0]
    for fixture in fixtures:
        stands = stands[
            shapely.distance(fixture.footprint, shapely.points(stands)) > person.radius + 0.05
        ]
    if len(stands):
        stands = stands[unobstructed(scene.without(*fixtures), stands, work)]
    detours = 5 * np.linalg.norm(stands - work, axis=1)
    path = space.cheapest_path(cost.astype(np.int16), person.centre.xy, stands, detours)
    return None if path is None else np.vstack([person.centre.xy, path[1:]])
