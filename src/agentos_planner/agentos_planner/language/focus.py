"""What a conversation is about: the antecedents of "it", "there" and "the other one"."""

from collections.abc import Sequence

from agentos_core.goal import ROBOT, USER, Goal, description_in
from agentos_core.language import Name, Situation
from agentos_planner.language.appearance import is_of_a_person
from agentos_planner.language.words import listed, term

_THING, _GROUP, _PERSON, _PLACE = (
    listed(f"{sort}_pronouns") for sort in ("thing", "group", "person", "place")
)


def is_pronoun(words: str) -> bool:
    return any(words in sort for sort in (_THING, _GROUP, _PERSON, _PLACE))


class Focus:
    """It starts from the earlier turns, and follows the clauses of one sentence."""

    def __init__(self, situation: Situation) -> None:
        self._situation, turns = situation, situation.turns
        self.goal: Goal | None = situation.under_way or (turns[-1].goal if turns else None)
        """The order that a fragment such as "the green one" would change."""
        self.latest: tuple[str, ...] = turns[-1].things if turns else ()
        self.group: tuple[str, ...] = ()
        """The things of the latest order and of those that it was added to."""
        for turn in turns:
            self.group = (self.group if turn.joined else ()) + turn.things
        stages = self.goal.stages if self.goal else ()
        self.stand_ins = {
            name: Name(name, "person" if is_of_a_person(words) else "item")
            for name in (name for stage in stages for name in stage.names)
            if (words := description_in(name))
        }
        """The descriptions of that order and of this sentence, as if they were names."""
        unspoken = situation.under_way.things if situation.under_way and not turns else ()
        self.latest += (*unspoken, *self.stand_ins)
        self.group += (*unspoken, *self.stand_ins)
        self.places = [
            condition.args[-1 if condition.predicate == "at" else 0]
            for condition in (self.goal.conditions if self.goal else ())
        ]
        self.moved: set[str] = set()
        """What the earlier clauses of this sentence will have moved."""
        self.own_noun = ""
        """One that the sentence has, for a phrase of it that has none."""
        self._previous: tuple[str, ...] = ()
        self._noted = False
        self._kinds = {name.name: name.kind for name in situation.names}
        # The last of each in this sentence, so that neither hides the other.
        self._objects: tuple[str, ...] = ()
        self._items: tuple[str, ...] = ()
        self._people: tuple[str, ...] = ()

    def kind(self, name: str) -> str:
        return self.stand_ins[name].kind if name in self.stand_ins else self._kinds.get(name, "")

    def begin_group(self) -> None:
        """From here on, "them" leaves out what the sentence spoke of before."""
        self._noted = False

    def nouns(self) -> list[str]:
        """Those that "the green one" may stand for, likeliest first."""
        of_things = {word for name in self.latest for word in term(name).words[-1:]}
        of_place = term(self.places[-1]).words[-1:] if self.places else ()
        found = [self.own_noun, *(of_things if len(of_things) == 1 else ()), *of_place]
        return [noun for noun in found if noun and noun not in (ROBOT, USER)]

    def note(self, things: Sequence[str], place: str = "") -> None:
        if things:
            self._previous, self.latest = self.latest, tuple(things)
            self.group = (self.group if self._noted else ()) + self.latest
            self._noted = True
        self.places += [place] * bool(place)
        people = [name for name in (*things, place) if self.kind(name) == "person"]
        self._people = tuple(name for name in people if name != USER) or self._people
        self._objects = tuple(name for name in things if name not in people) or self._objects
        self._items = tuple(name for name in things if self.kind(name) == "item") or self._items

    def pronoun(
        self, words: str, pool: Sequence[Name], kind: str
    ) -> tuple[list[Name], bool] | None:
        """What the words stand for, and whether all of it; None if they are no pronoun."""
        if not is_pronoun(words):
            return None
        by_name = {name.name: name for name in pool}

        def known(names: Sequence[str]) -> list[Name]:
            return [by_name[name] for name in dict.fromkeys(names) if name in by_name]

        if words in _PLACE:
            return known(self.places)[-1:] or known(self.latest), False
        if words in _PERSON and (words not in _GROUP or kind not in ("item", "door", "button")):
            recent = self._people if words not in _GROUP or len(self._people) == 1 else ()
            people = [n for n in known(recent or [*self.places, *self.group]) if n.kind == "person"]
            return [name for name in people if name.name != USER], words in _GROUP
        found = known(self.group if words in _GROUP else self._objects or self.latest)
        if kind == "surface":  # "put the book next to it"
            found = found or known(self._previous)
        if kind == "item":
            found = [name for name in found if name.kind != "person"] or known(self._objects)
            if all(name.kind in ("door", "surface") for name in found):
                found = known(self._items) or found  # "take the mug, shut the door, bring it"
            spots = self._situation.spots
            held = known([name for name in spots if ROBOT in spots[name].within])
            found = found or held
        if "both" in words.split() and len(found) == 1:
            noun = term(found[0].name).words[-1:]
            found = [n for n in pool if n.kind == found[0].kind and term(n.name).words[-1:] == noun]
        if "both" in words.split() and len(found) != 2:
            return found * (len(found) > 2), False
        return found, words in _GROUP

    def origin(self, thing: str) -> tuple[str, ...]:
        """Where "back" is: what held a thing before it was last taken from a place of its own."""
        spots = self._situation.spots
        now = [spots[thing].within] if thing in self.moved and thing in spots else []
        earlier = [t.origins[thing] for t in reversed(self._situation.turns) if thing in t.origins]
        hands = {ROBOT, *(name.name for name in self._situation.names if name.kind == "person")}
        places = [within for within in now + earlier if within]
        return next((each for each in places if each[0] not in hands), places[0] if places else ())
