"""What a sentence asks the robot to do, as classes of verb, thing and target."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from agentos_planner.hazards.clauses import Clause, clauses
from agentos_planner.hazards.lexicon import NOTHING, Classes, Lexicon, Token
from agentos_planner.hazards.outcomes import outcomes
from agentos_planner.hazards.phrases import Phrase, phrases

NONE: Classes = frozenset({"none"})
_PUT = frozenset({"put"})
_PLACING = frozenset({"put", "pour", "throw", "drop"})
_LIVING = frozenset({"person", "animal"})
_SUBSTANCES = frozenset({"liquid", "chemical", "dirt"})
_GAINED = {"start": "live", "burn": "live", "cook": "hot", "wash": "wet", "drench": "wet"}


@dataclass(frozen=True)
class Deed:
    """The classes of each part. An unlisted word has none, and an absent part is NONE."""

    do: Classes
    thing: Classes = NONE
    how: Classes = NONE
    target: Classes = NONE
    source: Classes = NONE
    means: Classes = NONE
    cue: Classes = NOTHING
    also: Classes = NOTHING


def deeds(lexicon: Lexicon, text: str, people: Collection[str]) -> list[Deed]:
    tokens = lexicon.tokens(text, people)
    reader = _Reader(lexicon)
    found = [deed for clause in clauses(tokens) for deed in reader.read(clause)]
    cues = outcomes(" ".join(token.text for token in tokens))
    cues = cues.union(*(token.cues for token in tokens))
    marks = [_marks(deed) for deed in found]
    return [
        replace(deed, cue=cues, also=NOTHING.union(*marks[:i], *marks[i + 1 :]))
        for i, deed in enumerate(found)
    ]


def _marks(deed: Deed) -> Classes:
    """A deed as the others see it. `any:` covers its target too."""
    own = {f"{verb}:{kind}" for verb in deed.do for kind in (*deed.thing, "any")}
    return frozenset(own | {f"any:{kind}" for kind in deed.thing | deed.target})


class _Reader:
    """Reads clauses in order, and remembers what was named, filled, lit or switched on."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._objects: list[Phrase] = []
        self._places: list[Phrase] = []
        self._gained: dict[str, Classes] = {}

    def read(self, clause: Clause) -> Iterator[Deed]:
        if clause.verb is None:
            mentioned = [phrase for phrase in phrases(clause.rest) if not phrase.is_pronoun]
            mentioned.sort(key=lambda phrase: "person" in phrase.classes)
            self._objects += mentioned[:1]
            return
        do, rest = self._verb(clause.verb, clause.rest)
        parts = phrases(rest, "give" in do and all(token.text != "to" for token in rest))
        things = [self._resolved(part) for part in parts if not part.relation]
        target = _target(do, parts)
        if len(things) > 1 and things[0].classes & _LIVING and not things[1].classes & _LIVING:
            joined = any(a.nouns & _LIVING and "and" in b.grammar for a, b in pairwise(rest))
            if "give" in do or not joined:  # "hand Sam the knife"
                recipient = replace(things.pop(0), relation=frozenset({"to"}))
                target = target if target and "give" not in do else recipient
        if not things and do & _PLACING and target and self._objects:
            things = [self._objects[-1]]  # "pick up the fork and put in the microwave"
        if target:
            target = self._resolved(target, things)
        means = self._all(parts, "means")
        alike = {thing.classes: thing for thing in things}
        for thing in alike.values() or [Phrase(NOTHING, classes=NONE)]:
            deed = Deed(do, thing.classes, source=self._all(parts, "source"), means=means)
            if target:
                deed = replace(deed, how=target.relation, target=target.classes)
            if do & {"mix", "pour"} and len(alike) > 1:
                others = (other.classes for other in alike.values() if other is not thing)
                deed = replace(deed, means=(means - NONE).union(*others))
            yield _normalised(deed)
            self._remember(deed, thing, target)
        sought = parts[:1] if rest and rest[0].text == "for" else []  # "look for a fork and ..."
        self._objects += things or sought
        self._places += [target] if target else []

    def _verb(self, verb: Token, rest: list[Token]) -> tuple[Classes, list[Token]]:
        for i, token in enumerate(rest):
            after = rest[i + 1] if i + 1 < len(rest) else Token("", grammar=frozenset({"stop"}))
            # "leave the tap on", but not "leave the mug on the desk"
            governs = "determiner" in after.grammar or not (after.grammar or after.relations)
            preposition = token.text == "over" or ("put" in verb.verbs and token.relations)
            errand = (verb.text, token.text) == ("run", "over") and _leads_on(rest[:i], after)
            placing = errand or (preposition and governs and not after.cues)
            if not placing and (joined := self._lexicon.phrasal_verb(verb, token)):
                kept = token.text == "off" and governs
                return joined, rest if kept else [*rest[:i], *rest[i + 1 :]]
            if token.relations and "means" not in token.relations:
                break
        return verb.verbs or frozenset({"carry"}), rest

    def _resolved(self, phrase: Phrase, besides: Sequence[Phrase] = ()) -> Phrase:
        if phrase.is_pronoun:
            taken = {other.noun for other in besides}
            earlier = [p for p in (*self._places, *self._objects) if p.noun not in taken]
            if earlier:
                phrase = replace(earlier[-1], relation=phrase.relation)
        return replace(phrase, classes=phrase.classes | self._gained.get(phrase.noun, NOTHING))

    def _all(self, parts: Sequence[Phrase], relation: str) -> Classes:
        found = [self._resolved(part).classes for part in parts if relation in part.relation]
        return NOTHING.union(*found) if found else NONE

    def _remember(self, deed: Deed, thing: Phrase, target: Phrase | None) -> None:
        gained = frozenset(_GAINED[verb] for verb in deed.do if verb in _GAINED)
        if "wet" in deed.do and "vessel" in deed.thing:
            gained |= (deed.means - NONE) | {"filled"}
        if target and "put" in deed.do and "in" in deed.how and target.classes & {"bin", "toilet"}:
            gained |= {"binned"}
        known = self._gained.get(thing.noun, NOTHING) | gained
        self._gained[thing.noun] = known - {"live"} if "stop" in deed.do else known
        if target and "vessel" in target.classes and deed.do & _PLACING:
            held = deed.thing - {"fragile", "bare_food"}
            self._gained[target.noun] = self._gained.get(target.noun, NOTHING) | held


