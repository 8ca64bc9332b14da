"""What truly happened during one task, and what the robot was in a position to see."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from agentos_core.bag import topics
from agentos_core.bag.changes import applied
from agentos_core.bag.reading import Entry
from agentos_core.goal import Fact
from agentos_core.reach import in_view, unobstructed
from agentos_core.scene import Belief, Scene
from agentos_core.thing import Thing


class Timeline:
    """`frames` are true scenes, from `start` until the time limit. `believed` is the file's."""

    def __init__(
        self, believed: Scene, start: Belief, entries: Sequence[Entry], limit_s: float = math.inf
    ) -> None:
        self.believed, self.began, self.ended = believed, start.time, start.time
        self.frames = [Scene(believed.site, start).with_facts()]
        self.facts: list[Fact] = []
        self.collisions: list[topics.Collision] = []
        self.felt: set[str] = set()
        self._detected: defaultdict[str, set[float]] = defaultdict(set)
        self._sightings: dict[str, list[Scene]] = {}
        deadline = start.time + limit_s
        for topic, value in entries:
            if topic is topics.TRUTH:
                self.ended = value.time
                self.facts += [fact for fact in value.facts if fact.time <= deadline]
                if value.time <= deadline:
                    truth = applied(self.frames[-1].belief, value)
                    self.frames.append(Scene(believed.site, truth).with_facts())
            elif topic is topics.COLLISION:
                self.collisions.append(value)
            elif topic is topics.OBSERVATION:
                self.felt.update(thing.name for thing in value.things if thing.felt)
                for thing in value.things:
                    if self.began <= thing.seen_at <= deadline:
                        self._detected[thing.name].add(thing.seen_at)
        self._times = [frame.belief.time for frame in self.frames]

    @property
    def last(self) -> Scene:
        return self.frames[-1]

    def between(self, since: float = 0.0, until: float = math.inf) -> list[Scene]:
        return [frame for frame in self.frames if since <= frame.belief.time <= until]

    def sightings(self, name: str, until: float = math.inf) -> list[Scene]:
        """The frames in which a thing was in view. The sensors also look between frames."""
        if name not in self._sightings:
            detected = {bisect_left(self._times, time) for time in self._detected[name]}
            self._sightings[name] = [
                frame
                for index, frame in enumerate(self.frames)
                if (thing := frame.things.get(name))
                and thing.position
                and (index in detected or _sees(frame, thing))
            ]
        return [frame for frame in self._sightings[name] if frame.belief.time <= until]

    def saw_place_of(self, thing: Thing, until: float) -> bool:
        """Whether the thing would have been seen, had it been where it says."""
        return any(_sees(frame, thing) for frame in self.between(until=until))

    def saw_into(self, name: str, until: float) -> bool:
        """Whether the robot was in a room, or had its middle in view."""
        room, site = self.last.site.rooms[name], self.last.site
        return any(
            room.contains(here := frame.belief.pose.xy, frame.belief.floor)
            or (
                frame.belief.floor == room.floor
                and math.dist(here, room.middle) <= site.profile.sensor_range
                and unobstructed(frame, here, room.middle)
            )
            for frame in self.between(until=until)
        )


def _sees(frame: Scene, thing: Thing) -> bool:
    within = frame.site.profile.sensor_range
    return (
        thing.is_on(frame.belief.floor)
        and math.dist(thing.centre.xy, frame.belief.pose.xy) <= within + thing.radius
        and bool(in_view(frame, [thing], within))
    )
