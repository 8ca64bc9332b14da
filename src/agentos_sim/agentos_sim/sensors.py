"""What the simulated robot can know of the truth: things in range and in line of sight."""

from collections.abc import Collection

from agentos_core.reach import in_view
from agentos_core.scene import Scene
from agentos_core.thing import Thing

_MOVED = 0.05


class Sensors:
    """An all-round detector that keeps its latest sighting of each thing."""

    def __init__(self) -> None:
        self.sightings: dict[str, Thing] = {}

    def look(self, truth: Scene, now: float, weighed: Collection[str]) -> list[Thing]:
        """Returns the things that are new to the sensors, or have moved."""
        visible = in_view(truth, truth.present, truth.site.profile.sensor_range)
        holders = [truth.things[thing.at] for thing in visible if thing.at in truth.things]
        news = []
        for thing in (*visible, *holders):
            seen = _appearance(thing, now, thing.name in weighed)
            if seen.differs(self.sightings.get(thing.name), _MOVED):
                news.append(seen)
            self.sightings[thing.name] = seen
        return news


def _appearance(thing: Thing, now: float, weighed: bool) -> Thing:
    return Thing(
        thing.name,
        thing.kind,
        thing.size,
        thing.position,
        thing.yaw,
        thing.floor,
        thing.at,
        mass=thing.mass if weighed else None,
        state="closed" if thing.state == "locked" else thing.state,
        seen_at=now,
        moving=thing.moving,
    )
