"""Turn a sketch into a goal over the scene's names, and settle its open questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentos_core.goal import MAX_CONDITIONS, ROBOT, ROOM, Condition, Goal, at, description_in
from agentos_core.language import Form, Joining, Name, Reading, Situation
from agentos_planner.language import cues, errands, follow_ups, replies, sketch, wording
from agentos_planner.language.description import describe
from agentos_planner.language.linker import Linker
from agentos_planner.language.naming import Mention, Naming
from agentos_planner.language.referents import Wanted
from agentos_planner.language.sketch import Clause, Phrase, Sketch
from agentos_planner.language.staging import Guard, Step, staged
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
        self._linker, self._situation, self._text, self.sketch = linker, situation, text, found
        self._naming = Naming(linker, situation, text, settled)
        self._names, self._focus = situation.names, self._naming.focus
        self._errands, self._objections = errands.Errands(self._naming), self._naming.objections
        self._clauses = sketch.clauses(found)
        self._has_test = any(clause.verb in sketch.GUARDS for clause in self._clauses)
        self.cues = cues.cues(text, found)
        self.questions, self.meanings = self._naming.questions, self._naming.meanings
        self.needs_confirming = False
        self.caveat = ""
        self._withdrawn: list[Condition] = []
        self._skipped: list[set[str]] = []
        self._gone_to = ""
        self.reading = self._read()
        """As if the first choice were right for every question."""

    def _read(self) -> Reading:
        first = self._clauses[0]
        if first.verb in sketch.ALONE:
            return self._without_motion(first)
        goal, under_way = staged(self._steps()), self._situation.under_way
        # With no name to check against the scene, a garbled word could pass for "rise" or "come".
        words = (word for piece in sketch.pieces(self._text) for word in piece.split("'"))
        if not sketch.copied(self.sketch) and not all(map(self._linker.catalogue.is_word, words)):
            self.needs_confirming = True
        # To tell Ben about Ben is a message that the sketch has lost.
        self.needs_confirming |= any(
            c.predicate == "reported" and c.args[0] == c.args[1] for c in goal.conditions
        )
        self.needs_confirming |= cues.has_unread_report(self._text, self.sketch)
        if cues.has_unread_condition(self._text, self.sketch):
            self.caveat, self.needs_confirming = wording.UNREAD_CONDITION, True
        if len(goal.conditions) > MAX_CONDITIONS:
            self._objections.append(wording.too_many(len(goal.conditions)))
        if not (goal.stages or self.questions or (under_way and self._withdrawn)):
            unchanged = f"{self.caveat} {wording.UNCHANGED}".strip()
            self._objections.append(unchanged if under_way else wording.LEFT_ALONE)
        if self._objections:
            self.questions = []
            return Reading("unsupported", None, self._objections[0])
        if not all(question.referent.link.guessable for question in self.questions):
            things = tuple(name for name in self._focus.group if not description_in(name))
            return Reading("ask", None, "", things=things)
        if under_way and "only" in self.cues and set(goal.things) & set(under_way.things):
            self._withdrawn += under_way.conditions
        if under_way and self._joining() == "instead":
            self._withdrawn += follow_ups.redirected(goal, under_way)
            if "instead" in self.cues and not self._withdrawn:
                self._withdrawn += follow_ups.concerning(self._named_in_passing(), under_way)
        return follow_ups.whole(goal, self._joining(), self._situation, self._withdrawn)

    def _named_in_passing(self) -> list[Name]:
        """As in "I have changed my mind about the mug; the book instead"."""
        catalogue, rest = self._linker.catalogue, sketch.uncopied(self._text, self.sketch).split()
        names = (catalogue.by_name[name] for each in catalogue.mentions(rest) for name in each)
        return [name for name in names if name.kind == "item"]

    def _joining(self) -> Joining:
        """A bare "let me know" adds to the task under way."""
        only = self._clauses[0]
        bare = only.verb in sketch.REPORTS and len(only.phrases) < sketch.ORDERS[only.verb]
        adds = bare and len(self._clauses) == 1 and not self.cues & {"instead", "correction"}
        return "after" if adds and self._situation.under_way else cues.joining(self.cues)

    def _steps(self) -> list[Step]:
        # What is to be left alone comes first, since "everything" must leave it out.
        for index, clause in enumerate(self._clauses):
            if clause.verb == "skip":
                self._focus.own_noun = _borrowed_noun(self._clauses, index, self._text)
                self._skip(clause.phrases[0])
        steps: list[Step] = []
        guard, start = None, 0
        for number, stage in enumerate(self.sketch):
            own, guard = self._stage(range(start, start + len(stage)), number, guard)
            steps += [replace(step, guard=guard) for step in own]
            start += len(stage)
            if guard and not own and [c.verb for c in self._clauses[start:]][:1] != ["else"]:
                self._objections += [] if self.questions else [wording.NOTHING_HANGS_ON_IT]
        return [*follow_ups.put_in_doubt(steps, self._situation.under_way), *steps]

    def _stage(
        self, indices: range, number: int, earlier: Guard | None
    ) -> tuple[list[Step], Guard | None]:
        steps: list[Step] = []
        guards: list[Guard | None] = []
        for index in indices:
            clause = self._clauses[index]
            self._focus.own_noun = _borrowed_noun(self._clauses, index, self._text)
            if clause.verb == "else":
                self._objections += [] if earlier or self.questions else [wording.NO_IF]
                guards.append(earlier and earlier.opposite)
            elif clause.verb in sketch.GUARDS:
                guard = self._errands.guard(clause)
                guards.append(guard and guard.after(earlier))
            elif clause.verb != "skip":
                for verb, condition in self._conditions(clause):
                    steps.append(Step(verb, condition, number))
                    self._errands.follow(steps[-1])
                    self._focus.moved |= (
                        {condition.args[0]} if condition.predicate == "at" else set()
                    )
                if self._has_test and clause.phrases:
                    self._errands.note_place(clause.phrases[0])
        if len(guards) > 1:
            self._objections.append(wording.ONE_TEST)
        if guards and guards[0]:
            self._errands.return_to(guards[0])
        return steps, next(iter(guards), None)

    def _without_motion(self, clause: Clause) -> Reading:
        if clause.verb == "stop":
            return follow_ups.stop(self._situation)
        if not clause.phrases:
            return Reading(
                "unsupported", None, wording.NO_ORDER[clause.verb], form=_FORMS.get(clause.verb, "")
            )
        words, named = clause.phrases[0].words, self._naming.named
        found = named(clause.phrases[0]) or named(Phrase(words))
        if clause.verb == "state" and any(name.kind != "door" for name in found):
            found = named(Phrase(f"{words} door")) or found
        names = [name.name for name in found if not description_in(name.name)]
        return replies.reply(clause.verb, words, names, self._situation)

    def _conditions(self, clause: Clause) -> list[tuple[str, Condition]]:
        if clause.verb in errands.VERBS:
            self._withdrawn += [c for p in clause.phrases for c in self._concerning(p.excepted)]
            found = self._errands.steps(clause)
            kept = self._unskipped([Step(verb, c, 0).subject for verb, c in found])
            return [(verb, c) for verb, c in found if Step(verb, c, 0).subject in kept]
        return [(clause.verb, condition) for condition in self._order(clause)]

    def _order(self, clause: Clause) -> list[Condition]:
        verb, naming = clause.verb, self._naming
        if verb in _POSTURES:
            return [Condition(_POSTURES[verb], (ROBOT,))]
        if verb == "come":
            return [at(ROBOT, naming.user(self._names))]
        if verb == "return":
            return [at(ROBOT, naming.origin(ROBOT, self._names))]
        if verb == "go":
            wanted = Wanted(self._names, ROOM, break_ties=False)
            self._gone_to = naming.destination(clause.phrases[0], wanted)
            return [at(ROBOT, self._gone_to)]
        if verb == "same":
            return self._same(clause.phrases[0])
        if verb in _ONE_KIND_ONLY:
            predicate, kind = _ONE_KIND_ONLY[verb]
            message = [sketch.as_written(each.words, self._text) for each in clause.phrases[1:]]
            names = self._subjects(clause, naming.of_kind(kind), kind)
            return [Condition(predicate, (name, *message)) for name in names]
        return self._carrying(clause)

    def _carrying(self, clause: Clause) -> list[Condition]:
        naming = self._naming
        wanted = Wanted(
            naming.things, "item", carried=True, hint=self._gone_to, anywhere=self._has_test
        )
        things = self._subjects(clause, wanted, "thing")
        places = [name for name in self._names if [name.name] != things]
        if clause.verb == "back":
            return [at(thing, naming.origin(thing, places)) for thing in things]
        if clause.verb == "take":
            where = ROBOT
        elif clause.verb == "give":
            where = naming.user(places)
        elif clause.verb == "lay":
            where = naming.asked(clause.phrases[0], wording.where_to(things, self._names), places)
        else:
            phrase = _BIN if clause.verb == "bin" else clause.phrases[1]
            where = naming.destination(phrase, Wanted(places, "surface"))
        return [at(thing, where) for thing in things if thing != where]

    def _same(self, phrase: Phrase) -> list[Condition]:
        earlier, change = self._focus.goal, None
        lead_in = sketch.word_before(phrase.words, self._text)
        if earlier and lead_in not in ("from", "off"):
            sought = any(each.kind == "item" for each in self._focus.stand_ins.values())
            wanted = Wanted(self._names, "item", several=True, sought=sought)
            names = self._naming.find((phrase, False), wanted)
            if ruled_out := self._concerning(phrase.excepted):
                earlier = Goal.of(ruled_out)
            change = follow_ups.same_again(names, earlier, self._naming.known, lead_in)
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

    def _concerning(self, words: str) -> list[Condition]:
        """The conditions of the task under way that are about what the words name."""
        under_way = self._situation.under_way
        names = self._naming.named(Phrase(words)) if words and under_way else ()
        return follow_ups.concerning(names, under_way)

    def _skip(self, phrase: Phrase) -> None:
        names = self._naming.named(phrase)
        ended = follow_ups.concerning(names, self._situation.under_way)
        if not names and phrase.words == "message":
            ended = follow_ups.the_message(self._text, self._situation.under_way)
        self._withdrawn += ended
        self._skipped.append({name.name for name in names})
        if ended:
            self._focus.note([name.name for name in names])  # "don't bring it; give it to Al"
        # The planner goes through any room and door that it needs, so it cannot promise this.
        if not ended and names and names[0].kind not in ("item", "surface", "person"):
            self.caveat, self.needs_confirming = wording.cannot_avoid(names[0]), True

    def _subjects(self, clause: Clause, wanted: Wanted, kind: str) -> list[str]:
        self._withdrawn += self._concerning(clause.phrases[0].excepted)
        names = self._unskipped(self._naming.subjects(clause.verb, clause.phrases[0], wanted, kind))
        self._focus.note(names)
        return names

    def _unskipped(self, names: list[str]) -> list[str]:
        for skipped in self._skipped if len(names) > 1 else ():
            self.needs_confirming |= not skipped
            names = [name for name in names if name not in skipped]
        return names


def _borrowed_noun(clauses: Sequence[Clause], index: int, text: str) -> str:
    """For "the red box and the green one" it looks back; for "red and blue mugs", ahead."""
    own = clauses[index].phrases[:1]
    ahead, back = clauses[index + 1 :], clauses[:index][::-1]
    looks_back = own and not set(own[0].words.split()).isdisjoint(("one", "ones", "other"))
    ordered = [clauses[index], *([*back, *ahead] if looks_back else [*ahead, *back])]
    of_things = (c for c in ordered if c.phrases and c.verb not in ("go", "tell", "ask", "inform"))
    phrases = (clause.phrases[0] for clause in of_things)
    described = (
        describe(Phrase(run), text) for p in phrases for run in (p.words, p.excepted) if run
    )
    nouns = (term(each.words).words[-1:] for each in described if not each.nounless)
    return next((noun[0] for noun in nouns if noun), "")
