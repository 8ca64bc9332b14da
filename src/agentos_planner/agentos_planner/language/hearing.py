"""One sentence: sketched, grounded, judged by the router, and sent to the cloud if that helps."""

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from agentos_core.goal import ROBOT, ROOM, Condition, Goal, at
from agentos_core.language import Clarification, Name, Reading, Route, Situation
from agentos_planner.hazards import HazardScreen
from agentos_planner.language import cues, evidence, follow_ups, sketch, voting, wording
from agentos_planner.language.calibration import Features
from agentos_planner.language.disguise import read_with_plain_names
from agentos_planner.language.grounding import Grounding
from agentos_planner.language.linker import Linker
from agentos_planner.language.naming import Mention, Question
from agentos_planner.language.notes import form_of
from agentos_planner.language.place_names import asks_where_it_is
from agentos_planner.language.readers import Reader
from agentos_planner.language.router import Doubt, Outcome, Router
from agentos_planner.language.sketch import Sketch
from agentos_planner.language.words import is_stop

WORTH_ASKING_ABOUT = 0.4  # below this, a question about one name would be beside the point

SecondOpinion = Callable[[str, Situation, Sequence[str]], Reading | None]
"""A larger model's reading of a sentence, given the stretches of it that are private messages."""


@dataclass(frozen=True)
class Faculties:
    reader: Reader
    linkers: Callable[[tuple[Name, ...]], Linker]
    hazards: HazardScreen
    router: Router

    def linker(self, situation: Situation) -> Linker:
        return self.linkers(tuple(situation.names))


