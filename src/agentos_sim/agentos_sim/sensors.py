"""What the simulated robot can know of the truth: things in range and in line of sight."""

from collections.abc import Collection
from dataclasses import replace

from agentos_core.reach import in_view
from agentos_core.scene import Scene
from agentos_core.thing import DEFAULT_FRICTION, Thing


class Sensors:
    """An all-round detector that keeps its latest sighting of each thing."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[Thing, float]] = {}
        self._walking: set[str] = set()
        self.in_view: set[str] = set()
        """At the latest look."""

    def look(self, truth: Scene, now: float, under_way: Collection[str] = ()) -> list[Thing]:
        """Returns the things in view, as they truly are: only the robot's own reflexes use that."""
        visible = in_view(truth, truth.present, truth.site.profile.sensor_range)
        holders = [truth.things[thing.at] for thing in visible if thing.at in truth.things]
        self._latest |= {thing.name: (thing, now) for thing in (*visible, *holders)}
        self.in_view = {thing.name for thing in visible}
        self._walking = (self._walking - self.in_view) | self.in_view.intersection(under_way)
        return visible

    def sightings(self, felt: Collection[str]) -> tuple[Thing, ...]:
        seen = (_appearance(t, when, t.name in felt) for t, when in self._latest.values())
        return tuple(replace(t, moving=True) if t.name in self._walking else t for t in seen)


def _appearance(thing: Thing, when: float, felt: bool) -> Thing:
    seen = replace(thing, key="", button="", aliases=(), tags=(), seen_at=when, felt=felt)
    if felt:
        return seen
    state = "closed" if thing.state == "locked" else thing.state
    return replace(seen, mass=None, friction=DEFAULT_FRICTION, state=state)
