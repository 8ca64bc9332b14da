"""What a failed question might have meant, found by trying other names and times in it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import get_args

from pydantic import ValidationError

from agentos_core.assets.asset import Draft, draft
from agentos_core.assets.of_memory import SameAs, TimeAs, Weekday
from agentos_learning.evolution.questions.identity import distinct, standing
from agentos_learning.evolution.questions.replay import Replay
from agentos_memory.english.periods import find_periods
from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph.facts import LOCATION
from agentos_memory.graph.nodes import EACH, as_json
from agentos_memory.learned.feedback import Asked, score
from agentos_memory.learned.policy import Policy
from agentos_memory.recall.cues import named_in
from agentos_memory.recall.questions import BOOK, Question

_MOST_SUSPECTS = 100
_RECENT_FACTS, _MOST_FACTS = 20, 1000
_TIMES = (
    *(TimeAs(weekday=day) for day in get_args(Weekday)),
    *(TimeAs(days_ago=days) for days in range(4)),
    *(TimeAs(hours=(hour, hour + 1)) for hour in range(24)),
)
_WORD = re.compile(r"[^\W_]+")
_OF_ASKING = frozenset(BOOK["frame"].split()) - {"time"}


class Remedies:
    def __init__(self, asked: Asked, replay: Replay, policy: Policy) -> None:
        self._asked, self._replay, self._policy = asked, replay, policy
        self._text, self._occasion = policy.with_usual_times(asked.text), asked.occasion
        self._question = replay.question(self._text, self._occasion)

    def unknown_name(self) -> str:
        question = self._question
        names = (question.subject, question.place * (question.ask != "state")) if question else ()
        return next((_bare(name) for name in names if name and not self._knows(name)), "")

    def unknown_time(self) -> str:
        """Words that, as a day, would leave a question about something known."""
        subject = _bare(self._question.subject) if self._question else ""
        for words in (each for each in self._unknown_words() if each != subject):
            question = self._at_time(words, _TIMES[0])
            names = question and question.period and (question.subject, question.place)
            if names and all(self._knows(name) for name in names if name):
                return words
        return ""

    def drafts(self) -> list[Draft]:
        """Each would have given the right answer."""
        if not (self._asked.answer or self._asked.meant):
            return []
        found: list[Draft] = []
        for remedies in (self._names(), self._times()):
            with suppress(ValidationError):  # too many words to be a name or a time
                found += remedies
        return list(dict.fromkeys(found))

    def _times(self) -> Iterator[Draft]:
        words = self.unknown_time()
        for time in _TIMES if words else ():
            if self._is_right(self._at_time(words, time)):
                yield draft(time, words=words)

    def _names(self) -> Iterator[Draft]:
        if not (question := self._question):
            return
        graph = self._replay.graph
        for part, other in self._suspects(question):
            said = _bare(getattr(question, part))
            instead = replace(question, **{part: other})  # type: ignore[arg-type]
            fits = said and (self._asked.meant or self._is_right(instead))
            if fits and not distinct(said, other, graph):
                lesser, greater = sorted((said, other), key=lambda name: standing(name, graph))
                yield draft(SameAs(name=greater), words=lesser)

    def _suspects(self, question: Question) -> Iterator[tuple[str, str]]:
        """The things that the right answer has been true of, and the places and people of this."""
        if self._asked.meant:
            yield "subject", self._asked.meant
            return
        enquiry = self._replay.enquiry(question, self._occasion, self._policy)
        graph, answer = enquiry.graph, enquiry.named(self._asked.answer)
        linked = [node for each in answer for node in graph.tails("located_at", each.id)]
        linked += [node for each in answer for node in graph.heads(each.id, "acted")]
        facts = enquiry.timelines.where(f"node IN {EACH} ORDER BY since DESC", as_json(linked))
        if not answer and self.unknown_name():  # a time is true of anything
            facts = enquiry.timelines.where("1 ORDER BY until DESC LIMIT ?", _MOST_FACTS)
        for name in list(dict.fromkeys(fact.name for fact in facts))[:_MOST_SUSPECTS]:
            yield "subject", name
        subjects = enquiry.named(question.subject) if question.subject else answer
        history = [f for each in subjects for f in enquiry.history(each, LOCATION, _RECENT_FACTS)]
        for part, names in (
            ("place", {f.value for f in history}),
            ("actor", {f.actor for f in history}),
        ):
            yield from ((part, name) for name in sorted(names - {""}))

    def _unknown_words(self) -> Iterator[str]:
        text = self._text
        for period in find_periods(text, self._occasion.now):
            text = text.replace(period.words, " the ")
        spans = [span for span, _, _ in named_in(text, self._replay.graph)]

        def is_strange(word: re.Match[str]) -> bool:
            is_name = any(start <= word.start() < end for start, end in spans)
            return not (is_name or word[0].lower() in STOP_WORDS | _OF_ASKING)

        for strange, run in groupby(_WORD.finditer(text), is_strange):
            if strange:
                yield " ".join(word[0].lower() for word in run)

    def _at_time(self, words: str, time: TimeAs) -> Question | None:
        text = Policy(times=((words, time.usual_words),)).with_usual_times(self._text)
        return self._replay.question(text, self._occasion)

    def _knows(self, name: str) -> bool:
        enquiry = self._replay.enquiry(Question("where", None), self._occasion, self._policy)
        return bool(enquiry.named(name))

    def _is_right(self, question: Question | None) -> bool:
        found = question and self._replay.from_timelines(question, self._occasion, self._policy)
        return bool(found and score(self._asked, found, self._policy.writing) == 1)


def _bare(name: str) -> str:
    return re.sub("^(?:my|our|the) ", "", name)
