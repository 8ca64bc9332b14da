"""All that a real robot knows at first hand: what its sensors showed, and people vouched for."""

import threading
import time
from dataclasses import replace

import shapely

from agentos_core.geometry import Floats
from agentos_core.goal import Condition, Fact
from agentos_core.robot import Observation
from agentos_core.scene import Scene
from agentos_core.sight import SPOTTED, is_a_blob
from agentos_core.thing import Thing
from agentos_robot import lookout
from agentos_robot.sweep import SLACK, Sweep
from agentos_robot.watch import Watch

_MOST_FACTS, _ON_IT = 64, 0.02
_STRANGERS_STAY_S, _ON_THE_FLOOR = 30.0, 0.1


class Evidence:
    """Its times are of the monotonic clock, which is the robot's clock."""

    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self.facts: tuple[Fact, ...] = ()
        self.camera = Watch()
        self._came_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def saw(self, *things: Thing) -> None:
        now = time.monotonic()
        self._keep([replace(thing, seen_at=now) for thing in things])

    def viewed(self, view: Observation, scene: Scene) -> bool:
        """Take in a frame's things, as of the frame's time. True if any is not as believed."""
        scene = self.upon(scene)
        news = [thing for thing in view.things if thing.differs(scene.things.get(thing.name), 0.0)]
        # What the lidar could not name now has a name. If there is more to it, the lidar says so.
        standing = [t.centre.xy for t in news if t.position and t.bottom < _ON_THE_FLOOR]
        for blob in filter(is_a_blob, scene.present):
            if any(shapely.intersects_xy(blob.footprint, *point) for point in standing):
                self.saw(replace(blob, position=None))
        self._keep([replace(thing, seen_at=view.time) for thing in view.things])
        self.camera.take(view)
        return bool(news)

    def lose_strangers(self, scene: Scene) -> None:
        """Someone whom the camera saw a while ago has walked on, and must not bar the way."""
        since = time.monotonic() - _STRANGERS_STAY_S
        strangers = (t for t in self.upon(scene).belief.things if SPOTTED in t.tags and t.position)
        left = (thing for thing in strangers if thing.kind == "person" and thing.seen_at < since)
        self.saw(*(replace(person, position=None) for person in left))

    def happened(self, event: Condition) -> None:
        others = [fact for fact in self.facts if fact.condition != event]
        self.facts = (*others[-_MOST_FACTS:], Fact(event, time.monotonic()))

    def upon(self, scene: Scene) -> Scene:
        """The scene with whatever has not reached the belief yet."""
        known, until = scene.things, scene.belief.time
        newer = (
            thing
            for name, thing in self.things.items()
            if name not in known
            or (known[name].seen_at < thing.seen_at and self._came_at[name] >= until)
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

    def _keep(self, things: list[Thing]) -> None:
        """A frame is a moment old when it comes, and does not undo what was learnt since."""
        with self._lock:
            later = {t.name: t for t in things if t.seen_at >= self.things.get(t.name, t).seen_at}
            self._came_at |= dict.fromkeys(later, time.monotonic())
            self.things = self.things | later
