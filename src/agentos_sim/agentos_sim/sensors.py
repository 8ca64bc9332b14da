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

    def look(self, truth: Scene, now: float) -> list[Thing]:
        """Returns the things in view, as they truly are: only the robot's own reflexes use that."""
        visible = in_view(truth, truth.present, truth.site.profile.sensor_range)
        holders = [truth.things[thing.at] for thing in visible if thing.at in truth.things]
        self._latest |= {thing.name: (thing, now) for thing in (*visible, *holders)}
        return visible

    def sightings(self, felt: Collection[str]) -> tuple[Thing, ...]:
        return tuple(_appearance(t, when, t.name in felt) for t, when in self._latest.values())


def _appearance(thing: Thing, when: float, felt: bool) -> Thing:
    seen = replace(thing, key="", button="", aliases=(), tags=(), seen_at=when, felt=felt)
    if felt:
        return seen
    state = "closed" if thing.state == "locked" else thing.state
    return replace(seen, mass=None, friction=DEFAULT_FRICTION, state=state)
