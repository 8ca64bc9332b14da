"""Turn a sketch into a goal over the scene's names, and settle its open questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import MAX_CONDITIONS, ROBOT, ROOM, USER, Condition, Goal, at
from agentos_core.language import Form, Name, Reading, Situation
from agentos_planner.language import cues, follow_ups, replies, sketch, wording
from agentos_planner.language.description import describe
from agentos_planner.language.focus import Focus
from agentos_planner.language.linker import Link, Linker
from agentos_planner.language.referents import Referent, Referents, Wanted
from agentos_planner.language.sketch import Clause, Phrase, Sketch
from agentos_planner.language.words import term

_ONE_KIND_ONLY = {
    "open": ("open", "door"),
    "close": ("closed", "door"),
    "unlock": ("unlocked", "door"),
    "press": ("pressed", "button"),
    "tell": ("told", "person"),
}
_POSTURES = {"sit": "sitting", "stand": "standing"}
_FORMS: dict[str, Form] = {"remark": "remark", "question": "question"}
_BIN = Phrase("bin")

Mention = tuple[Phrase, bool]
"""A phrase is asked about once as a thing, and once (True) as a destination."""


@dataclass(frozen=True)
class Question:
    message: str
    mention: Mention
    referent: Referent
    wanted: Wanted


class Grounding:
    """One sketch of one sentence, with the names that the user has `settled`."""

    def __init__(
        self,
        linker: Linker,
        situation: Situation,
        text: str,
        found: Sketch,
        settled: Mapping[Mention, Sequence[Name]],
    ) -> None:
        self._linker, self._situation, self._text = linker, situation, text
        self.sketch, self._settled, self._names = found, settled, situation.names
        self._focus = Focus(situation)
        self._referents = Referents(linker, situation, text, self._focus)
        self._things = [name for name in self._names if name.kind != ROOM and name.name != USER]
        self.cues = cues.cues(text, found)
        self.questions: list[Question] = []
        self.needs_confirming = False
        self.caveat = ""
        self._objections: list[str] = []
        self._withdrawn: list[Condition] = []
        self._skipped: list[set[str]] = []
        self._gone_to = ""
        self.reading = self._read()
        """As if the first choice were right for every question."""

    def _read(self) -> Reading:
        first = self.sketch[0][0]
        if first.verb in sketch.ALONE:
            return self._without_motion(first)
        clauses = sketch.clauses(self.sketch)
        stage_of = [number for number, stage in enumerate(self.sketch) for _ in stage]
        stages: list[dict[Condition, None]] = [{} for _ in self.sketch]
        # What is to be left alone comes first, since "everything" must leave it out.
        for index in sorted(range(len(clauses)), key=lambda index: clauses[index].verb != "skip"):
            self._focus.own_noun = _borrowed_noun(clauses, index, self._text)
            conditions = self._conditions(clauses[index])
            stages[stage_of[index]] |= dict.fromkeys(conditions)
            self._focus.moved |= {c.args[0] for c in conditions if c.predicate == "at"}
        # With no name to check against the scene, a garbled word could pass for "rise" or "come".
        words = (word for piece in sketch.pieces(self._text) for word in piece.split("'"))
        if not sketch.copied(self.sketch) and not all(map(self._linker.catalogue.is_word, words)):
            self.needs_confirming = True
        goal, under_way = Goal.of(*filter(None, stages)), self._situation.under_way
        if len(goal.conditions) > MAX_CONDITIONS:
            self._objections.append(wording.too_many(len(goal.conditions)))
        if not (goal.stages or self.questions or (under_way and self._withdrawn)):
            unchanged = f"{self.caveat} {wording.UNCHANGED}".strip()
            self._objections.append(unchanged if under_way else wording.LEFT_ALONE)
        if self._objections:
            self.questions = []
            return Reading("unsupported", None, self._objections[0])
        if not all(question.referent.link.guessable for question in self.questions):
            return Reading("ask", None, "", things=self._focus.group)
        if under_way and "only" in self.cues and set(goal.things) & set(under_way.things):
            self._withdrawn += under_way.conditions
        return follow_ups.whole(goal, cues.joining(self.cues), self._situation, self._withdrawn)

    def _without_motion(self, clause: Clause) -> Reading:
        if clause.verb == "stop":
            return follow_ups.stop(self._situation)
        if not clause.phrases:
            return Reading(
                "unsupported", None, wording.NO_ORDER[clause.verb], form=_FORMS.get(clause.verb, "")
            )
        words = clause.phrases[0].words
        found = self._named(clause.phrases[0]) or self._named(Phrase(words))
        if clause.verb == "state" and any(name.kind != "door" for name in found):
            found = self._named(Phrase(f"{words} door")) or found
        return replies.reply(clause.verb, words, [name.name for name in found], self._situation)

    def _conditions(self, clause: Clause) -> list[Condition]:
        verb = clause.verb
        if verb in _POSTURES:
            return [Condition(_POSTURES[verb], (ROBOT,))]
        if verb == "come":
            return [at(ROBOT, self._user(self._names))]
        if verb == "return":
            return [at(ROBOT, self._origin(ROBOT, self._names))]
        phrase = clause.phrases[0]
        if verb == "go":
            wanted = Wanted(self._names, ROOM, break_ties=False)
            self._gone_to = self._destination(phrase, wanted)
            return [at(ROBOT, self._gone_to)]
        if verb == "same":
            return self._same(phrase)
        if verb == "skip":
            self._skip(phrase)
            return []
        if verb in _ONE_KIND_ONLY:
            predicate, kind = _ONE_KIND_ONLY[verb]
            fitting = [name for name in self._names if name.kind == kind]
            message = [sketch.as_written(each.words, self._text) for each in clause.phrases[1:]]
            names = self._subjects(clause, Wanted(fitting, kind), kind)
            return [Condition(predicate, (name, *message)) for name in names]
        if verb == "inspect":
            names = self._subjects(clause, Wanted(self._things, "item", break_ties=False), "thing")
            return [Condition("inspected", (name,)) for name in names]
        return self._carrying(clause)

    def _carrying(self, clause: Clause) -> list[Condition]:
        things = self._subjects(
            clause, Wanted(self._things, "item", carried=True, hint=self._gone_to), "thing"
        )
        places = [name for name in self._names if [name.name] != things]
        if clause.verb == "back":
            return [at(thing, self._origin(thing, places)) for thing in things]
        if clause.verb == "take":
            where = ROBOT
        elif clause.verb == "give":
            where = self._user(places)
        elif clause.verb == "lay":
            where = self._asked(clause.phrases[0], wording.where_to(things, self._names), places)
        else:
            phrase = _BIN if clause.verb == "bin" else clause.phrases[1]
            where = self._destination(phrase, Wanted(places, "surface"))
        return [at(thing, where) for thing in things if thing != where]

    def _same(self, phrase: Phrase) -> list[Condition]:
        earlier, change = self._focus.goal, None
        lead_in = sketch.word_before(phrase.words, self._text)
        if earlier and lead_in not in ("from", "off"):
            names = self._find((phrase, False), Wanted(self._names, "item", several=True))
            if ruled_out := self._concerning(phrase.excepted):
                earlier = Goal.of(ruled_out)
            change = follow_ups.same_again(names, earlier, self._linker.catalogue.by_name, lead_in)
        if change is None:
            self._objections += [] if self.questions else [wording.NO_ORDER["same"]]
            return []
        self._focus.note([c.args[0] for c in change.conditions if c.args[0] != ROBOT])
        adds = cues.joining(self.cues) != "instead"
        self._withdrawn += [] if adds else change.replaced
        self.needs_confirming |= not change.certain or not (
            self.cues or phrase.excepted or "other" in phrase.words
        )
        return change.conditions

    def _named(self, phrase: Phrase) -> Sequence[Name]:
        """What the phrase could be, for a use that needs no question."""
        link = self._referents.find(phrase, Wanted(self._names, "item", several=True)).link
        return link.choices if link.sure or link.ambiguous else ()

    def _concerning(self, words: str) -> list[Condition]:
        """The conditions of the task under way that are about what the words name."""
        under_way = self._situation.under_way
        return (
            follow_ups.concerning(self._named(Phrase(words)), under_way)
            if words and under_way
            else []
        )

    def _skip(self, phrase: Phrase) -> None:
        names = self._named(phrase)
        ended = follow_ups.concerning(names, self._situation.under_way)
        self._withdrawn += ended
        self._skipped.append({name.name for name in names})
        # The planner goes through any room and door that it needs, so it cannot promise this.
        if not ended and names and names[0].kind not in ("item", "surface", "person"):
            self.caveat, self.needs_confirming = wording.cannot_avoid(names[0]), True

    def _subjects(self, clause: Clause, wanted: Wanted, kind: str) -> list[str]:
        phrase = clause.phrases[0]
        link = self._linker.link(phrase.words, self._names)
        if link.sure and link.choices[0] not in wanted.pool:
            other = self._linker.link(phrase.words, wanted.pool)
            if kind == "door" and self._linker.bearing(phrase.words, wanted.pool):
                phrase = replace(phrase, words=f"{phrase.words} door")  # "open the lab"
            elif not (other.sure or other.ambiguous):
                # No answer can help with "open the mug" or "bring me the kitchen".
                self._objections.append(wording.wrong_kind(clause.verb, link.choices[0], kind))
        self._withdrawn += self._concerning(phrase.excepted)
        names = [name.name for name in self._find((phrase, False), replace(wanted, several=True))]
        for skipped in self._skipped if len(names) > 1 else ():
            self.needs_confirming |= not skipped
            names = [name for name in names if name not in skipped]
        self._focus.note(names)
        return names

    def _destination(self, phrase: Phrase, wanted: Wanted) -> str:
        names = self._find((phrase, True), wanted)
        place = names[0].name if names else ""
        self._focus.note((), place)
        return place

    def _find(self, mention: Mention, wanted: Wanted) -> Sequence[Name]:
        if self._is_settled(mention, wanted.pool):
            return self._settled[mention]
        referent = self._referents.find(mention[0], wanted)
        link = referent.link
        if not link.sure:
            message = referent.question or wording.question(mention[0].words, link)
            self.questions.append(Question(message, mention, referent, wanted))
        return link.choices if link.sure else link.choices[:1]

    def _is_settled(self, mention: Mention, pool: Sequence[Name]) -> bool:
        return mention in self._settled and all(name in pool for name in self._settled[mention])

    def _origin(self, thing: str, places: Sequence[Name]) -> str:
        origin = self._focus.origin(thing)
        if origin and origin[0] != ROBOT:
            return origin[0]
        return self._asked(Phrase(thing), wording.no_origin(thing, self._names), places)

    def _user(self, places: Sequence[Name]) -> str:
        if any(place.name == USER for place in places):
            return USER
        return self._asked(Phrase(USER), wording.NO_USER, places)

    def _asked(self, about: Phrase, message: str, places: Sequence[Name]) -> str:
        """A destination that only the user can give."""
        mention = (about, True)
        if self._is_settled(mention, places):
            return self._settled[mention][0].name
        nowhere = Referent(Link((), guessable=False))
        self.questions.append(Question(message, mention, nowhere, Wanted(places, "surface")))
        return ""


def _borrowed_noun(clauses: Sequence[Clause], index: int, text: str) -> str:
    """For "the red box and the green one" it looks back; for "red and blue mugs", ahead."""
    own = clauses[index].phrases[:1]
    ahead, back = clauses[index + 1 :], clauses[:index][::-1]
    looks_back = own and not set(own[0].words.split()).isdisjoint(("one", "ones", "other"))
    ordered = [clauses[index], *([*back, *ahead] if looks_back else [*ahead, *back])]
    phrases = (c.phrases[0] for c in ordered if c.phrases and c.verb not in ("go", "tell"))
    described = (
        describe(Phrase(run), text) for p in phrases for run in (p.words, p.excepted) if run
    )
    nouns = (term(each.words).words[-1:] for each in described if not each.nounless)
    return next((noun[0] for noun in nouns if noun), "")
