"""What is settled by the words alone: a call to stop, the wake word, and the robot's own echo."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from agentos_planner.language.words import is_retraction, is_stop, one_slip_apart

WAKE_WORD = "robot"
VERBS = (
    "put", "fetch", "bring", "take", "move", "carry", "get", "pick", "hand", "give", "leave", "go",
    "head", "walk", "come", "open", "close", "unlock", "press", "find", "check", "tell",
)  # fmt: skip

_WORD = re.compile(r"[^\W_]+(?:'\w+)?")
_CLAUSE_END = re.compile(r"[.,;:!?]")
_URGENT = re.compile(r"\b(?:stop|halt|abort|whoa|woah)\b")
# Noise takes the "s" or the "p" first. Said alone, none of these could be an order.
_LIKE_STOP = {
    "stops", "stopped", "top", "stock", "stuff", "stomp", "stab", "step", "sop", "stoop", "stup",
    "stuck", "stalk", "staff", "stub", "stump", "stap", "stoff", "star",
    "start", "shop", "holt",
    "hold", "alt",
}  # fmt: skip
_AS_A_NOUN = re.compile(r"\b(?:the|a|an|next|last|first|non|bus|door) $")
_IN_A_MESSAGE = re.compile(
    r"\b(?:(?:tell|ask|remind) (?!it |the robot |you )|let \S+ know )\S+ .*\S $"
)
_AS_AN_ERRAND = re.compile(r"\b(?:and|then) stop (?:there|at|in)\b|\bstop (?:by|off)\b")
_DANGLING = {
    "and", "then", "or", "but", "if", "the", "a", "my", "to", "into", "onto", "on", "in", "from",
    "with", "of", "um", "uh",
}  # fmt: skip
_SEQUEL = re.compile(rf"(?:and then|then|and|after that) (?:{'|'.join(VERBS)})\b")
_LONGEST_CALL = 2
_OWNERS = ("the", "my", "our", "his", "its", "one", "no", "not")
_GREETING = r"(?:(?:hey|hi|hello|ok|okay|oh|um|uh|so|now|please|excuse me)\W+)*"


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("\u2019", "'"))


def calls_stop(text: str, names: Collection[str] = (), *, finished: bool = True) -> bool:
    """Whether someone may want the robot to stop. `names` are the scene's, as they are said.

    A mild word such as "wait" counts only if it is all that was said, so it must be `finished`.
    """
    words = words_of(text)
    said = " ".join(words)
    if finished and is_stop(said) and not is_retraction(said):
        return True
    alone = set(words) - {WAKE_WORD, "please", "it", "now"}
    if finished and alone and alone <= _LIKE_STOP:
        return alone.isdisjoint(" ".join(names).split())
    naming = [name for name in names if " " in name and _URGENT.search(name)]
    return any(_urges(" ".join(words_of(clause)), naming) for clause in _CLAUSE_END.split(text))


def _urges(clause: str, naming: list[str]) -> bool:
    if clause in ("freeze", "don't move", "do not move", "stay still", "stand still"):
        return True
    for name in naming:
        clause = clause.replace(name, "thing")
    clause = _AS_AN_ERRAND.sub("go", clause)
    before = (clause[: found.start()] for found in _URGENT.finditer(clause))
    return any(not (_AS_A_NOUN.search(each) or _IN_A_MESSAGE.search(each)) for each in before)


def after_wake_word(text: str, wake: str) -> str | None:
    """What is said to the robot, if a sentence starts with its wake word or ends with it.

    "The robot is slow" is about it, and not to it.
    """
    order = _after_opening_call(text, wake)
    if order is not None:
        again = _after_opening_call(order, wake) if len(words_of(order)) <= _LONGEST_CALL else None
        return order if again is None else again
    said, comma, last = text.rpartition(",")
    if comma and words_of(last) == words_of(wake):
        return re.split(r"[.!?]\s", said)[-1] + "?" * last.endswith("?")
    return None


def _after_opening_call(text: str, wake: str) -> str | None:
    spelled = "".join(words_of(wake))
    # "Hey" is often misheard, so any short word may stand before a call that is set off,
    # and one like it before a plain order.
    opening, *order = _CLAUSE_END.split(text, maxsplit=1)
    first, *called = words_of(opening) or [""]
    if "".join(called) == spelled and len(first) < 4 and first not in _OWNERS:
        return "".join(order).strip()
    if re.match(rf"(?:a|\w?ay|her) {re.escape(wake)} (?:please|{'|'.join(VERBS)})\b", text, re.I):
        return text.split(" ", len(wake.split()) + 1)[-1]
    for start in re.finditer(rf"(?:^|[.!?]\s)\W*({_GREETING})", text, re.IGNORECASE):
        for begin in start.span(1):
            for word in list(_WORD.finditer(text, begin))[: len(words_of(wake)) + 1]:
                if _is_wake(text[begin : word.end()], spelled, text[word.end() :]):
                    return text[word.end() :].lstrip(" ,.!?:;-")
    return None


def _is_wake(heard: str, wake: str, rest: str) -> bool:
    """A slip counts only where it is set off as a call, unlike "Robots are fun"."""
    heard = "".join(words_of(heard))
    if heard == wake:
        return not re.match(r" (?:was|has|had|says|said|just)\b", rest)
    return len(wake) > 4 and one_slip_apart(heard, wake) and rest.startswith(",")


def breaks_off(text: str) -> bool:
    """Whether the speaker is looking for the next word, as in "put it on the"."""
    return not _DANGLING.isdisjoint(words_of(text)[-1:])


def is_sequel(text: str) -> bool:
    """Whether it is the rest of an order, as "then go to the hall" is."""
    return bool(_SEQUEL.match(" ".join(words_of(text))))


def without_echo(text: str, echo: str) -> str:
    """Less the runs of words that the robot itself was saying, such as "say stop to end it"."""
    heard, own = words_of(text), words_of(echo)
    for run in SequenceMatcher(None, heard, own, autojunk=False).get_matching_blocks():
        if run.size > 1:
            heard[run.a : run.a + run.size] = ["."] * run.size
    return " ".join(heard)
