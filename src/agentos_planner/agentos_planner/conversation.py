"""What the planner remembers of the talk: the latest turns, and a question that is open."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agentos_core.goal import Goal
from agentos_core.language import Reading, Situation, Turn
from agentos_core.task import Request
from agentos_planner.learned.logbook import Logbook
from agentos_planner.recollecting import Recollecting

if TYPE_CHECKING:
    from agentos_planner.language import Exchange, Hearing, Interpreter, SecondOpinion

TURNS_KEPT = 50
QUESTION_LIFE_S = 600.0  # a "yes" that comes later must not start what has been forgotten
UNCONTRADICTED = 0.1  # the weight of a task done without complaint: nobody may have been watching
_NAMES_SOMETHING = frozenset(["the", "a", "an", "my", "our", "this", "some"])


@dataclass(frozen=True)
class _Open:
    exchange: "Exchange"
    asked_at: float


class Conversation:
    """Not thread-safe: the planner lets one sentence in at a time."""

    def __init__(
        self, interpreter: Callable[[], "Interpreter"], memory: Recollecting, logbook: Logbook
    ) -> None:
        self._interpreter, self._memory, self._logbook = interpreter, memory, logbook
        self._turns: deque[Turn] = deque(maxlen=TURNS_KEPT)
        self._open: _Open | None = None
        self.request = Request()
        """The latest instruction, with every answer that it has had."""
        self._acted_on: Hearing | None = None

    @property
    def question(self) -> str:
        waiting = self._waiting()
        return waiting.exchange.reading.message if waiting else ""

    @property
    def change_in_doubt(self) -> bool:
        """Whether the open question is about a change to the task that was under way."""
        waiting = self._waiting()
        return bool(waiting and waiting.exchange.hearing.amends)

    def hear(
        self, request: Request, situation: Situation, cloud: "SecondOpinion | None"
    ) -> Reading:
        """A request with answers and no instruction replies to the question that is open."""
        if noted := self._memory.feedback(request.sentence, situation):
            self.request = request
            return noted
        known, waiting = self._logbook.know_how(), self._waiting()
        situation = replace(
            situation, turns=tuple(self._turns), habits=known.names, nicknames=known.nicknames
        )
        answers = request.answers
        if request.is_reply and waiting:
            exchange = waiting.exchange
            request = replace(self.request, answers=self.request.answers + answers)
        elif waiting and answers and self.request == replace(request, answers=answers[:-1]):
            # Read afresh, the sentence could raise another question than the one that was answered.
            exchange, answers = waiting.exchange, answers[-1:]
        else:
            text = self._memory.spelled_out(request.instruction, situation)
            # What came from memory stays on the robot.
            cloud = cloud if text == request.instruction else None
            exchange = self._interpreter().hear(text, situation, cloud)
        asked = exchange.hearing.reading
        for answer in answers:
            exchange.answer(answer, situation, cloud)
        if not (waiting and waiting.exchange is exchange and exchange.hearing.reading is asked):
            waiting = _Open(exchange, time.monotonic())
        self._open, self.request = waiting, request
        self._logbook.heard(exchange.reading)
        return self._settle(exchange, situation)

    def looked(self, situation: Situation) -> Reading:
        if not (waiting := self._open):  # a stop has dropped it
            return Reading("unsupported", None, "the robot was stopped")
        waiting.exchange.hearing.looked(situation)
        self._open = _Open(waiting.exchange, time.monotonic())
        self._logbook.heard(waiting.exchange.reading)
        return self._settle(waiting.exchange, situation)

    def _note(self, text: str, reading: Reading, situation: Situation) -> None:
        goal = reading.goal
        if not (goal or reading.things or _NAMES_SOMETHING.intersection(text.lower().split())):
            return  # "thanks" leaves "it" as it was
        moved = [c.args[0] for c in (goal.conditions if goal else ()) if c.predicate == "at"]
        origins = {name: situation.spots[name].within for name in moved if name in situation.spots}
        self._turns.append(Turn(text, goal, reading.things, origins, reading.joining == "also"))

    def given(self, goal: Goal, situation: Situation) -> Reading:
        """A goal that needed no reading."""
        self._open = self._acted_on = None
        reading = Reading("act", goal, "", things=goal.things)
        self._note(str(goal), reading, situation)
        self._logbook.heard(reading)
        return reading

    def aside(self, sentence: str, reading: Reading, situation: Situation) -> Reading:
        """A sentence that was dealt with elsewhere."""
        self._open, self.request = None, Request(sentence)
        self._memory.change_topic()
        self._note(sentence, reading, situation)
        return reading

    def done(self) -> None:
        if self._acted_on:
            self._acted_on.judge(right=True, weight=UNCONTRADICTED)

    def drop_question(self) -> None:
        self._open = None

    def _waiting(self) -> _Open | None:
        waiting = self._open
        return (
            waiting if waiting and time.monotonic() < waiting.asked_at + QUESTION_LIFE_S else None
        )

    def _settle(self, exchange: "Exchange", situation: Situation) -> Reading:
        if exchange.reading.decision == "ask":
            return exchange.reading
        self._open = None
        if exchange.reading.decision == "act":
            if exchange.hearing.corrects and self._acted_on:
                self._acted_on.judge(right=False)
            self._acted_on = exchange.hearing
        situation, text = replace(situation, turns=tuple(self._turns)), exchange.hearing.text
        reading = self._memory.consult(text, exchange.reading, situation)
        self._note(text, reading, situation)
        return reading
