"""Putting the held item down, or handing it to a person."""

import numpy as np
import shapely

from agentos_core.conditions import EMPTY_HANDED
from agentos_core.geometry import rotate
from agentos_core.goal import ROBOT, ROOM, at
from agentos_core.reach import out_of_reach, too_high
from agentos_core.robot import Release, Report
from agentos_core.scene import Scene
from agentos_core.skill import HELD, Act, Call, InfeasibleError, Motion, Skill
from agentos_core.spots import handed
from agentos_core.thing import KINDS, Thing
from agentos_skills.destinations import spots_at
from agentos_skills.navigation.space import MARGIN

_SPOTS_TRIED = 40
_EASY_REACH = 0.45


class Place(Skill):
    name = "place"
    tool = "execute_skill"
    capability = "arm"
    parameters = {HELD: ("item",), "target": (ROOM, *KINDS)}
    needs = (at(HELD, ROBOT), at(ROBOT, "target"))
    effects = (at(HELD, "target"), EMPTY_HANDED)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        if call.names["target"] == call.names[HELD]:
            return "place's target is where the held item goes, not the item itself"
        target = scene.things.get(call.names["target"])
        if target and target.kind == "surface":
            return too_high(scene, f"the top of {target.name}", target.top)
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        item, where = scene.things[call.names[HELD]], call.names["target"]
        if scene.kinds[where] == "person":
            choices = [handed(item, scene.things[where], scene.belief.pose.xy)]
        else:
            choices = _nearest_spots(scene, item, where)
        for placed in choices:
            if not out_of_reach(scene, placed):
                release = Release(placed.centre, placed.yaw, where)
                return Motion(release=release), scene.with_things(placed)
        reason = out_of_reach(scene, choices[0]) if choices else "there is no free spot"
        raise InfeasibleError(f"cannot put {item.name} at {where}: {reason}")

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        assert motion.release
        return act(motion.release)


def _nearest_spots(scene: Scene, item: Thing, where: str) -> list[Thing]:
    """In front of the nose is best: the body tips least there."""
    pose, profile = scene.belief.pose, scene.site.profile
    spots = spots_at(scene, item, scene.site.rooms.get(where) or scene.things[where])
    nose = rotate((profile.length / 2, 0), pose.yaw) + pose.xy
    stretch = np.linalg.norm(spots.points - nose, axis=1)
    if spots.support:
        # Within an easy reach, farther from the edge is safer.
        edge = shapely.distance(
            scene.things[spots.support].footprint.exterior, shapely.points(spots.points)
        )
        stretch -= 2 * np.minimum(edge, item.radius + 0.06) * (stretch < _EASY_REACH)
    order = np.argsort(stretch, kind="stable")
    if not spots.support:
        distance = np.linalg.norm(spots.points[order] - pose.xy, axis=1)
        order = order[distance > profile.turn_radius + MARGIN + item.radius]
    return [spots.put(item, int(index)) for index in order[:_SPOTS_TRIED]]
