"""What a verb and the words after it state. None means that they state nothing for certain."""

from dataclasses import replace

from agentos_memory.english import vocabulary as known
from agentos_memory.english.claims import Claim
from agentos_memory.english.heads import Head
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.places import Place, Route, read_route
from agentos_memory.english.reader import Reader
from agentos_memory.english.words import in_order

_PAIRS = [pair.split(" = ") for pair in in_order("opposites")]
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_SWALLOWED = ("pill", "med", "medicine", "medication")
_BRINGING = ("bring", "deliver", "return", "drop", "leave")


def read_predicate(reader: Reader, head: Head) -> list[Claim] | None:
    reader.mentions.note([each for each in head.subjects if each.is_person])
    if head.verb in ("be", ""):
        return _being(reader, head)
    start = reader.at
    if not head.is_passive:
        particle = reader.take(("on", "off")) if head.verb in (*known.SWITCHING, "drop") else ""
        reader.take([":", "out"])
        reader.take(("up", "down", "back", "away", "over"))
        # A log leaves the object out: "picked bottle; placed on cart".
        is_elided = head.verb in ("place", "deposit") and head.subjects[0].is_person
        if things := reader.phrases() or (reader.mentions.things if is_elided else []):
            is_able = all(map(_can_act, head.subjects))
            is_sensor = head.verb in known.SEEING or head.verb == "block"
            return _acting(reader, head, things, particle) if is_able or is_sensor else None
        reader.at = start
        if head.verb in known.GOING:
            return _going(reader, head)
        if head.verb not in (*known.CHANGING, *known.SWITCHING, *known.SEEING, *known.PLACING):
            return None
        if any(each.is_person for each in head.subjects) or not head.is_past:
            return None
    return _acting(reader, replace(head, subjects=[], is_passive=True), head.subjects, "")


def _can_act(subject: Phrase) -> bool:
    is_agent = subject.may_be_person or subject.is_labelled or subject.head in ("dog", "cat")
    return is_agent and not subject.is_abstract


def _being(reader: Reader, head: Head) -> list[Claim] | None:
    things, is_terse = head.subjects, not head.verb
    if reader.take(known.ABSENT):
        route = read_route(reader)
        if head.is_negated or not (route.source or route.place or reader.at_joint):
            return None
        return _gone(things, route.source or route.place)
    start = reader.at
    if is_terse and (carried := _carried(reader, things[0])):
        return carried
    reader.at = start
    if reader.peek(1) in known.PREPOSITIONS:
        reader.take(("safe", "ready", "snug", "located", "situated", "charging"))
    route = read_route(reader)
    if route.place and not route.source and not route.place.is_ahead:
        return _located(things, route.place, gone=head.is_negated, is_terse=is_terse)
    if route.is_here and all(each.is_concrete for each in things):
        return [Claim(each.name, "location", "", gone=head.is_negated) for each in things]
    reader.at = start
    return _stated(reader, things, known.STATES.get(reader.take(known.STATES), ""), head)


def _carried(reader: Reader, support: Phrase) -> list[Claim] | None:
    """A caption's "a table with a mug on it"."""
    things = reader.phrases() if reader.take(["with"]) else []
    preposition = reader.take(known.PREPOSITIONS)
    if not (things and preposition and support.is_concrete and reader.take(("it", "them"))):
        return None
    return _located(things, Place(support, known.PREPOSITIONS[preposition]), is_terse=True)


def _stated(reader: Reader, things: list[Phrase], state: str, head: Head) -> list[Claim] | None:
    state = _OPPOSITES.get(state, "") if head.is_negated else state
    route = read_route(reader, is_passive=True)
    reader.skip_adverbs()
    is_plain = not route.source and (not route.place or route.place.phrase.is_concrete)
    if not state or not is_plain or reader.peek() in ("to", "with", "on", "that", "in", "as"):
        return None
    if not all(each.is_concrete or (each.is_thing and each.determiner == "the") for each in things):
        return None
    actor = (replace(head, subjects=[route.agent]) if route.agent else head).actor
    room = route.place.phrase.name if route.place and route.place.phrase.is_room else ""
    verb = "" if head.verb == "be" else head.verb
    return [Claim(each.name, "state", state, "", room, actor, verb) for each in things]


def _located(
    things: list[Phrase],
    place: Place,
    actor: str = "",
    verb: str = "",
    *,
    gone: bool = False,
    is_terse: bool = False,
) -> list[Claim] | None:
    held = [each for each in things if place.can_hold(each, is_terse=is_terse)]
    return [place.claim(each, actor, verb, gone=gone) for each in held] or None


def _gone(
    things: list[Phrase], place: Place | None, actor: str = "", verb: str = ""
) -> list[Claim] | None:
    if place:
        return _located(things, place, actor, verb, gone=True)
    lost = [each for each in things if _is_portable(each)]
    return [
        Claim(each.name, "location", "", actor=actor, verb=verb, gone=True) for each in lost
    ] or None


def _is_portable(thing: Phrase) -> bool:
    is_likely = thing.is_concrete or (thing.is_thing and thing.determiner == "the")
    return is_likely and not thing.is_room and not thing.is_person


