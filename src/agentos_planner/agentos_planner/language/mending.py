"""Words that settle a point whatever the sketch says: where a branch ends, what is a message."""

import re
from dataclasses import replace

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Sketch

_ELSE = r" (?:otherwise|else|if not|if it(?: is not| isn't|'s not))"
_NOTHING_ELSE = re.compile(
    rf"{_ELSE}(?: ,| just)* (?:do nothing|don't bother|never mind|leave (?:it|them)"
    r"(?: alone| be| as it is| where it is)?)(?= [.,;]| and| then| $)"
)
_THEN_REPORT = re.compile(r" then(?: ,)? (?:tell|let|report|inform|come)\b(?!.* then )")


def mended(found: Sketch, text: str) -> Sketch:
    said = f" {' '.join(sketch.pieces(text))} "
    found = tuple(tuple(_as_message(clause, said) for clause in stage) for stage in found)
    if len(re.findall(_ELSE, said)) == 1 and _NOTHING_ELSE.search(said):
        found = tuple(stage for stage in found if stage[0].verb != "else") or found
    *before, last = found
    # "If it is open, shut it and then tell me" always reports.
    leaves = len(last) > 2 and last[0].verb in sketch.GUARDS and last[-1].verb in sketch.REPORTS
    if (
        leaves
        and last[-2].verb not in ("find", "go", "check", "inspect")
        and _THEN_REPORT.search(said)
    ):
        return (*before, last[:-1], last[-1:])
    return found


def _as_message(clause: Clause, said: str) -> Clause:
    """What follows "tell Sam that" is passed on, and not looked at."""
    if clause.verb == "inform" and len(clause.phrases) == 2:
        person, words = (re.escape(phrase.words) for phrase in clause.phrases)
        if " " in clause.phrases[1].words and re.search(f" {person}(?: know)? that {words} ", said):
            return replace(clause, verb="tell")
    return clause