class Hearing:
    """While `reading` asks, it asks the `question`, or whether the `offered` reading is right."""

    def __init__(
        self, faculties: Faculties, text: str, situation: Situation, cloud: SecondOpinion | None
    ) -> None:
        self._faculties, self._router = faculties, faculties.router
        self.text, self._id = text, secrets.token_hex(6)
        self.reading = Reading("ask", None, wording.UNCLEAR, route="ask")
        self.question: Question | None = None
        self.offered: Reading | None = None
        self.sketch: Sketch = ()
        self.votes = 0.0
        """The model's own probability for the reading."""
        self.features: Features = {}
        """Those that the router judged the reading by; empty if a rule left it no say."""
        self.about: tuple[str, ...] = ()
        """The things that it is about, or that it may be about while that is the question."""
        self._turns, self._habits = situation.turns, situation.habits
        self.clarification = Clarification()
        self.corrects = False
        """Whether it says that the order before was misread."""
        self.amends = False
        """Whether it seems to be about the task under way."""
        self._settled: dict[Mention, Sequence[Name]] = {}
        self._looked_at: set[str] = set()
        self._judged = False
        self._escalated: Doubt | None = None
        people = [
            form for n in situation.names if n.kind == "person" for form in (n.name, *n.aliases)
        ]
        if reason := faculties.hazards.in_sentence(text, people):
            self.reading = Reading("refuse", None, wording.refusal(reason))
            return
        self.sketch, self.votes, self._share = self._likeliest(situation, people)
        doubt, guess = self._route(situation) if self.sketch else ("sketch", None)
        # A goal from the cloud cannot say what to leave alone, or what is as before.
        leans = any(clause.verb in sketch.LEANING for clause in sketch.clauses(self.sketch))
        if task := situation.under_way:
            # By the words alone, since the sketch is what may be in doubt.
            self.amends = bool(leans or cues.cues(text, ()) or follow_ups.touches(text, task))
        if doubt and cloud and self.reading.decision != "refuse" and not leans:
            self._escalate(doubt, guess, situation, cloud)

    def settle(self, question: Question, chosen: Sequence[Name], situation: Situation) -> None:
        self.judge(right=tuple(chosen) == question.referent.link.choices[:1])
        self._settled[question.mention] = chosen
        self._route(situation)

    def accept(self, offered: Reading, situation: Situation) -> None:
        self.judge(right=True)
        self._conclude(offered, situation)

    def reject(self) -> None:
        self.judge(right=False)
        self.question = self.offered = None
        self.reading = Reading("ask", None, wording.SAY_AGAIN, route="ask")

    def drop(self) -> None:
        self.question = self.offered = None
        self.reading = Reading("unsupported", None, wording.LEFT_ALONE)

    def looked(self, situation: Situation) -> None:
        self._route(situation)
        self._tried("observe", "place", helped=self.reading.decision == "act")

    def judge(self, *, right: bool, weight: float = 1.0) -> None:
        """Teach the router. Only a correction overrules what it was told first."""
        if self._judged and right:
            return
        self._judged = True
        if features := dict(self.features):
            self._router.learn(
                Outcome(id=self._id, route="act", features=features, good=right, weight=weight)
            )
        if self._escalated:
            self._tried("escalate", self._escalated, helped=right)

    def _likeliest(self, situation: Situation, people: Sequence[str]) -> voting.Vote:
        if form := "stop" if is_stop(self.text) else form_of(self.text):
            return voting.Vote(sketch.alone(form), 1.0, 1.0)
        if asks_where_it_is(self.text):
            return voting.Vote(sketch.alone("where", "you"), 1.0, 1.0)

        def meaning(found: Sketch) -> Hashable:
            reading = self._ground(found, situation).reading
            return reading.decision, reading.goal, frozenset(reading.withdrawn)

        read = partial(read_with_plain_names, self._faculties.reader.sketches, people)
        return voting.likeliest(self.text, read, meaning)

    def _ground(self, found: Sketch, situation: Situation) -> Grounding:
        linker = self._faculties.linker(situation)
        as_heard = replace(situation, turns=self._turns, habits=self._habits)
        return Grounding(linker, as_heard, self.text, found, self._settled)

    def _route(self, situation: Situation) -> tuple[Doubt | None, Reading | None]:
        """Set `reading`. Returns what a larger model might clear up, and the guess so far."""
        self.question, self.offered, self.features = None, None, {}
        best, linker = self._ground(self.sketch, situation), self._faculties.linker(situation)
        guess, verb = best.reading, self.sketch[0][0].verb
        if guess.decision in ("unsupported", "answer") or verb == "stop":
            named = next(linker.catalogue.mentions(sketch.pieces(self.text)), set())
            self.reading = replace(guess, things=guess.things or tuple(sorted(named)))
            doubtful = guess.decision == "unsupported" and (verb == "none" or self.votes < 0.5)
            return "unsupported" if doubtful else None, None
        self.corrects = verb == "same" and "correction" in best.cues
        corrects = not best.cues.isdisjoint(("correction", "instead"))
        self.clarification = Clarification((), tuple(dict.fromkeys(best.meanings)), corrects)
        self.about = guess.things
        links = [question.referent.link for question in best.questions]
        if guess.decision == "act" and all(x.evidence for x in links) and not best.needs_confirming:
            found = evidence.features(best, self.votes, self._share, self.text, linker, situation)
            found[evidence.FEW_SHOT] = self._faculties.reader.few_shot
            self.features = found
            guess = replace(guess, confidence=self._router.confidence(self.features))
        if self._router.acts_on(guess.confidence):
            self._conclude(replace(guess, route="act"), situation)
            return None, None
        if links and self.votes >= WORTH_ASKING_ABOUT:
            self._ask(best.questions[0], guess, situation)
            # Nobody but the speaker knows which of two boxes was meant.
            private = any(q.referent.link.ambiguous or q.referent.question for q in best.questions)
            return None if private else "name", guess
        self._confirm(replace(guess, decision="ask") if links else guess, situation, best.caveat)
        return "sketch", guess

    def _ask(self, question: Question, guess: Reading, situation: Situation) -> None:
        choices = tuple(name.name for name in question.referent.link.choices)
        self.about = self.about if question.mention[1] else choices
        self.question, place = question, question.referent.look_at
        self.reading = Reading(
            "ask", guess.goal, question.message, guess.confidence, "ask", choices
        )
        if not place or place in self._looked_at or situation.under_way:
            return
        # Looking is motion, so the sentence itself must be beyond doubt.
        if self._router.acts_on(self.votes) and self._router.worth_trying("observe", "place"):
            self._looked_at.add(place)
            is_room = self._faculties.linker(situation).catalogue.by_name[place].kind == ROOM
            look = Goal.of([at(ROBOT, place) if is_room else Condition("inspected", (place,))])
            self.reading = replace(self.reading, route="observe", look=look)

    def _confirm(self, guess: Reading, situation: Situation, caveat: str = "") -> None:
        message = wording.UNCLEAR
        if guess.decision == "act":
            self._conclude(guess, situation)
            if self.reading.decision == "refuse":
                return
            self.offered = guess
            message = f"{caveat} {wording.confirmation(guess, situation)}".strip()
        self.reading = Reading("ask", guess.goal, message, guess.confidence, guess.route or "ask")

    def _conclude(self, reading: Reading, situation: Situation) -> None:
        self.question = self.offered = None
        reason = reading.goal and self._faculties.hazards.in_goal(reading.goal, situation.names)
        self.reading = Reading("refuse", None, wording.refusal(reason)) if reason else reading

    def _escalate(
        self, doubt: Doubt, guess: Reading | None, situation: Situation, cloud: SecondOpinion
    ) -> None:
        if not self._router.worth_trying("escalate", doubt):
            return
        told = (c.phrases[1].words for c in sketch.clauses(self.sketch) if c.verb == "tell")
        messages = [sketch.as_written(words, self.text) for words in told]
        second = cloud(self.text, situation, messages)
        self._tried("escalate", doubt, helped=False)
        self.reading = replace(self.reading, route="escalate")
        if not (second and second.decision == "act" and second.goal):
            return
        if guess and guess.goal == second.goal and self.features:
            self.features = {**self.features, evidence.CLOUD_AGREES: 1.0}
        else:
            joining = cues.joining(cues.cues(self.text, self.sketch))
            guess = follow_ups.whole(second.goal, joining, situation)
            self.features = {evidence.CLOUD_ALONE: 1.0}
        guess = replace(guess, confidence=self._router.confidence(self.features), route="escalate")
        self._escalated = doubt
        if self._router.acts_on(guess.confidence):
            self._tried("escalate", doubt, helped=True)
            self._conclude(guess, situation)
        else:
            self._confirm(guess, situation)

    def _tried(self, route: Route, doubt: Doubt, *, helped: bool) -> None:
        self._router.learn(Outcome(id=f"{self._id}-{route}", route=route, doubt=doubt, good=helped))
