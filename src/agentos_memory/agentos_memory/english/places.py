"""Where a clause puts something: "from the shelf to the desk in the study"."""

from dataclasses import dataclass, replace

from agentos_memory.english.claims import Claim
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.reader import AUXILIARIES, Reader
from agentos_memory.english.vocabulary import DIRECTIONS, PREPOSITIONS, SOURCES
from agentos_memory.english.words import key, listed

_IDIOMS = listed("idioms")
_SURFACES, _ENCLOSURES, _POINTS = (
    listed("surfaces"),
    listed("vessels", "enclosures"),
    listed("points"),
)
_ONLY_SPATIAL = ("next to", "under", "behind", "in front of")
_MOST_STEPS = 6


@dataclass(frozen=True)
class Place:
    phrase: Phrase
    preposition: str
    room: str = ""
    is_goal: bool = False
    """Reached by "to", "onto" or "into"."""

    def can_hold(self, thing: Phrase, *, is_terse: bool = False) -> bool:
        """Whether this reads as a physical fact. A terse line has no verb to vouch for it."""
        spot = self.phrase
        # What a known thing is beside is physical, even if it is called "the balance".
        is_landmark = thing.is_handy and self.preposition in _ONLY_SPATIAL
        is_figure = spot.is_abstract and not (is_landmark and spot.determiner == "the")
        if thing.is_abstract or is_figure or not (thing.name and spot.name):
            return False
        article = "the " if spot.determiner else ""
        if f"{self.preposition} {article}{key(' '.join(spot.words))}" in _IDIOMS:
            return False
        if self.preposition == "with":
            if is_terse and not spot.is_person:
                return False
            return not thing.is_person and (thing.is_concrete or thing.determiner == "the")
        if thing.is_person:
            is_town = spot.is_person and not spot.determiner and self.preposition in ("in", "at")
            return spot.is_place or (is_town and not is_terse and not self.is_goal)
        if thing.is_room and is_terse:
            return False
        if spot.is_place or (spot.is_concrete and (thing.is_concrete or not is_terse)):
            return True
        is_definite = thing.determiner == spot.determiner == "the" and not is_terse
        return is_definite or (thing.is_concrete and bool(spot.determiner or spot.is_person))

    @property
    def is_ahead(self) -> bool:
        """Reached by a plain "to", which cannot follow "is"."""
        return self.is_goal and self.preposition in ("at", "with") and self.phrase.name != "home"

    def claim(self, thing: Phrase, actor: str = "", verb: str = "", *, gone: bool = False) -> Claim:
        value, link = self.phrase.name, self._preposition_for(thing)
        return Claim(thing.name, "location", value, link, self.room, actor, verb, gone)

    def _preposition_for(self, thing: Phrase) -> str:
        """A plain "to" leaves a thing in a room or a drawer, but on a desk."""
        spot = self.phrase
        if not self.is_ahead or self.preposition == "with":
            return self.preposition
        if spot.is_room or spot.head in _ENCLOSURES or (thing.is_person and spot.head == "bed"):
            return "at" if spot.head in _POINTS else "in"
        return "on" if spot.head in _SURFACES and not thing.is_person else "at"


@dataclass(frozen=True)
class Route:
    place: Place | None = None
    source: Place | None = None
    agent: Phrase | None = None
    is_here: bool = False


def read_route(reader: Reader, *, is_passive: bool = False) -> Route:
    """Reads as many phrases of place as follow."""
    steps: list[Place] = []
    sources: list[Place] = []
    agent, latest, is_here = None, steps, False
    for _ in range(_MOST_STEPS):
        start = reader.at
        if (reader.peek() == "," and reader.peek(1) in PREPOSITIONS) or (
            sources and reader.peek() == "and" and reader.peek(1) in ("into", "onto")
        ):
            reader.at += 1
        is_here |= "here" in reader.skip_adverbs()
        reader.at += reader.peek() == "out" and reader.peek(1) in PREPOSITIONS
        word = reader.peek()
        reader.at += 1
        phrase = reader.phrase() if word in PREPOSITIONS or word in SOURCES else None
        if word in DIRECTIONS and not phrase:
            steps.append(
                Place(Phrase(word, ("room",)), "at" if word == "home" else "", is_goal=True)
            )
        elif not phrase or (steps and phrase.is_abstract) or _is_subject(reader, start):
            reader.at = start
            break
        elif word == "by" and is_passive and phrase.may_be_person:
            agent = phrase
        elif word in SOURCES:
            latest = sources
            latest.append(Place(phrase, "in" if word == "out of" or phrase.is_room else "at"))
        elif word == "with" and (steps or not phrase.may_be_person):
            reader.at = start
            break
        else:
            latest = steps if word.endswith("to") else latest
            latest.append(_step(word, phrase))
    place = _innermost(steps)
    reader.mentions.place = place or reader.mentions.place
    return Route(place, _innermost(sources), agent, is_here)


def _is_subject(reader: Reader, start: int) -> bool:
    """After a comma, "in the hall is a box" begins a new clause."""
    return reader.sentence.words[start] == "," and reader.peek() in AUXILIARIES


def _step(word: str, phrase: Phrase) -> Place:
    is_holder = word == "to" and phrase.may_be_person
    is_goal = word in ("to", "into", "onto", "in to", "on to")
    return Place(phrase, "with" if is_holder else PREPOSITIONS[word], is_goal=is_goal)


def _innermost(steps: list[Place]) -> Place | None:
    if not steps:
        return None
    is_only_a_direction = len(steps) > 1 and not steps[0].preposition  # "upstairs in the study"
    first, *rest = steps[1:] if is_only_a_direction else steps
    # In "in the kitchen on the counter" the room comes first.
    if first.phrase.is_room and rest and _is_spot(rest[0]):
        return replace(rest[0], room=first.phrase.name, is_goal=first.is_goal)
    around = [step.phrase for step in rest if step.preposition in ("in", "at")]
    room = next((each for each in around if each.is_room), next(iter(around), None))
    return replace(first, room=room.name if room else "")


def _is_spot(step: Place) -> bool:
    phrase = step.phrase
    is_storey = phrase.head == "floor" and len(phrase.words) > 1
    is_support = step.preposition in ("on", "in", "under", "at", "behind")
    return is_support and phrase.is_concrete and not (phrase.is_room or is_storey)
