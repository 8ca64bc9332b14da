"""When words may stand for a name that the user has kept giving for them."""

from collections.abc import Sequence

from agentos_core.goal import ROBOT
from agentos_core.language import Meaning, Name, Situation
from agentos_planner.language.description import describe
from agentos_planner.language.focus import Focus, is_pronoun
from agentos_planner.language.linker import Linker
from agentos_planner.language.matching import Grade
from agentos_planner.language.referents import Referent, Wanted
from agentos_planner.language.sketch import Phrase
from agentos_planner.language.wording import spoken


def may_mean(
    phrase: Phrase, name: Name, found: Referent, wanted: Wanted, linker: Linker, sentence: str
) -> bool:
    """Only where a question would be asked, and the sentence says no more than the words."""
    said, link = describe(phrase, sentence), found.link
    leans = said.narrows or said.nounless or is_pronoun(phrase.words) or wanted.hint
    if link.sure or found.question or leans or name not in wanted.pool:
        return False
    own = linker.fitting(phrase.words, linker.catalogue.names, Grade.EXACT)
    return (not own or name in own) and (not link.ambiguous or name in link.choices)


def has_a_rival(name: Name, found: Referent, focus: Focus, situation: Situation) -> bool:
    """Another that the words fit has just been spoken of, or is in the robot's hold."""
    held = (each for each, spot in situation.spots.items() if ROBOT in spot.within)
    others = {each.name for each in found.link.choices} - {name.name}
    return found.link.ambiguous and not others.isdisjoint((*focus.group, *held))


def assumptions(meanings: Sequence[Meaning], names: Sequence[Name]) -> str:
    kinds = {each.name: each.kind for each in names}
    return " ".join(
        f"I took '{each.words}' to mean {spoken(each.name, kinds)}, as usual."
        for each in meanings
        if each.source == "habit"
    )
