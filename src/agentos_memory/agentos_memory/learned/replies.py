"""Reading what a person says of an answer.

Only whole sentences of a few forms are read, whose names have no word of grammar in them. So
"no, it's on the desk, go and get it" stays an order, and no stray words become a fact.
"""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from agentos_core.goal import USER
from agentos_core.recall import Recollection
from agentos_memory.english.periods import find_periods
from agentos_memory.english.words import STOP_WORDS
from agentos_memory.graph.stems import terms
from agentos_memory.learned.feedback import Feedback, confirming
from agentos_memory.recall.questions import BOOK, read_question

HOW_TO_REPLY = 'say what the right answer was, as in "no, it was in the kitchen"'
_LONGEST = 200
_POLITE = re.compile(r"\b(?:thanks|thank you|please|sorry|actually|really|oh|um+|robot)\b")
_NO = re.compile(
    r"(?:(?:no|nope|nah|wrong|incorrect|not quite|that(?:'s| is| was) (?:wrong|not (?:right|true)))"
    r"\b ?)+"
)
_YES = re.compile(
    r"(?:(?:yes|yeah|yep|right|correct|exactly|that(?:'s| is| was) (?:right|correct|it))\b ?)+"
)
_IT = r"(?:it|that|they|he|she|(?:the|my|our) (?P<subject>.+?))"
_IS = r"(?P<be>'s|'re| is| are| was| were)"
_AT = BOOK["parts"]["at"].replace("|to)", ")")
_NOT = r"(?:it|they|he|she)(?:(?:'s|'re| is| are| was| were) not| (?:is|are|was|were)n't)"
_RULED_OUT_BEFORE = re.compile(rf"^(?:{_NOT}|not) .+? (?:but |(?=(?:it|they){_IS}))")
_RULED_OUT_AFTER = re.compile(rf"(?: now)?(?: not (?:{_AT} )?(?:the |my )?\w+(?: \w+)?)?$")
_ONLY_DENIES = re.compile(rf"(?:{_NOT}(?: there| {_AT} (?:the|my) \w+(?: \w+)?)?|not there)?")
_ONLY_AGREES = re.compile(r"(?:(?:it|they) (?:is|are|was|were))?")
_UNKNOWABLE = re.compile(r"there (?:is|was) no answer|you (?:can't|cannot|couldn't) know(?: that)?")
_PLACE = rf"(?:in (?P<room>.+?) (?!in ))?(?P<at>{_AT}) (?P<gist>.+?)(?: in (?P<around>.+?))?"
_WHERE = (
    rf"(?:{_IT}{_IS} (?:now |still )?)?{_PLACE}",
    rf"(?:i|we) (?:put|left) (?:it|them) {_PLACE}",
    r"(?P<gist>.+?) (?P<has>has|have) (?:it|them)",
)
_FORMS = {
    **dict.fromkeys(("where", "where_before", "where_first", "where_found"), _WHERE),
    **dict.fromkeys(("is_at", "who_has"), _WHERE),
    "state": (rf"{_IT}{_IS} (?:now |still )?(?P<gist>{BOOK['parts']['state']})",),
    "who": (r"(?P<gist>.+?) did(?: it)?", r"(?:it|that) was (?P<gist>.+)"),
    **dict.fromkeys(("when", "when_seen"), (r"(?:(?:it|that) (?:was|is) )?(?P<time>.+)",)),
}
_ANY_ANSWER = (rf"(?:(?:it|that)(?:'s| is| was) )?(?:{_AT} )?(?P<gist>.+)",)
_MEANS = (
    r"i meant? (?P<meant>.+)",
    r"(?:the|my|our) (?P<subject>.+?) (?:is|are) (?P<meant>the .+)",
)
_ARTICLE = re.compile(r"^(?:the|an?|my|our) ")
_IN_NO_NAME = (STOP_WORDS - {"of", "can"}) | {
    "stop", "halt", "go", "come", "wait", "hurry", "cancel", "never", "now", "earlier", "later",
    "wrong", "fine", "enough", "ok", "okay", "again", "still", "anymore", "one",
}  # fmt: skip
_MOST_WORDS = 4
_PAST = re.compile(r"\b(?:was|were|did|had)\b", re.IGNORECASE)


class Reply(NamedTuple):
    feedback: Feedback | None
    """None for a bare "no"."""
    statement: str = ""
    """The correction as a sentence that stands alone, if it tells a place or a state, and when."""
    answer: Recollection | None = None
    """To the question as it was meant."""


