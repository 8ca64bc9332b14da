"""The clauses that search, ask, report, or set a condition."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.goal import ROBOT, ROOM, USER, Condition, at
from agentos_planner.language import sketch, wording
from agentos_planner.language.claims import Claim, read_claim
from agentos_planner.language.focus import is_pronoun
from agentos_planner.language.naming import Naming
from agentos_planner.language.referents import Wanted
from agentos_planner.language.sketch import Clause, Phrase
from agentos_planner.language.staging import Guard, Step
from agentos_planner.language.words import listed

VERBS = ("find", "ask", "check", "inspect", *sketch.REPORTS)

_ANYBODY, _WHEREABOUTS = listed("anybody"), listed("whereabouts")
_THE_TOPIC = ("it", "that", "this", "one", "they", "them")
_DOOR_STATES = ("open", "closed", "shut", "locked", "unlocked")


class Errands:
    def __init__(self, naming: Naming) -> None:
        self._naming, self._focus = naming, naming.focus
        self._said = sketch.pieces(naming.text)
        self._has_user = USER in naming.linker.catalogue.by_name
        self._topic: list[str] = []
        """What a bare "tell me" is about."""
        self._latest: Step | None = None
        self._looked_in = ""

    def follow(self, step: Step) -> None:
        """Keep up with every step of the sentence."""
        latest, self._latest = self._latest, step
        if step.verb in ("come", "return", "sit", "stand") or (step.verb == "tell" and self._topic):
            return
        looks = {step.verb, latest and latest.verb} <= {"check", "inspect"}
        alike = latest and (latest.verb, latest.number) == (step.verb, step.number)
        self._topic = list(dict.fromkeys([*(self._topic if looks or alike else ()), step.subject]))

    def return_to(self, guard: Guard) -> None:
        """After a branch, "it" is again what was tested."""
        carried = self._latest and self._latest.condition.predicate == "at"
        self._topic, self._latest = [guard.test.args[0]], None
        if not (carried and guard.test.predicate == "is"):
            self._focus.note(self._topic)

    def steps(self, clause: Clause) -> list[tuple[str, Condition]]:
        """Each condition, with the verb that it counts as."""
        verb, phrases = clause.verb, clause.phrases
        if verb in ("find", "ask") and not (self._latest and self._latest.verb in ("find", "ask")):
            self._focus.begin_group()
        surveys = phrases and phrases[0].words in _ANYBODY and phrases[0].place
        if (verb == "find" and not surveys) or (verb == "ask" and phrases[0].words in _ANYBODY):
            return self._search(phrases[-1])
        if verb == "ask":
            people = self._people(verb, phrases[0])
            things = self._about(phrases[1], sought=True)
            return [(verb, Condition("asked", (p, thing))) for p in people for thing in things]
        if verb in sketch.REPORTS:
            return [(verb, condition) for condition in self._report(clause)]
        if surveys:
            phrases = (Phrase(phrases[0].place),)  # "see if anyone is in the hall"
        # To check a place, a door or a fixture is to want to hear of it.
        checks = f" check {phrases[0].words} " in self._without(("the", "on", "my", "our", "that"))
        found = []
        for name in self._about(phrases[0], rooms=True):
            kind = self._kind(name)
            tells = verb == "check" or kind == ROOM or (checks and kind != "item")
            found.append(("check", self._told(USER, name)) if tells else (verb, _inspected(name)))
        return found

    def guard(self, clause: Clause) -> Guard | None:
        """None, with an objection or a question, if there is no such test."""
        subject, predicate = clause.phrases
        claim = read_claim(predicate.words) if predicate == Phrase(predicate.words) else None
        absent = subject.words.startswith("no ")
        subject = replace(subject, words=subject.words.removeprefix("no "))
        self._focus.begin_group()
        asked = len(self._naming.questions)
        test = claim and self._test(subject, claim)
        if not (claim and test):
            if not claim or len(self._naming.questions) == asked:
                said = " ".join(map(sketch.in_words, clause.phrases))
                self._naming.objections.append(wording.no_test(said))
            return None
        self._topic = [test.args[0]]
        negations = (not claim.true, absent, clause.verb == "unless", claim.words == "locked")
        return Guard(test, sum(negations[: 3 + (test.predicate == "unlocked")]) % 2 == 0)

    def note_place(self, phrase: Phrase) -> None:
        """Where a thing was said to be, for a later "if it isn't there"."""
        places = self._naming.named(Phrase(phrase.place)) if phrase.place else ()
        self._looked_in = places[0].name if len(places) == 1 else self._looked_in

    def _test(self, subject: Phrase, claim: Claim) -> Condition | None:
        there = self._looked_in
        if self._latest and self._latest.verb in ("go", "check", "inspect"):
            place = self._latest.subject
            there = place if self._kind(place) in (ROOM, "surface") else there
        of_a_door = claim.sort == "state" and claim.words in _DOOR_STATES
        if claim.sort in ("there", "found") and self._topic == [there]:
            self._topic = []  # "go to the study, and if it is there, ..."
        names = self._about(subject, sought=claim.sort == "found", rooms=of_a_door, door=of_a_door)
        if len(names) != 1 or self._kind(names[0]) == ROOM:
            return None
        name, everything = names[0], self._naming.names
        if claim.sort == "found" or (claim.sort == "there" and there in ("", name)):
            return Condition("found", (name,))
        if claim.sort == "there":
            return at(name, there)
        if claim.sort == "state":
            if of_a_door and self._kind(name) == "door":
                return Condition("unlocked" if claim.words == "locked" else claim.words, (name,))
            return Condition("is", (name, claim.words))
        others = [each for each in everything if each.name != name]
        if claim.sort == "holds":
            held = self._naming.find((Phrase(claim.words), False), Wanted(others, "item"))
            self._focus.note([each.name for each in held])
            return at(held[0].name, name) if held else None
        place = self._naming.destination(Phrase(claim.words), Wanted(others, "surface"))
        return at(name, place) if place else None

    def _search(self, phrase: Phrase) -> list[tuple[str, Condition]]:
        names = self._about(phrase, sought=True, rooms=True)
        found = [
            ("go", at(ROBOT, name)) if self._kind(name) == ROOM else ("find", _found(name))
            for name in names
        ]
        hint = self._naming.descriptions.tidied(phrase).place
        places = [each.name for each in self._naming.named(Phrase(hint))] if hint else []
        spots = self._naming.situation.spots
        believed = {place for name in names if name in spots for place in spots[name].within}
        if len(places) == 1 and places[0] not in (*believed, *names):
            return [("go", at(ROBOT, places[0])), *found]  # the search starts where it was told to
        return found

    def _report(self, clause: Clause) -> list[Condition]:
        to, about = (
            clause.phrases[: clause.verb == "inform"],
            clause.phrases[clause.verb == "inform" :],
        )
        names = self._about(about[0], rooms=True) if about else self._topic
        people = self._people("tell", to[0]) if to else [USER]
        if not names and not about:
            earlier = self._focus.goal.conditions if self._focus.goal else ()
            passed_on = [c for c in earlier if c.predicate in ("told", "reported")][-1:]
            if passed_on and to:  # "tell Ana instead"
                return [replace(c, args=(p, c.args[1])) for c in passed_on for p in people]
            names = [*self._focus.latest] or [
                self._naming.asked(Phrase(clause.verb), wording.WHAT_ABOUT, self._naming.names)
            ]
        return [self._told(person, name) for person in people for name in names if name]

    def _told(self, person: str, name: str) -> Condition:
        """With nobody to tell, the robot only looks."""
        if person != USER or self._has_user:
            return Condition("reported", (person, name))
        return at(ROBOT, name) if self._kind(name) == ROOM else _inspected(name)

    def _people(self, verb: str, phrase: Phrase) -> list[str]:
        names = self._naming.subjects(verb, phrase, self._naming.of_kind("person"), "person")
        self._focus.note(names)
        return names

    def _about(
        self, phrase: Phrase, *, sought: bool = False, rooms: bool = False, door: bool = False
    ) -> list[str]:
        naming, words = self._naming, self._naming.descriptions.tidied(phrase).words
        people = any(self._kind(name) == "person" for name in self._topic)
        if words in _THE_TOPIC and self._topic and not (people and words == "it"):
            names = self._topic
        else:
            sought |= naming.descriptions.is_new(phrase) or not _WHEREABOUTS.isdisjoint(self._said)
            pool = [name for name in naming.names if name.name != USER] if rooms else naming.things
            kind = "door" if door and not is_pronoun(words) else "item"
            wanted = Wanted(pool, kind, break_ties=door, sought=sought, anywhere=True)
            names = naming.subjects("inspect", phrase, wanted, "thing")
        if door or self._is_said_of(phrase, _DOOR_STATES):
            names = [self._door_of(name) for name in names]
        self._focus.note(names)
        return names

    def _door_of(self, name: str) -> str:
        """ "Is the shed locked?" is about its door."""
        doors = self._naming.of_kind("door").pool if self._kind(name) == ROOM else ()
        own = self._naming.linker.bearing(name.replace("_", " "), doors)
        return own[0].name if len(own) == 1 else name

    def _is_said_of(self, phrase: Phrase, states: Sequence[str]) -> bool:
        said = self._without(("is", "still"))
        return any(f" {phrase.words} {state} " in said for state in states)

    def _without(self, idle: Sequence[str]) -> str:
        return f" {' '.join(word for word in self._said if word not in idle)} "

    def _kind(self, name: str) -> str:
        return self._focus.kind(name)


def _found(name: str) -> Condition:
    return Condition("found", (name,))


def _inspected(name: str) -> Condition:
    return Condition("inspected", (name,))
