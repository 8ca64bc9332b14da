"""What is to be passed on to a person, word for word."""

import re
from dataclasses import replace
from itertools import takewhile

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Phrase, Sketch
from agentos_planner.language.words import listed

CLAUSE_END = r"(?= [.,;?!]| and| then| $)"
_AFTER_A_MESSAGE = listed("after_a_message")
_MOST_WORDS_LOST = 2  # more than this is another order, or a reason
_SAYING = ("say", "says", "said")
# With a verb of its own, it is news. "Let Sam know the state of the gate" asks for a report.
_STATEMENT = re.compile(r"\S+(?:'s|'re|'ll|'m|'ve) \S+ |\S+ (?:\S+ )*(?:is|are|has|have|will) \S")
_ASKS = re.compile(r"\b(?:wh(?:at|ere|ether|ich|o|en)|if|how|about(?! to))\b")


def with_whole_messages(found: Sketch, said: str) -> Sketch:
    """`said` is the sentence's pieces, with a space around each."""
    copied = {word for run in sketch.copied(found) for word in run.split()}
    stages: list[list[Clause]] = []
    sought = None
    for stage in found:
        for index, clause in enumerate(stage):
            mended = _to_its_end(_as_message(clause, sought, said), said, copied)
            # The saying belongs to the same branch as the finding.
            if index == 0 and (clause.verb, mended.verb) != ("report", "tell"):
                stages.append([])
            stages[-1].append(mended)
            sought = clause.phrases[0] if clause.verb == "find" else None
    return tuple(map(tuple, stages))


def _as_message(clause: Clause, sought: Phrase | None, said: str) -> Clause:
    """What follows "let Sam know that" or "find Sam and say" is passed on, and not looked at."""
    if clause.verb == "tell":
        whom, message = (phrase.words for phrase in clause.phrases)
        corrects = message.startswith("not ") and f" for {whom} , {message} " in said
        return Clause("skip", (Phrase(message.removeprefix("not ")),)) if corrects else clause
    if clause.verb == "inform":
        person, verbs = clause.phrases[0], "(?: know)?"
    elif clause.verb == "report" and sought and clause.phrases:
        person, verbs = sought, "(?: ,)? and (?:say|mention)"
    else:
        return clause
    lead_in = f" {re.escape(person.words)}{verbs}( that)? "
    # An "and" inside what the sketch copied does not end the message.
    starts = (re.escape(clause.phrases[-1].words), ".")
    found = (re.search(rf"{lead_in}({s}.*?){CLAUSE_END}", said) for s in starts)
    match = next(filter(None, found), None)
    if not match or " " not in match[2]:
        return clause
    is_news = match[1] or (_STATEMENT.match(match[2]) and not _ASKS.search(match[2]))
    return Clause("tell", (person, Phrase(match[2]))) if is_news else clause


def _to_its_end(clause: Clause, said: str, copied: set[str]) -> Clause:
    """ "The lift works" is not the message "the lift works again"."""
    if clause.verb != "tell":
        return clause
    person, message = clause.phrases
    after = said.rpartition(f" {message.words} ")[2].split()
    quotes = message.words.split()[-1] in _SAYING
    rest = list(
        takewhile(lambda w: w[0].isalnum() and (quotes or w not in _AFTER_A_MESSAGE), after)
    )
    if not 0 < len(rest) <= _MOST_WORDS_LOST or not (quotes or copied.isdisjoint(rest)):
        return clause
    return Clause("tell", (person, replace(message, words=" ".join([message.words, *rest]))))
