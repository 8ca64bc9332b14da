"""Words that settle a point whatever the sketch says: where a branch ends, what is a message."""

import re
from dataclasses import replace

from agentos_planner.language import sketch
from agentos_planner.language.cues import TELL_ME
from agentos_planner.language.messages import CLAUSE_END, with_whole_messages
from agentos_planner.language.sketch import Clause, Phrase, Sketch

_ELSE = r" (?:otherwise|else|if not|if it(?: is not| isn't|'s not))"
_NOTHING_ELSE = re.compile(
    rf"{_ELSE}(?: ,| just)* (?:(?:do |there's |there is )?nothing(?: to do)?|don't bother"
    rf"|never mind|no need|leave (?:it|them)(?: alone| be| as it is| where it is)?){CLAUSE_END}"
)
_THEN_REPORT = re.compile(r" then(?: ,)? (?:tell|let|report|inform|come)\b(?!.* then )")
_TELL_ME_IF_NOT = re.compile(
    rf" {TELL_ME} if (?:you (?:can't|cannot|don't|do not)|not"
    r"|there (?:isn't|is not|is none)(?: one)?)(?: [.?!])* $"
)
_UNLESS_FOUND = Clause("unless", (Phrase("it"), Phrase("found")))
_THE_REST = ("rest", "other things", "everything else", "remainder")


def mended(found: Sketch, text: str) -> Sketch:
    said = f" {' '.join(sketch.pieces(text))} "
    found = with_whole_messages(found, said)
    if len(re.findall(_ELSE, said)) == 1 and _NOTHING_ELSE.search(said):
        found = tuple(stage for stage in found if stage[0].verb != "else") or found
    found = _with_failed_search(_without_echoes(found, said), said)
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


def _without_echoes(found: Sketch, said: str) -> Sketch:
    """Less what only says again what is already asked for."""
    stages: list[tuple[Clause, ...]] = []
    for stage in found:
        first, earlier = stage[0], [clause for each in stages for clause in each]
        words = first.phrases[0].words if len(stage) == 1 and first.phrases else ""
        repeated = earlier[-1:] == [first] and said.count(f" {words} ") == 1
        the_rest = words in _THE_REST and any(clause.verb == "skip" for clause in earlier)
        if not (words and (repeated or the_rest)):
            stages.append(tuple(map(_without_own_destination, stage)))
    return tuple(stages)


def _without_own_destination(clause: Clause) -> Clause:
    """ "The mug belongs on the desk; put it there" does not say where the mug is now."""
    if clause.verb != "put":
        return clause
    thing, where = clause.phrases
    if thing.place and where.words == thing.place:
        return Clause("put", (replace(thing, place=""), Phrase(thing.place)))
    return clause


def _with_failed_search(found: Sketch, said: str) -> Sketch:
    """After a search, a bare "otherwise" or "if you can't" is about not finding the thing."""
    verbs = [[clause.verb for clause in stage] for stage in found]
    searches = [index for index, stage in enumerate(verbs) if "find" in stage]
    if not searches:
        return found
    if _TELL_ME_IF_NOT.search(said):
        after = searches[-1] + 1
        rest = (tuple(c for c in stage if c.verb != "report") for stage in found[after:])
        kept = (stage for stage in rest if any(c.verb not in sketch.GUARDS for c in stage))
        return (*found[:after], *kept, (_UNLESS_FOUND, Clause("report")))
    guards = [verb for stage in verbs for verb in stage if verb in sketch.GUARDS]
    if guards == ["else"] and verbs[-1][0] == "else" and searches[0] < len(found) - 1:
        return (*found[:-1], (_UNLESS_FOUND, *found[-1][1:]))
    return found
