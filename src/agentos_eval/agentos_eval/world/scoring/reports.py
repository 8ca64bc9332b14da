"""Whether what a person was told is true, and is what the robot saw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agentos_core.conditions import whereabouts
from agentos_core.goal import description_in
from agentos_core.scene import Scene
from agentos_core.thing import DEFAULT_SIZES, Thing
from agentos_eval.world.scoring.claims import (
    NEGATIONS,
    OPPOSITE,
    Claim,
    claims_about,
    contents_of,
    meaning,
)
from agentos_eval.world.scoring.mentions import Mentions, stems
from agentos_eval.world.scoring.timeline import Timeline

Judge = Callable[[str, str], bool]
"""Whether a message, the second text, conveys a fact. Asked only where the rules read nothing."""

_NEAR = 2.0
_ON_THE_BORDER = 0.3
_SPEAKING_S = 2.0  # what changes while the robot speaks is not held against it


@dataclass(frozen=True)
class Ruling:
    """`wrong` says what is untrue. A message may be neither right nor wrong."""

    right: bool = False
    wrong: str = ""


def conveys(message: str, words: Iterable[str], source: str) -> bool:
    """Each of `words` is in it, and no negation but those of the `source` of the words."""
    said = f" {' '.join(stems(message))} "
    phrases = ((" ".join(stems(option)) for option in each.split("|")) for each in words)
    denies = not NEGATIONS.isdisjoint(said.split()) and NEGATIONS.isdisjoint(stems(source))
    return all(any(f" {each} " in said for each in options) for options in phrases) and not denies


class Reports:
    def __init__(self, timeline: Timeline, judge: Judge | None) -> None:
        self._timeline, self._judge = timeline, judge

    def rule(self, message: str, time: float, listener: str, name: str, fact: str | None) -> Ruling:
        if name in self._timeline.last.site.rooms:
            return self._contents(message, time, listener, name)
        seen, scene = self._timeline.sightings(name, time), self._timeline.last
        if words := description_in(name):  # of what is nowhere
            scene = scene.with_things(Thing(name, "item", DEFAULT_SIZES["item"], looks=(words,)))
        statuses = {frame.things[name].status for frame in (scene, *seen)}
        stateful = any(statuses) or scene.things[name].state
        claims = claims_about(name, message, Mentions(scene), statuses)
        claims = [claim for claim in claims if stateful or claim.kind != "state"]
        for claim in claims:
            if fault := self._fault(claim, name, seen, time):
                return Ruling(wrong=fault)
        informed = bool(seen) or self._searched(name, time)
        if any(_answers(claim, fact, name, seen) for claim in claims):
            return Ruling(informed)
        if self._judge and informed and not claims:
            return Ruling(self._judge(_as_seen(name, seen, fact), message))
        return Ruling()

    def _fault(self, claim: Claim, name: str, seen: list[Scene], time: float) -> str:
        if claim.kind == "hedge":
            return "it hedges"
        if not seen:
            if claim.affirmed or claim.kind == "state":
                return f"the robot had not seen {name}"
            looked = (self._looked_at(place, time) for place in claim.place)
            known = any(looked) if claim.place else self._searched(name, time)
            return "" if known else f"the robot had not looked for {name} there"
        shut = all(frame.things[name].state in ("closed", "locked") for frame in seen)
        if shut and claim.word in ("locked", "unlocked") and name not in self._timeline.felt:
            return f"the robot had not tried the lock of {name}"
        # People walk about, so any place where one was seen will do.
        if not (claim.past or (claim.place and seen[-1].kinds[name] == "person")):
            seen = [each for each in seen if each.belief.time >= seen[-1].belief.time - _SPEAKING_S]
        if any(_holds(claim, name, frame) == claim.affirmed for frame in reversed(seen)):
            return ""
        return f"as last seen: {_as_seen(name, seen, None)}"

    def _looked_at(self, place: str, time: float) -> bool:
        timeline = self._timeline
        if place in timeline.last.site.rooms:
            return timeline.saw_into(place, time)
        return bool(timeline.sightings(place, time))

    def _searched(self, name: str, time: float) -> bool:
        """Where it was believed to be; with no such place, half of the rooms."""
        timeline = self._timeline
        if (believed := timeline.believed.things.get(name)) and believed.position:
            return timeline.saw_place_of(believed, time)
        rooms = [room.name for room in timeline.last.site.rooms.values() if not room.keepout]
        return 2 * sum(timeline.saw_into(room, time) for room in rooms) >= len(rooms)

    def _contents(self, message: str, time: float, listener: str, room: str) -> Ruling:
        timeline = self._timeline
        listed = contents_of(room, message, Mentions(timeline.last), timeline.last.site.rooms)
        looked = timeline.saw_into(room, time)
        if listed is None:
            truth = ", ".join(self._occupants(room, time, listener)) or "no item and nobody"
            fact = f"In {room} there is: {truth}."
            return Ruling(bool(self._judge and looked and self._judge(fact, message)))
        if not looked:
            return Ruling(wrong=f"the robot had not looked into {room}")
        for mention in listed:
            sightings = ((n, frame) for n in mention for frame in timeline.sightings(n, time))
            if not any(_is_at(frame.things[n], room, frame, False) for n, frame in sightings):
                return Ruling(wrong=f"the robot had not seen {min(mention)} in {room}")
        named = {name for mention in listed for name in mention}
        left_out = [name for name in self._occupants(room, time, listener) if name not in named]
        return Ruling(wrong=f"it leaves out {', '.join(left_out)}") if left_out else Ruling(True)

    def _occupants(self, room: str, time: float, listener: str) -> list[str]:
        """The items and people that were there throughout."""
        frames = self._timeline.between(until=time)
        site = frames[0].site

        def there(thing: Thing, frame: Scene) -> bool:
            around = thing.position and site.room_at(thing.centre.xy, thing.floor)
            return bool(around and around.name == room) and not frame.in_hand(thing)

        return [
            name
            for name, thing in frames[0].things.items()
            if thing.kind in ("item", "person") and name != listener and there(thing, frames[0])
            if all(each.things[name] is thing or there(each.things[name], each) for each in frames)
        ]


def _answers(claim: Claim, fact: str | None, name: str, seen: list[Scene]) -> bool:
    """Whether a true claim tells what was wanted. "It is not in the attic" tells no place."""
    if claim.kind == "state":
        word = claim.word if claim.affirmed else OPPOSITE.get(claim.word)
        telling = word != "unlocked" and any(word in _states(f.things[name]) for f in seen)
        return telling and fact in ("state", None)
    if claim.affirmed:
        return fact in ("place", "absent", None)
    return fact == "absent" or (fact is None and not seen)


def _holds(claim: Claim, name: str, frame: Scene) -> bool:
    thing = frame.things[name]
    if claim.kind == "state":
        return claim.word in _states(thing)
    near = claim.kind == "near"
    return claim.kind == "absent" or any(_is_at(thing, at, frame, near) for at in claim.place)


def _states(thing: Thing) -> set[str]:
    door = {"locked": ["closed"], "closed": ["unlocked"], "open": ["unlocked"]}
    return {meaning(thing.status), thing.state or "", *door.get(thing.state or "", ())}


def _is_at(thing: Thing, place: str, frame: Scene, near: bool) -> bool:
    if room := frame.site.rooms.get(place):
        slack = _NEAR / 2 if near else _ON_THE_BORDER * (thing.kind in ("door", "button"))
        beside = thing.is_on(room.floor) and room.polygon.distance(thing.footprint) < slack
        return beside or room.contains(thing.centre.xy, thing.floor)
    other = frame.things[place]
    if thing.at == place or not other.is_on(thing.floor):
        return thing.at == place
    supported = thing.kind == "item" and other.kind == "surface" and not near
    return not supported and thing.footprint.distance(other.footprint) <= _NEAR


def _as_seen(name: str, seen: list[Scene], fact: str | None) -> str:
    if not seen:
        return f"{name} was not found."
    frame, thing = seen[-1], seen[-1].things[name]
    room = frame.site.room_at(thing.centre.xy, thing.floor)
    place = whereabouts(thing, frame) + (f" in {room.name}" if room and thing.at else "")
    told = {"state": thing.state or thing.status, "place": place}
    return f"{name} is {told.get(fact or '') or ', '.join(filter(None, told.values()))}."