def _going(reader: Reader, head: Head) -> list[Claim] | None:
    route = read_route(reader)
    if head.verb == "go" and not (route.place or route.source) and reader.take(known.ABSENT):
        return _gone(head.subjects, read_route(reader).source)
    if not route.place or not head.is_past or head.is_negated or route.place.preposition == "with":
        return None
    is_stowed = head.verb == "go" and route.place.preposition == "in"
    is_stowed &= all(each.is_handy for each in head.subjects)
    is_underway = head.verb in ("go", "come", "walk", "drive", "head") and not is_stowed
    if is_underway and not route.place.is_goal:
        return None
    return _located(head.subjects, route.place, verb=head.verb)


def _acting(reader: Reader, head: Head, things: list[Phrase], particle: str) -> list[Claim] | None:
    verb = head.verb
    if verb in known.GIVING and things[0].may_be_person and (given := reader.phrases()):
        reader.mentions.note([*things, *given])
        return _handed(head, given, things[0])
    reader.mentions.note(things)
    if head.is_negated:
        return _denied(reader, head, things)
    if verb in known.SWITCHING and (particle := particle or reader.take(("on", "off"))):
        return _stated(reader, things, particle, head)
    start = reader.at
    if verb == "drop":
        reader.take(["off"])
    route = read_route(reader, is_passive=head.is_passive)
    if not route.place and verb in known.PLACING and reader.take(["there"]):
        route = replace(route, place=reader.mentions.place)
    if route.agent:
        head = replace(head, subjects=[route.agent])
    is_locked_away = verb == "lock" and route.place and not route.place.phrase.is_room
    if verb in known.CHANGING and not is_locked_away:
        reader.at = start
        return _stated(reader, things, known.CHANGING[verb], head)
    if not route.place and verb in ("leave", "keep", "find", "see", "prop", "wedge"):
        reader.skip_adverbs()
        if state := reader.take(known.STATES):
            return _stated(reader, things, known.STATES[state], head)
    if verb in known.SEEING:
        return _seen(reader, head, things, route)
    if route.place and route.place.preposition == "with":
        if route.place.is_goal or verb in ("leave", "drop"):
            reader.mentions.note([route.place.phrase])
            return _handed(head, things, route.place.phrase)
        route = replace(route, place=None)  # "I took it with me"
    if route.place and verb == "get" and route.place.is_ahead:  # "I got the key to the shed"
        route = replace(route, place=None)
    if route.place and verb in known.PLACING and (route.place.is_goal or verb not in known.HOLDING):
        return _located(things, route.place, head.actor, verb)
    return _unplaced(reader, head, things, route)


def _denied(reader: Reader, head: Head, things: list[Phrase]) -> list[Claim] | None:
    if head.verb == "have" and len(head.subjects) == 1:
        definite = [each for each in things if each.determiner == "the" and each.is_concrete]
        return _gone(definite, Place(head.subjects[0], "with"))
    place = read_route(reader).place if head.verb in known.SEEING else None
    is_lost = head.verb == "find" and reader.at_joint and all(each.is_handy for each in things)
    return _gone(things, place, verb=head.verb) if place or is_lost else None


def _handed(head: Head, things: list[Phrase], holder: Phrase) -> list[Claim] | None:
    if head.is_negated or head.verb not in (*known.GIVING, *known.PLACING):
        return None
    return _located(
        list(filter(_is_portable, things)), Place(holder, "with"), head.actor, head.verb
    )


def _seen(reader: Reader, head: Head, things: list[Phrase], route: Route) -> list[Claim] | None:
    if not route.place and reader.peek() in known.VERBS:
        resting = known.VERBS[reader.peek()]
        if resting.form == "ing" and resting.base in known.RESTING:
            reader.at += 1
            route = read_route(reader)
    if route.place:
        return _located(things, route.place, head.actor, head.verb)
    return _here(reader, head, things)


def _here(reader: Reader, head: Head, things: list[Phrase]) -> list[Claim] | None:
    reader.skip_adverbs()
    if not reader.at_joint and reader.peek() != "for":
        return None
    # A delivery vouches for a noun that is not listed.
    is_delivery = head.verb in ("deliver", "drop") and head.actor != reader.mentions.speaker
    goods = [each for each in things if each.is_concrete or (is_delivery and _is_portable(each))]
    named = [each for each in goods if not each.is_room]
    return [
        Claim(each.name, "location", "", actor=head.actor, verb=head.verb) for each in named
    ] or None


def _unplaced(reader: Reader, head: Head, things: list[Phrase], route: Route) -> list[Claim] | None:
    """A deed that names no place to which the things went."""
    verb = head.verb
    if verb in ("leave", "enter", "reach") and things[0].is_room:
        room = Place(things[0], "in")
        return _located(head.subjects, room, verb=verb, gone=verb == "leave")
    if verb in known.LOSING:
        is_named = verb != "remove" or route.source
        return _gone(things, route.source, head.actor, verb) if is_named else None
    if verb == "have" and route.place:
        return None if head.is_past else _located(things, route.place)
    if verb in known.HOLDING and len(head.subjects) == 1 and head.subjects[0].name:
        is_sure = verb not in ("have", "get") or (
            not head.is_past and things[0].determiner == "the"
        )
        if verb == "take" and not route.source and things[0].head in _SWALLOWED:
            return None
        is_vague = verb in ("have", "get", "take", "pick", "hold") and not route.source
        held = [each for each in things if _is_portable(each) and (each.is_handy or not is_vague)]
        if is_sure or route.source:
            return _located(held, Place(head.subjects[0], "with"), head.actor, verb)
    if route.source and verb in ("take", "move", "pick", "collect"):
        return _gone(things, route.source, head.actor, verb)
    return _here(reader, head, things) if verb in _BRINGING and not route.place else None
