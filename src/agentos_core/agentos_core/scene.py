"""A scene: a site of which only the place names change, and a belief about what is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import Literal

import shapely
from shapely.ops import polylabel

from agentos_core.contracts import Contracts
from agentos_core.enclosure import enclosure
from agentos_core.floor import Floor
from agentos_core.geometry import Pose, rectangle
from agentos_core.goal import ROBOT, ROOM, Fact
from agentos_core.language import Name, Situation, Spot
from agentos_core.namings import Naming, identifier, is_naming, namings_in
from agentos_core.profile import Profile
from agentos_core.thing import NEVER, Thing

Posture = Literal["standing", "sitting"]


@dataclass(frozen=True)
class Room:
    name: str
    polygon: shapely.Polygon
    floor: str
    aliases: tuple[str, ...] = ()
    keepout: bool = False
    tags: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    """The names that people have given it, the latest last."""

    @property
    def called(self) -> str:
        return (self.name, *self.given)[-1]

    @cached_property
    def middle(self) -> tuple[float, float]:
        """A point deep inside the room, even if the room is L-shaped."""
        centroid, deepest = self.polygon.centroid, polylabel(self.polygon, tolerance=0.1)
        depths = self.polygon.exterior.distance([centroid, deepest])
        point = (
            centroid if self.polygon.contains(centroid) and depths[0] > 0.8 * depths[1] else deepest
        )
        return point.x, point.y

    def contains(self, point: tuple[float, float], floor: str) -> bool:
        return floor == self.floor and bool(shapely.intersects_xy(self.polygon, *point))


@dataclass(frozen=True, eq=False)
class Site:
    source: Path
    profile: Profile
    floors: Mapping[str, Floor]
    rooms: Mapping[str, Room]
    contracts: Contracts
    detector: bool = True
    """Whether the robot recognises things by sight, and so notices one that is missing."""
    namings: tuple[Naming, ...] = ()
    drawn: Mapping[str, Room] | None = None
    """With `namings`: the rooms as they were without them."""

    @property
    def given_names(self) -> dict[str, str]:
        """The room for each name that people have given, as a goal would spell that name."""
        return {identifier(name): room.name for room in self.rooms.values() for name in room.given}

    def room_at(self, point: tuple[float, float], floor: str) -> Room | None:
        """The smallest room that holds the point."""
        around = (room for room in self.rooms.values() if room.contains(point, floor))
        return min(around, key=lambda room: room.polygon.area, default=None)

    def rooms_around(
        self, points: Sequence[tuple[float, float]], floors: Sequence[str]
    ) -> list[tuple[str, ...]]:
        """For each point on its floor, the names of the rooms that hold it, smallest first."""
        found: list[tuple[str, ...]] = [()] * len(points)
        xs, ys = zip(*points, strict=True)
        for room in sorted(self.rooms.values(), key=lambda room: room.polygon.area):
            for index in shapely.intersects_xy(room.polygon, xs, ys).nonzero()[0]:
                found[index] += (room.name,) * (floors[index] == room.floor)
        return found


@dataclass(frozen=True)
class Belief:
    """A snapshot. `version` changes whenever the robot or a thing is found to have changed."""

    pose: Pose
    floor: str
    things: tuple[Thing, ...]
    version: int = 0
    posture: Posture = "standing"
    facts: tuple[Fact, ...] = ()
    time: float = 0.0
    """Of the latest observation, on the robot's clock."""

    @property
    def namings(self) -> tuple[Naming, ...]:
        return namings_in(self.facts) if self.facts else ()


