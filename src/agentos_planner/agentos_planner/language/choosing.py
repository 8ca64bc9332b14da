"""The names that an answer picks, in reply to a question about a phrase."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agentos_core.language import Name, Situation
from agentos_planner.language.description import describe
from agentos_planner.language.focus import Focus
from agentos_planner.language.linker import Linker
from agentos_planner.language.matching import Grade
from agentos_planner.language.naming import Question
from agentos_planner.language.places import SPEAKER
from agentos_planner.language.referents import Referents
from agentos_planner.language.sketch import Phrase
from agentos_planner.language.wording import MOST_CHOICES_NAMED
from agentos_planner.language.words import gist, is_yes, listed, number, term

_ORDINALS = listed("ordinals")
_ALL, _ANY = listed("group_pronouns") | {"all"}, listed("any") | {"doesn't matter", "don't care"}
_AFTERWORD = re.compile(r"( (please|thanks|is fine|will do|is good))+$")
_LEAD_INS = listed("at_words") | {"to", "onto", "into", "next", "by", "beside", "near"}


def choose(answer: str, question: Question, linker: Linker, situation: Situation) -> Sequence[Name]:
    """Nothing, unless every word of the answer is accounted for."""
    link, wanted = question.referent.link, question.wanted
    if len(link.choices) == 1 and is_yes(answer):
        return link.choices
    words = _AFTERWORD.sub("", gist(answer)).split()
    while question.mention[1] and len(words) > 1 and words[0] in _LEAD_INS:
        words.pop(0)
    found = _picked(" ".join(words), question, linker, situation)
    if not found and wanted.several and "and" in words:
        parts = [_picked(p, question, linker, situation) for p in " ".join(words).split(" and ")]
        found = [name for part in parts for name in part] if all(parts) else ()
    return found


def _picked(
    answer: str, question: Question, linker: Linker, situation: Situation
) -> Sequence[Name]:
    link, wanted = question.referent.link, question.wanted
    offered = link.choices if link.resembling else ()
    short = answer.removesuffix(" one").removeprefix("the ")
    if not short:
        return ()
    if short in _ANY or (short.startswith("any ") and number(short[4:])):
        count = number(short[4:]) or describe(question.mention[0], "").count
        return offered[: count if count and wanted.several else 1]
    if short in _ALL:
        return offered if wanted.several and ("both" not in short or len(offered) == 2) else ()

    def find(phrase: Phrase, pool: Sequence[Name], kind: str) -> Sequence[Name]:
        referents = Referents(linker, situation, answer, Focus(Situation(())))
        found = referents.find(phrase, replace(wanted, pool=pool, kind=kind, hint="")).link
        return found.choices if found.sure else ()

    said = describe(Phrase(answer), answer)
    if offered and said.narrows and not linker.fitting(answer, wanted.pool, Grade.EXACT):
        return find(Phrase(answer), offered, offered[0].kind)
    for reading in (answer, short):
        if len(picked := linker.bearing(reading, offered)) == 1:
            return picked
    named = link.choices[:MOST_CHOICES_NAMED]
    if short in (*_ORDINALS, "last") and not any(term(name.name).labels for name in named):
        return named[-1:] if short == "last" else named[number(short) - 1 : number(short)]
    if link.ambiguous and (placed := find(Phrase("one", short), offered, offered[0].kind)):
        return placed  # "the bedroom one"
    whole = find(Phrase(answer), wanted.pool, wanted.kind)
    covered = said.narrows or said.nounless or linker.fitting(answer, whole, Grade.COVERED)
    return whole if covered or answer in SPEAKER else ()
