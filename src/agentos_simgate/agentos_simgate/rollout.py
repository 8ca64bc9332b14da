"""The physics layer: the whole plan, run by the real skills in a MuJoCo copy of the belief."""

import time
from collections.abc import Sequence

import shapely

from agentos_core.conditions import first_unmet
from agentos_core.geometry import Pose
from agentos_core.goal import Goal
from agentos_core.robot import Report
from agentos_core.scene import Scene
from agentos_core.skill import Call, Motion
from agentos_physics.body import Body
from agentos_physics.world import World
from agentos_simgate.layers import at_step, check_goal, require

# Only this much of the world on either side of the routes is built, so the body must stay inside.
_CORRIDOR = 2.0
_LARGEST_DRIFT = 0.3


def check_physics(
    calls: Sequence[Call], motions: Sequence[Motion], goal: Goal, scene: Scene, deadline: float
) -> float:
    """Returns the seconds of robot time that the plan takes. `deadline` is on time.monotonic."""
    start = scene.belief.pose.xy
    line = shapely.LineString([start, start, *(p.xy for m in motions for p in m.route)])
    lane = line.buffer(_LARGEST_DRIFT)
    shapely.prepare(lane)
    loads = [
        scene.things[name] for call in calls for name in call.names.values() if name in scene.things
    ]
    width = _CORRIDOR + max((load.radius for load in loads if load.kind == "item"), default=0.0)
    world = World(scene, line.buffer(width))

    def watch(_ahead: tuple[Pose, ...]) -> Report | None:
        x, y, _ = world.pose
        if time.monotonic() > deadline:
            return Report("failed", "the rollout passed its deadline")
        if not shapely.contains_xy(lane, x, y):
            return Report("failed", f"the robot drifted off its route at ({x:.2f}, {y:.2f})")
        return None

    body, scenes = Body(world, watch), [scene]
    for number, (call, motion) in enumerate(zip(calls, motions, strict=True), 1):
        with at_step(number):
            report = call.skill.run(call, motion, body.execute)
            require(report.message if report.status != "ok" else None)
            scenes.append(world.scene())
            require(first_unmet(call.effects, scenes[-1]))
    check_goal(goal, scenes)
    return world.time
