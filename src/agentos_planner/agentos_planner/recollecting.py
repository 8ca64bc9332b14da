"""The planner's use of the lifelong memory: what it is told, what it is asked, and what it did."""

import logging
import re
import secrets
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agentos_core.errors import AgentOSError
from agentos_core.goal import USER
from agentos_core.language import MAX_SENTENCE_CHARS, Reading, Situation
from agentos_core.moments import local
from agentos_core.protocols import Recall
from agentos_core.recall import MAX_TEXT_CHARS, THIS_RUN, Recollection, Record
from agentos_core.task import Attempt, Result

if TYPE_CHECKING:
    from agentos_memory.learned.replies import Reply

_CITED = 3
_ANSWER_LIFE = timedelta(minutes=10)
_WHAT_THEN = "What is the right answer? Say, for instance, 'it is in the kitchen'."
_MOST_UNWRITTEN = 1000
_WAIT_FOR_THE_FILE_S = 2.0
_NOT_YET = "I cannot write to my memory now; I will try again with the next task."
_DOING = {
    "open_door": "opening",
    "close_door": "closing",
    "unlock_door": "unlocking",
    "press_button": "pressing",
    "call_elevator": "calling",
    "push_object": "pushing",
}
_USUAL = re.compile(
    r"\b(?P<owner>my|the|her|his|their|[^\W\d]+['\u2019]s) (?:usual|favou?rite|preferred|regular)\b"
    r"(?: (?!(?:to|and|then|please|from|on|in|at|for|now|here|over|back|again|thanks?|as|when|if"
    r"|too|up|into|onto|with|but|after|before|first|instead|is|are|was)\b)(?P<kind>\w+))?",
    re.IGNORECASE,
)
_NOTHING_ELSE = re.compile(r"(?:\W|just|please|thanks|thank you|i.ll have|i will have)*", re.I)
_IT = re.compile(r"\b(?:it|them|they)\b(?! (?:that|who)\b)", re.IGNORECASE)


class _Answered(NamedTuple):
    question: str
    found: Recollection | None
    """None if the belief answered it."""
    when: datetime


