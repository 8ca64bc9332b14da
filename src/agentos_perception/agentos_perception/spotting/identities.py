"""Which thing each sighting is of. One that could be of two is taken to be of neither."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely

from agentos_core.scene import Scene
from agentos_core.sight import SPOTTED, is_a_blob, labels_of, phrases_of, read_phrase
from agentos_core.thing import Thing
from agentos_perception.spotting.colours import is_colour, rules_out
from agentos_perception.spotting.sightings import Sighting
from agentos_perception.vision.boxes import Floats

_LOOKS_KEPT, _NOTHING_NEW = 8, 0.92
_MOST_STRANGERS, _SECOND_SIGHT_S = 64, 5.0
_VOUCHED_S, _UNWATCHED_S = 30.0, 3.0
_TOUCHING = 0.05


@dataclass(eq=False)
class _Stranger:
    """Something that is at no known thing's place. One sighting alone may be a mistake."""

    latest: Sighting
    floor: str
    since: float
    time: float
    times: int = 0


@dataclass(frozen=True)
class Recognised:
    things: list[Thing]
    """Those that were surely seen, or are surely gone, as they now are."""
    disputed: set[str]
    """Those at whose place there is something that may be them."""


class Identities:
    """Times are of the robot's clock."""

    def __init__(self, labels: tuple[str, ...], same_look: float) -> None:
        self._labels, self._same_look = labels, same_look
        self._looks: dict[str, deque[Floats]] = {}
        self._last: dict[str, Thing] = {}
        self._strangers: deque[_Stranger] = deque(maxlen=_MOST_STRANGERS)

    def measured(self, thing: Thing) -> bool:
        """Whether its position is the camera's own. A scene or a person gives only a rough one."""
        last = self._last.get(thing.name, thing if SPOTTED in thing.tags else None)
        return last is not None and last.position == thing.position

    def vouched(self, thing: Thing, now: float) -> bool:
        """Whether a person has just said that it is there."""
        last = self._last.get(thing.name)
        return now - thing.seen_at < _VOUCHED_S and (not last or last.seen_at < thing.seen_at)

    def recognise(self, sightings: Sequence[Sighting], scene: Scene, now: float) -> Recognised:
        there = {s: [t for t in self._kin(s, scene) if self._is_at(t, s, scene)] for s in sightings}
        fitting = {s: [t for t in there[s] if self._may_be(t, s, scene, now)] for s in sightings}
        claimed = [thing.name for things in fitting.values() for thing in things]
        seen, strange = list[Thing](), []
        for sighting, things in fitting.items():
            if len(things) == 1 and claimed.count(things[0].name) == 1:
                seen += self._in_place(things[0], sighting, scene, now)
            elif not things and (not there[sighting] or self._like_another(sighting, scene)):
                # What looks like another thing has taken the place of whatever was there.
                ousted = (t for t in there[sighting] if t.kind == "item" and t.name not in claimed)
                seen += [replace(t, position=None, at="", seen_at=now) for t in ousted]
                strange.append(sighting)
        for sighting in strange:
            rivals = [other for other in strange if other is not sighting]
            seen += self._elsewhere(sighting, rivals, scene.with_things(*seen), now)
        return Recognised(seen, {thing.name for things in there.values() for thing in things})

    def _in_place(self, thing: Thing, sighting: Sighting, scene: Scene, now: float) -> list[Thing]:
        """It stays where it is believed to be, so that noise voids no approval."""
        if _gap(thing, sighting) > sighting.tolerance:
            moved = sighting.put(thing, scene)
            return [] if sighting.place.cut_off else [self._learn(moved, sighting, now)]
        points = [thing.centre.xy, sighting.place.centre.xy]
        believed, measured = scene.site.rooms_around(points, [thing.floor] * 2)
        astray = thing.kind == "item" and not thing.at and believed != measured
        return [] if astray else [self._learn(thing, sighting, now)]

    def _elsewhere(
        self, sighting: Sighting, rivals: list[Sighting], scene: Scene, now: float
    ) -> list[Thing]:
        if sighting.kind == "item" and sighting.place.cut_off:
            return []
        stranger = self._stranger(sighting, scene.belief.floor, now)
        if stranger.times < 2 or _is_taken(sighting, scene):
            return []
        possible = [
            thing
            for thing in self._kin(sighting, scene)
            if (thing.kind == "item" or (thing.kind == "obstacle" and SPOTTED in thing.tags))
            and not (thing.position and thing.seen_at >= stranger.since)
            and not self._differs(thing, sighting)
        ]
        alike = [thing for thing in possible if self._alike(thing, sighting)]
        claimants = alike or [thing for thing in possible if self._is_plain(thing)]
        if scene.held in possible or any(thing.position for thing in claimants):
            return []  # It has moved, or it has a twin: a look at its old place will tell.
        if len(claimants) == len(alike or possible) == 1 and not any(
            rival.label == sighting.label and not self._differs(claimants[0], rival)
            for rival in rivals
        ):
            found: Thing | None = sighting.put(claimants[0], scene)
        elif found := sighting.as_new(scene):
            self._looks.pop(found.name, None)
        if not found or found.footprint.intersects(scene.body):
            return []
        self._strangers.remove(stranger)
        return [self._learn(found, sighting, now)]

    def _stranger(self, sighting: Sighting, floor: str, now: float) -> _Stranger:
        def gap(stranger: _Stranger) -> float:
            fits = (stranger.latest.label, stranger.floor) == (sighting.label, floor)
            recent = stranger.times > 1 or now - stranger.time < _SECOND_SIGHT_S
            metres = math.dist(stranger.latest.place.centre, sighting.place.centre)
            return metres if fits and recent and stranger.time < now else math.inf

        stranger = min(self._strangers, key=gap, default=None)
        if stranger is None or gap(stranger) > sighting.tolerance:
            self._strangers.append(stranger := _Stranger(sighting, floor, now, now))
        stranger.latest, stranger.time, stranger.times = sighting, now, stranger.times + 1
        return stranger

    def _learn(self, thing: Thing, sighting: Sighting, now: float) -> Thing:
        if sighting.look is not None and not sighting.place.cut_off:
            looks = self._looks.setdefault(thing.name, deque(maxlen=_LOOKS_KEPT))
            if all(look @ sighting.look < _NOTHING_NEW for look in looks):
                looks.append(sighting.look)
        self._last[thing.name] = replace(thing, seen_at=now)
        return self._last[thing.name]

    def _kin(self, sighting: Sighting, scene: Scene) -> list[Thing]:
        return [t for t in scene.belief.things if sighting.label in labels_of(t, self._labels)]

    def _is_at(self, thing: Thing, sighting: Sighting, scene: Scene) -> bool:
        if not thing.is_on(scene.belief.floor) or scene.in_hand(thing):
            return False
        if thing.kind == "item" and thing.at != sighting.place.on:
            return False
        anywhere_on_it = bool(thing.at) and not self.measured(thing)
        return anywhere_on_it or _gap(thing, sighting) <= sighting.tolerance

    def _may_be(self, thing: Thing, sighting: Sighting, scene: Scene, now: float) -> bool:
        """For a thing at whose place the sighting is."""
        if self.vouched(thing, now) or thing.kind != "item":
            return not self._wrong_colour(thing, sighting)
        twins = (t for t in self._kin(sighting, scene) if self._alike(t, sighting))
        # A twin that went missing while this one was out of sight may be here in its stead.
        stood_in = any(not t.position and t.seen_at > thing.seen_at + _UNWATCHED_S for t in twins)
        mistaken = thing.name not in self._looks and self._like_another(sighting, scene, lost=True)
        return not (stood_in or mistaken or self._differs(thing, sighting))

    def _like_another(self, sighting: Sighting, scene: Scene, *, lost: bool = False) -> bool:
        """Whether it looks like a thing that is believed to be elsewhere, or else is `lost`."""
        kin = self._kin(sighting, scene)
        alike = [thing for thing in kin if self._alike(thing, sighting)]
        if lost:
            return any(not thing.position for thing in alike)
        here = [thing for thing in kin if self._is_at(thing, sighting, scene)]
        return bool(alike) and all(self._differs(thing, sighting) for thing in here)

    def _alike(self, thing: Thing, sighting: Sighting) -> bool:
        looks = self._looks.get(thing.name, ())
        return sighting.look is not None and any(
            look @ sighting.look >= self._same_look for look in looks
        )

    def _differs(self, thing: Thing, sighting: Sighting) -> bool:
        unlike = thing.name in self._looks and not self._alike(thing, sighting)
        return unlike or self._wrong_colour(thing, sighting)

    def _wrong_colour(self, thing: Thing, sighting: Sighting) -> bool:
        read = (read_phrase(phrase, self._labels) for phrase in phrases_of(thing))
        said = (word for words, label in read if label or len(words) == 1 for word in words)
        return rules_out(sighting.colours, said)

    def _is_plain(self, thing: Thing) -> bool:
        """A scene's only "mug" is taken to be the mug that is found. "annas_mug" says more."""
        words, label = read_phrase(thing.name, self._labels)
        return bool(label) and all(map(is_colour, words)) and SPOTTED not in thing.tags


def _gap(thing: Thing, sighting: Sighting) -> float:
    point = sighting.place.centre.xy
    if thing.kind == "item" and SPOTTED in thing.tags:
        return math.dist(thing.centre.xy, point)
    return float(thing.footprint.distance(shapely.Point(point)))


def _is_taken(sighting: Sighting, scene: Scene) -> bool:
    """Whether the scene has a thing there already, which the detector may have called wrongly."""
    place = sighting.place
    if sighting.kind != "item" and (place.on or place.centre.z > place.height):
        return True  # It stands on no floor, so it is a picture or a toy.
    for thing in scene.solids:
        if sighting.kind == "person":
            reach = sighting.tolerance * (thing.kind == "person" and SPOTTED not in thing.tags)
        elif thing.kind == "item":
            level = abs(thing.centre.z - place.centre.z) < (thing.size.z + place.height) / 2
            reach = _TOUCHING * level
        else:
            reach = sighting.tolerance * (sighting.kind == "obstacle" and not is_a_blob(thing))
        if reach and thing.footprint.dwithin(shapely.Point(place.centre.xy), reach):
            return True
    return False