@dataclass(frozen=True, eq=False)
class Scene:
    """Whatever site it is given, its rooms have the names that its belief holds."""

    site: Site
    belief: Belief

    def __post_init__(self) -> None:
        if (namings := self.belief.namings) != self.site.namings:
            object.__setattr__(self, "site", _named(self.site, namings))

    @cached_property
    def things(self) -> Mapping[str, Thing]:
        return {thing.name: thing for thing in self.belief.things}

    @cached_property
    def kinds(self) -> Mapping[str, str]:
        return dict.fromkeys(self.site.rooms, ROOM) | {n: t.kind for n, t in self.things.items()}

    @property
    def names(self) -> list[Name]:
        rooms = [
            Name(r.name, ROOM, r.aliases, r.tags, "".join(r.given[-1:]))
            for r in self.site.rooms.values()
        ]
        return rooms + [Name(t.name, t.kind, t.aliases, t.tags) for t in self.belief.things]

    @cached_property
    def situation(self) -> Situation:
        """The scene as the language front end sees it."""
        belief = self.belief
        placed = [thing for thing in belief.things if thing.position]
        points = [(belief.pose.x, belief.pose.y), *(thing.centre.xy for thing in placed)]
        floors = [belief.floor, *(thing.floor for thing in placed)]
        here, *around = self.site.rooms_around(points, floors)
        spots = {thing.name: Spot() for thing in belief.things}
        spots[ROBOT] = Spot(here, points[0], belief.floor, seen=True)
        for room in self.site.rooms.values():
            spots[room.name] = Spot((), room.middle, room.floor, seen=room.name in here)
        for thing, rooms in zip(placed, around, strict=True):
            holder = (thing.at,) if thing.at and thing.at not in rooms else ()
            state, seen = thing.state or "", thing.seen_at != NEVER
            spots[thing.name] = Spot(holder + rooms, thing.centre.xy, thing.floor, state, seen)
        return Situation(self.names, spots)

    @property
    def floor(self) -> Floor:
        """The floor that the robot is on."""
        return self.site.floors[self.belief.floor]

    @property
    def crouch(self) -> float:
        """How far below its standing height the body is."""
        return self.site.profile.crouch if self.belief.posture == "sitting" else 0.0

    @cached_property
    def body(self) -> shapely.Polygon:
        return rectangle(self.belief.pose, self.site.profile.length, self.site.profile.width)

    @cached_property
    def held(self) -> Thing | None:
        return next((thing for thing in self.belief.things if thing.at == ROBOT), None)

    @cached_property
    def present(self) -> tuple[Thing, ...]:
        """The things at a known position on the robot's floor."""
        floor = self.belief.floor
        return tuple(t for t in self.belief.things if t.is_on(floor))

    @cached_property
    def solids(self) -> tuple[Thing, ...]:
        """The bodies that stand on the robot's floor or on its surfaces."""
        return tuple(t for t in self.present if t.solid and not self.in_hand(t))

    @cached_property
    def shut_doors(self) -> tuple[Thing, ...]:
        doors = [thing for thing in self.belief.things if thing.kind == "door"]
        return tuple(door for door in doors if door.solid and door.is_on(self.belief.floor))

    def in_hand(self, thing: Thing) -> bool:
        return thing.at == ROBOT or self.kinds.get(thing.at) == "person"

    def anchor(self, thing: Thing) -> Thing:
        """What the robot must approach to get at a thing: the person who holds it, or itself."""
        return self.things[thing.at] if self.kinds.get(thing.at) == "person" else thing

    def with_things(self, *changed: Thing) -> "Scene":
        things = {**self.things, **{thing.name: thing for thing in changed}}
        return Scene(self.site, replace(self.belief, things=tuple(things.values())))

    def without(self, *gone: Thing) -> "Scene":
        return self.with_things(*(replace(thing, position=None) for thing in gone))

    def with_posture(self, posture: Posture) -> "Scene":
        return Scene(self.site, replace(self.belief, posture=posture))

    def with_facts(self, *facts: Fact) -> "Scene":
        """These events in place of those it has. The names of places stay."""
        kept = (*filter(is_naming, self.belief.facts), *filterfalse(is_naming, facts))
        return Scene(self.site, replace(self.belief, facts=kept))

    def with_namings(self, *namings: Naming) -> "Scene":
        """These in place of those it has."""
        facts = (*(each.fact for each in namings), *filterfalse(is_naming, self.belief.facts))
        return Scene(self.site, replace(self.belief, facts=facts))

    def with_pose(self, pose: Pose, floor: str | None = None) -> "Scene":
        """The robot elsewhere, with whatever it carries."""
        floor = floor or self.belief.floor
        moved = Scene(self.site, replace(self.belief, pose=pose, floor=floor))
        if self.held is None:
            return moved
        position = self.held.centre._replace(x=pose.x, y=pose.y)
        return moved.with_things(replace(self.held, position=position, floor=floor))


@lru_cache(maxsize=4)
def _named(site: Site, namings: tuple[Naming, ...]) -> Site:
    """A room gains aliases and nothing else, and a new room takes no floor from another."""
    drawn = site.rooms if site.drawn is None else site.drawn
    rooms = dict(drawn)
    for naming in namings:
        name, floor, point = naming.name, naming.floor, naming.point
        room = replace(site, rooms=rooms).room_at(point, floor)
        if room is None and floor in site.floors and identifier(name) not in rooms:
            taken = [each.polygon for each in rooms.values() if each.floor == floor]
            outline = enclosure(site.floors[floor], point, taken)
            room = outline and Room(identifier(name), outline, floor)
        if room:
            alias = (name,) * (name != room.name.replace("_", " "))
            rooms[room.name] = replace(
                room, aliases=room.aliases + alias, given=(*room.given, name)
            )
    return replace(site, rooms=rooms, namings=namings, drawn=drawn)