class Replying:
    """To the answer `found` for a question. It is read without assets, which change no record."""

    def __init__(
        self,
        text: str,
        now: datetime,
        found: Recollection | None,
        ask: Callable[[str], Recollection],
    ) -> None:
        self._text, self._now, self._found, self._ask = text, now, found, ask
        self._question = read_question(text, now)

    def read(self, said: str, *, is_feedback: bool = False) -> Reply | None:
        """If it `is_feedback` for sure, a bare name will do. None if it is of no known form."""
        plain = _POLITE.sub(" ", said[: _LONGEST + 1].casefold().replace("\u2019", "'"))
        plain = " ".join(re.findall(r"\w+(?:[':./-]\w+)*", plain))
        no, yes = _NO.match(plain), _YES.match(plain)
        rest = re.sub(r"^its\b", "it's", plain[lead.end() :] if (lead := no or yes) else plain)
        if len(said) > _LONGEST or ("?" in said and not lead):
            return None
        if yes and _ONLY_AGREES.fullmatch(rest):
            return Reply(confirming(self._text, self._found)) if self._found else None
        if no and _ONLY_DENIES.fullmatch(rest):
            return Reply(None)
        if _UNKNOWABLE.fullmatch(rest):
            return Reply(Feedback(text=self._text, unanswerable=True))
        rest = _RULED_OUT_AFTER.sub("", _RULED_OUT_BEFORE.sub("", rest), 1)
        forms = (*_MEANS, *_FORMS.get(self._question.ask if self._question else "", ()))
        for form in (*forms, *_ANY_ANSWER * is_feedback):
            if not (found := re.fullmatch(form, rest)):
                continue
            parts = {name: words for name, words in found.groupdict().items() if words}
            # Without a "no", only "it is ..." is sure to be about the answer.
            is_about_it = no or is_feedback or ("be" in parts and "subject" not in parts)
            if is_about_it and (reply := self._of_parts(parts)):
                return reply
        return None

    def _of_parts(self, parts: dict[str, str]) -> Reply | None:
        if "time" in parts:
            periods = find_periods(parts["time"], self._now)
            is_a_time = periods and not terms(parts["time"].replace(periods[0].words, ""))
            return Reply(Feedback(text=self._text, answer=parts["time"])) if is_a_time else None
        if parts.get("gist") in ("i", "me"):
            parts["gist"] = USER
        names = [parts[name] for name in parts.keys() & {"gist", "room", "around", "meant"}]
        subject = self._question.subject if self._question else ""
        if not terms(parts.get("subject", "")).keys() <= terms(subject).keys():
            return None
        is_state = "be" in parts and "at" not in parts
        if not (is_state or all(map(self._is_a_name, names))):
            return None
        if "meant" in parts:
            return self._as_meant(_ARTICLE.sub("", subject), _ARTICLE.sub("", parts["meant"]))
        is_present = parts.get("be", " was").strip() not in ("was", "were") or "has" in parts
        if is_present and (self._question and self._question.period):
            return None  # it says nothing of that time
        feedback = Feedback(text=self._text, answer=_ARTICLE.sub("", parts["gist"]))
        at = "with" if "has" in parts else parts.get("at", "")
        holds = f"{at} {parts['gist']}".strip() if at or is_state else ""
        return Reply(feedback, holds and self._statement(holds, is_present=is_present))

    def _as_meant(self, said: str, meant: str) -> Reply | None:
        pattern = rf"\b{re.escape(said)}\b"
        reworded, count = re.subn(pattern, meant, self._text, count=1, flags=re.IGNORECASE)
        if not (said and count and (found := self._ask(reworded)).answer):
            return None
        return Reply(confirming(self._text, found).model_copy(update={"meant": meant}), "", found)

    def _statement(self, holds: str, *, is_present: bool) -> str:
        question, periods = self._question, find_periods(self._text, self._now)
        if not (question and self._is_a_name(subject := question.subject)) or len(periods) > 1:
            return ""
        if not (self._found and "your " in self._found.answer.lower()):
            subject = re.sub("^(?:my|our) ", "the ", subject)  # "my mug" was taken as "the mug"
        if periods:
            return f"{subject} was {holds} {periods[0].words}."
        asks_of_now = question.ask in ("where", "is_at", "state", "who_has")
        is_of_now = is_present or (asks_of_now and not _PAST.search(self._text))
        return f"{subject} is {holds} now." if is_of_now else ""

    def _is_a_name(self, words: str) -> bool:
        own = _ARTICLE.sub("", words).split()
        is_plain = 0 < len(own) <= _MOST_WORDS and _IN_NO_NAME.isdisjoint(own)
        return is_plain and not find_periods(words, self._now)