class Recollecting:
    def __init__(self, recall: Recall, file: Path | None) -> None:
        """The `file` is the memory's, if the robot remembers."""
        self._recall, self._file = recall, file
        self._unwritten: deque[Record] = deque(maxlen=_MOST_UNWRITTEN)
        self._kept = ""
        self._answered: _Answered | None = None
        """The sentence before this one, if it was a question."""

    def overhear(self, text: str) -> None:
        """Before the robot looks and plans: "I left it on the desk, bring it" says where to go."""
        from agentos_planner.language.notes import states_a_fact  # a goal needs no language

        self._kept = ""
        if states_a_fact(text) and not self._reply(text):
            self._keep(text)

    def feedback(self, said: str, situation: Situation) -> Reading | None:
        """While a task is under way, a "no" is about the task."""
        reply = None if situation.under_way else self._reply(said)
        if reply and not reply.feedback:
            return Reading("answer", None, _WHAT_THEN)
        self.change_topic()
        if not (reply and reply.feedback):
            return None
        from agentos_memory.lifelong import LifelongMemory

        if reply.statement:
            self._keep(reply.statement)
        try:
            if self._file:
                with LifelongMemory(self._file, _WAIT_FOR_THE_FILE_S) as memory:
                    memory.learning.note(reply.feedback)
        except AgentOSError as error:
            logging.getLogger(__name__).warning("%s", error)
        noted = f"Thank you.{reply.statement and ' I have noted that '}{reply.statement}"
        return Reading("answer", None, reply.answer.answer if reply.answer else noted)

    def change_topic(self) -> None:
        self._answered = None

    def spelled_out(self, text: str, situation: Situation) -> str:
        """With what was named before in place of "my usual", or of "it" in asking of the past."""
        from agentos_planner.language.notes import form_of, states_a_usual

        topic = next((turn.things for turn in reversed(situation.turns) if turn.things), ())
        if topic and _IT.search(text):
            asked = _IT.sub(f"the {topic[0].replace('_', ' ')}", text, 1)[:MAX_SENTENCE_CHARS]
            text = asked if form_of(asked) == "question" else text
        found = _USUAL.search(text)
        if not found or form_of(text) or states_a_usual(text):
            return text
        owner = found["owner"].lower()
        if owner in ("her", "his", "their"):
            people = [n.name for n in situation.names if n.kind == "person" and n.name != USER]
            named = [name for name in people if name.replace("_", " ") in text.lower()]
            owner = f"{named[0]}'s" if len(named) == 1 else "nobody's"
        question = f"what is {'my' if owner == 'the' else owner} usual {found['kind'] or ''}"
        if not (thing := self._recall.ask(question, 1).value):
            return text
        before, after = text[: found.start()], text[found.end() :]
        before = "bring me " if _NOTHING_ELSE.fullmatch(before + after) else before
        return f"{before}the {thing}{after}"[:MAX_SENTENCE_CHARS]

    def consult(self, text: str, reading: Reading, situation: Situation) -> Reading:
        """Answer a question that the belief cannot, and keep a remark that says something."""
        from agentos_memory.graph.stems import terms
        from agentos_planner.language.notes import claims, form_of

        if reading.form == "question":
            return self._answer(text, reading, situation)
        if reading.decision == "answer":
            question, _ = _with_its_topic(text, reading, situation)
            self._answered = _Answered(question, None, datetime.now())
        if reading.form != "remark":
            return reading
        if len(terms(text)) > 1 and text != self._kept:
            self._keep(text)
        if not (claims(text) or form_of(text)):
            return reading
        if self._unwritten:
            return replace(reading, decision="answer", message=_NOT_YET)
        until = "" if self._file else ", until I am shut down"
        return replace(reading, decision="answer", message=f"I will remember that{until}.")

    def did(self, instruction: str, result: Result) -> None:
        self.change_topic()
        setbacks = "".join(f"; on the way, {report.detail}" for report in result.failures)
        text = f'"{instruction or result.goal}": {result.outcome}, {result.message}{setbacks}'
        id, lessons = Path(result.run_dir).name, enumerate(_lessons(result.steps), 1)
        self._add(
            {"id": id, "text": text[:MAX_TEXT_CHARS], "kind": "task"},
            *(
                {"id": f"{id}/{n}", "text": lesson, "kind": "experience", "session": ""}
                for n, lesson in lessons
            ),
        )

    def _answer(self, text: str, reading: Reading, situation: Situation) -> Reading:
        from agentos_planner.language.replies import reply

        text, about = _with_its_topic(text, reading, situation)
        found = self._recall.ask(text, _CITED)
        self._answered = _Answered(text, found, datetime.now())
        if found.answer:
            cited = ", ".join(evidence.id for evidence in found.evidence)
            return Reading("answer", None, f"{found.answer}\nEvidence: {cited}", things=about)
        if reading.decision == "answer":
            return reading
        if not about:
            return replace(reading, message=f"{found.message} {reading.message}")
        believed = reply("where", "", about[:1], situation)
        return replace(believed, message=f"{found.message} {believed.message}")

    def _reply(self, said: str) -> "Reply | None":
        answered = self._answered
        if not answered or datetime.now() > answered.when + _ANSWER_LIFE:
            return None
        from agentos_memory.learned.replies import Replying

        ask = partial(self._recall.ask, k=_CITED)
        return Replying(answered.question, local(answered.when), answered.found, ask).read(said)

    def _keep(self, text: str) -> None:
        self._kept = text
        self._add({"id": f"said-{secrets.token_hex(4)}", "text": text, "speaker": USER})

    def _add(self, *records: dict[str, str]) -> None:
        """A memory that cannot be written holds up neither an order nor its result."""
        dated = {"time": datetime.now(), "session": THIS_RUN}
        self._unwritten.extend(Record.model_validate(dated | fields) for fields in records)
        try:
            self._recall.add(list(self._unwritten))
            self._unwritten.clear()
        except AgentOSError as error:
            logging.getLogger(__name__).warning("%s", error)


def _with_its_topic(
    text: str, reading: Reading, situation: Situation
) -> tuple[str, tuple[str, ...]]:
    topic = next((turn.things for turn in reversed(situation.turns) if turn.things), ())
    about = reading.things or topic[:1] * bool(_IT.search(text))
    return _IT.sub(f"the {about[0]}", text, 1) if about and not reading.things else text, about


def _lessons(attempts: tuple[Attempt, ...]) -> Iterator[str]:
    """What gave trouble in the building itself, apart from who asked and what was carried."""
    tries = [
        (f"{_DOING[each.step.tool]} {_target(each)}", each.ok)
        for each in attempts
        if each.step.tool in _DOING
    ]
    for doing, failures in Counter(doing for doing, ok in tries if not ok).items():
        yield f"{doing} took {failures + 1} tries" if (doing, True) in tries else f"{doing} failed"


def _target(attempt: Attempt) -> str:
    args = attempt.step.args
    return str(next(args[name] for name in args if name.endswith("_id") and name != "key_id"))
