"""The words that say how a sentence joins the order before it."""

import re

from agentos_core.language import Joining
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Sketch
from agentos_planner.language.words import CUES, listed

_LEAD_IN = re.compile(r"^((ok|okay|oh|um|uh|so|right|hey|robot|please|thanks) )+")
_NO_CUE = re.compile(
    r"\binstead of\b|\bonly if\b|\btoo +(?!please|thanks|if|when|while)(?=\w)", re.IGNORECASE
)
_IF = re.compile(r" (?:if|unless|provided|providing|(?:as|so) long as|whenever)(?= )")
_COURTESY = re.compile(
    rf" (?:{'|'.join(listed('idle_ifs'))})(?= )"
    r"|(?:'d| would)(?: [\w']+){1,6} if(?= )"
    r"|(?<! see) if (?:you|i)\S*(?= )(?!(?: can't| cannot| don't)? (?:find|see|spot|hear|think) )"
    r"| see if you(?= )"
)
# "See if it is on" and "tell me if it is" each account for an "if".
_TAKE_AN_IF = (*sketch.GUARDS, *sketch.REPORTS, "check", "ask")
_MAY_REPORT = (*sketch.REPORTS, "check", "inspect")
TELL_ME = "(?:tell me|let me know|report back)"
_HEAR_BACK = re.compile(rf"\b{TELL_ME}\b")


def cues(text: str, found: Sketch) -> set[str]:
    """Only words outside the phrases count: "the first floor" asks for nothing first."""
    words = _LEAD_IN.sub("", sketch.uncopied(_NO_CUE.sub(" ", text), found))
    heard = {cue for cue, said in CUES.items() if any(f" {e} " in f" ^ {words} " for e in said)}
    # Between two stages, these words order the sentence's own clauses.
    return heard - {"before"} if len(found) > 1 else heard


def has_unread_condition(text: str, found: Sketch) -> bool:
    """Whether the sentence has more conditions than the sketch could account for."""
    said = f" {' '.join(sketch.pieces(text))} "
    for run in sketch.copied(found):
        said = said.replace(f" {run} ", " ", 1) if _IF.search(f" {run} ") else said
    verbs = [clause.verb for clause in sketch.clauses(found)]
    if set(verbs) & set(sketch.GUARDS):
        # A branch that asks for nothing has no clause, nor has a check that leads to the test.
        said = re.sub(r" if (?:it|they)\S*(?= )| (?:see|check|out) if(?= )", "", said)
    elif "find" in verbs:
        said = said.replace(" see if ", " ")
    return len(_IF.findall(_COURTESY.sub("", said))) > sum(verb in _TAKE_AN_IF for verb in verbs)


def has_unread_report(text: str, found: Sketch) -> bool:
    """Whether the speaker asks to hear back, and the sketch has nothing that could tell them."""
    silent = not any(
        clause.verb in _MAY_REPORT or (clause.verb == "tell" and clause.phrases[0].words == "me")
        for clause in sketch.clauses(found)
    )
    return silent and bool(_HEAR_BACK.search(sketch.uncopied(text, found)))


def joining(heard: set[str]) -> Joining:
    """With no word to say otherwise, the latest order stands alone."""
    order: tuple[Joining, ...] = ("instead", "after", "before", "also")
    return next((cue for cue in order if cue in heard), "instead")