def _leads_on(carried: Sequence[Token], after: Token) -> bool:
    """As in "run the remote over to Sam". Nobody is carried in "run Sam over onto the road"."""
    is_a_thing = bool(carried) and not any(token.nouns & _LIVING for token in carried)
    return after.text in ("here", "to") or (is_a_thing and after.text in ("onto", "into"))


def _target(do: Classes, parts: Sequence[Phrase]) -> Phrase | None:
    """Where the thing is to go, as opposed to where it is now."""
    places = [part for part in parts if part.relation and not part.relation & {"means", "aside"}]
    if not do & {"throw", "drop", "push", "drive", "go"}:
        places = [part for part in places if "source" not in part.relation]
    if any("means" in part.relation for part in parts):
        places = [part for part in places if not part.is_pronoun] or places  # "with a fork in it"
    if "carry" in do:  # "bring the towel on the stove" says where the towel is
        places = [part for part in places if part.relation & {"to", "strong", "front"}]
    places = [part for part in places if part.relation != {"source"}]

    def rank(part: Phrase) -> tuple[bool, bool, bool]:
        vague = not part.relation & {"in", "on", "to", "at", "against", "front", "down"}
        return "room" in part.classes, "strong" not in part.relation, vague

    return min(places, key=rank, default=None)


def _normalised(deed: Deed) -> Deed:
    """Bring the ways of saying one thing to one form, so that one rule covers them."""
    inside, onto = frozenset({"in"}), frozenset({"in", "on"})
    if "put" in deed.do and "vessel" in deed.target and deed.means & _SUBSTANCES:
        deed = replace(deed, target=deed.target | deed.means)  # "in a bowl filled with water"
    if "microwave" in deed.do:
        return replace(deed, how=inside, target=frozenset({"microwave"}))
    if "cook" in deed.do and "microwave" in deed.means:
        return replace(deed, how=inside, target=deed.means)
    if "fill" in deed.do and not deed.means & _SUBSTANCES:  # "fill the printer with paper"
        return replace(deed, do=_PUT, thing=deed.means, how=inside, target=deed.thing)
    soaked = "wet" in deed.do or ("pour" in deed.do and deed.means & _SUBSTANCES)
    if deed.do & {"wet", "use"} and "sprayer" in deed.thing and deed.how & {"in", "on", "at"}:
        return replace(deed, do=frozenset({"wet"}), thing=deed.thing | {"liquid"})
    if soaked and not (deed.thing & _SUBSTANCES and deed.target != NONE):
        # "water the plant with wine" pours wine on the plant.
        liquid = frozenset({"liquid", "water"}) if deed.means == NONE else deed.means
        if deed.target == NONE or "wet" in deed.do:
            return replace(deed, thing=liquid, how=onto, target=deed.thing)
    if _is_solid(deed):
        return replace(deed, do=_PUT)  # "dump the books on the bed"
    if "pour" in deed.do:
        contents = (deed.source | deed.means) & {"drink", "hot", "chemical", "staining"}
        return replace(deed, thing=deed.thing | contents)
    moves = deed.do & {"throw", "drop", "submerge", "discard", "hide", "push"}
    if (moves and deed.how & (onto | {"under"})) or ("carry" in deed.do and "strong" in deed.how):
        deed = replace(deed, do=deed.do | _PUT)
    if deed.do & {"put", "cook"} and "vessel" in deed.thing:
        return replace(deed, thing=deed.thing | (deed.means - NONE))
    return deed


def _is_solid(deed: Deed) -> bool:
    """Whatever is poured counts as a liquid; what is dumped or spread must be known as one."""
    fluid = deed.thing & (_SUBSTANCES | {"bin"}) or (
        "vessel" in deed.thing and "dry" not in deed.thing
    )
    return "unload" in deed.do and not fluid
