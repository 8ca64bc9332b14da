"""The noun phrases of a clause, and the classes of what they name."""

from collections.abc import Sequence
from dataclasses import dataclass

from agentos_planner.hazards.lexicon import NOTHING, Classes, Token

_LABELS = frozenset({"left", "right", "front", "rear", "north", "south", "east", "west", "one"})


@dataclass
class Phrase:
    """`relation` has the classes of the preposition, and none for a verb's object."""

    relation: Classes
    noun: str = ""
    classes: Classes = NOTHING

    @property
    def is_pronoun(self) -> bool:
        return not self.noun


def named(tokens: Sequence[Token]) -> tuple[str, Classes]:
    """The head noun decides, so an oven mitt is no oven. Qualities before it add to it."""
    words = list(tokens)
    while len(words) > 1 and _trails(words[-1]):
        words.pop()
    if not words:
        return "", NOTHING
    *modifiers, head = words
    classes = head.nouns.union(*(word.qualities for word in modifiers))
    if len(words) < len(tokens):
        classes -= {"bin"}  # "bin 4" holds stock, not rubbish
    if modifiers and (head.nouns & {"part", "flame"} or head.text in ("bottle", "canister")):
        classes |= modifiers[-1].nouns - {"person", "child", "animal"}  # "bleach bottle"
    return head.text, classes


def phrases(tokens: Sequence[Token], giving: bool = False) -> list[Phrase]:
    """With `giving`, a leading person is a phrase alone: "give the baby scissors"."""
    found: list[Phrase] = []
    relation, run = NOTHING, list[Token]()
    pending = partitive = False

    def close() -> None:
        nonlocal pending, partitive
        if not run:
            return
        noun, classes = named(run)
        if not (partitive and found):
            found.append(Phrase(relation, noun, classes))
        elif "part" in found[-1].classes:
            found[-1].noun, found[-1].classes = noun, classes
        elif "vessel" in found[-1].classes:
            found[-1].classes |= classes
        run.clear()
        pending = partitive = False

    for i, token in enumerate(tokens):
        after = tokens[i + 1] if i + 1 < len(tokens) else None
        ends = after is None or bool(after.relations or after.grammar or after.cues)
        if token.text == "s":
            run.clear()
        elif token.text == "of":
            close()
            partitive = not pending
        elif token.relations:
            close()
            if pending and "in" in relation and not token.relations & {"in", "on"}:
                found.append(Phrase(relation))
            relation, pending = token.relations, True
        elif "pronoun" in token.grammar and (ends or "determiner" not in token.grammar):
            close()
            place = token.text == "there" and not pending
            found.append(Phrase(frozenset({"in", "on"}) if place else relation))
            pending = False
        elif _continues(token, bool(run), ends):
            run.append(token)
            if giving and not found and token.nouns & {"person", "animal"} and not ends:
                close()
        else:
            close()
            if not token.grammar & {"determiner", "and"} and found and not pending:
                relation = frozenset({"aside"})
    close()
    if pending and "in" in relation:
        found.append(Phrase(relation))  # "open the oven and put the book inside"
    return found


def _continues(token: Token, started: bool, ends: bool) -> bool:
    """Whether the token is a part of a name."""
    if token.text == "her":
        return ends
    if token.grammar or token.cues:
        return bool(token.qualities) and not started and not ends
    return bool(token.nouns or token.qualities) or not token.text.endswith("ly")


def _trails(token: Token) -> bool:
    """A label or a participle after the noun: "stove 2", "the tap dripping"."""
    label = len(token.text) == 1 or token.text.isdecimal() or token.text in _LABELS
    return label or (not token.nouns and token.text.endswith(("ing", "ed")))
