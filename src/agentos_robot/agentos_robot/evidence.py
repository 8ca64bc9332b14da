"""All that a real robot knows at first hand: what its lidar showed, and what people vouched for."""

import time
from dataclasses import replace

import shapely

from agentos_core.geometry import Floats
from agentos_core.goal import Condition, Fact
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_robot import lookout
from agentos_robot.sweep import SLACK, Sweep

_MOST_FACTS, _ON_IT = 64, 0.02


class Evidence:
    """Its times are of the monotonic clock, which is the robot's clock."""

    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self.facts: tuple[Fact, ...] = ()

    def saw(self, *things: Thing) -> None:
        now = time.monotonic()
        self.things = self.things | {t.name: replace(t, seen_at=now) for t in things}

    def happened(self, event: Condition) -> None:
        others = [fact for fact in self.facts if fact.condition != event]
        self.facts = (*others[-_MOST_FACTS:], Fact(event, time.monotonic()))

    def upon(self, scene: Scene) -> Scene:
        """The scene with whatever has not reached the belief yet."""
        known = scene.things
        newer = (
            t for n, t in self.things.items() if n not in known or known[n].seen_at < t.seen_at
        )
        return scene.with_things(*newer)

    def look(self, sweep: Sweep, scene: Scene) -> Scene:
        for notice in (lookout.doors, lookout.departed, lookout.arrived):
            self.saw(*notice(sweep, self.upon(scene)))
        return self.upon(scene)

    def blocked_by(self, points: Floats, scene: Scene) -> str:
        """The name of what is there. If the belief has nothing there, it gains an obstacle."""
        for thing in scene.solids:
            slack = SLACK if thing.kind == "door" else _ON_IT
            if shapely.dwithin(thing.footprint, shapely.points(points), slack).mean() > 0.5:
                return thing.name
        if obstacle := lookout.obstacle_at(points, scene):
            self.saw(obstacle)
        return obstacle.name if obstacle else "something"
