"""A sentence cut into clauses, each of which asks for something or does not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agentos_planner.hazards.lexicon import NOTHING, Token

_END = Token("")
_CONDITION_SPAN = 4  # words from "if" to its "not"
_LOOKING = ("check", "see", "find", "find out", "look")


@dataclass
class Clause:
    """`verb` is None in a statement, a question, a prohibition or a message to pass on."""

    verb: Token | None = None
    rest: list[Token] = field(default_factory=list)


def clauses(tokens: Sequence[Token]) -> list[Clause]:
    found = [Clause()]
    expecting, silence = True, NOTHING
    for i, token in enumerate(tokens):
        before = tokens[i - 1] if i else _END
        after = tokens[i + 1] if i + 1 < len(tokens) else _END
        opening = not (found[-1].verb or found[-1].rest)
        if "stop" in token.grammar:
            found.append(Clause())
            expecting, silence = True, NOTHING
        elif _silences(token, tokens[i + 1 :], expecting) and not _is_supposed(token, tokens[:i]):
            # "Ask where it is and ..." is no question, and "and" ends it as it ends a message.
            embedded = token.text in ("where", "what", "who") and (
                "message" in silence or any(each.text in _LOOKING for each in tokens[:i][-2:])
            )
            found.append(Clause())
            expecting = False
            silence = token.grammar if token.grammar and not embedded else frozenset({"message"})
        elif not silence and _is_verb(token, before, after, expecting, opening):
            found.append(Clause(token))
            expecting = False
        elif "lead_in" in token.grammar or _is_adverb(token) or (token.cues and expecting):
            if found[-1].verb:
                found[-1].rest.append(token)
            expecting = expecting or "request" in token.grammar
        else:
            found[-1].rest.append(token)
            expecting = "and" in token.grammar or token.text in ("to", "by")
            if token.text == "to" and silence:
                silence = frozenset({"mute"})  # "tell Sam to fetch it and throw it"
            if token.text == "," or (token.text == "and" and "message" in silence):
                silence = NOTHING
    return found


def _silences(token: Token, following: Sequence[Token], expecting: bool) -> bool:
    if token.text == "let" and any(later.text == "know" for later in following[:4]):
        return True
    return "mute" in token.grammar or ("message" in token.grammar and expecting)


def _is_supposed(token: Token, before: Sequence[Token]) -> bool:
    """The "not" of "if it is not there" forbids nothing."""
    near = " ".join(each.text for each in before[-_CONDITION_SPAN:]).rpartition(",")[2].split()
    return token.text in ("not", "can t", "cannot", "don t", "do not") and (
        "if" in near and near[-1] in ("you", "is", "are", "s", "re")
    )


def _is_adverb(token: Token) -> bool:
    return token.text.endswith("ly") and not (token.nouns or token.verbs or token.qualities)


def _is_verb(token: Token, before: Token, after: Token, expecting: bool, opening: bool) -> bool:
    has_object = bool(after.grammar & {"determiner", "pronoun"})
    if not token.verbs:
        # Unlisted, as in "turn the tap on" or "bung the fork in the microwave".
        unlisted = not (token.nouns or token.grammar or token.relations or token.cues)
        past = token.text.endswith("ed") or _is_adverb(token)
        return expecting and unlisted and not past and (has_object or token.text == "turn")
    if expecting:
        if not (token.nouns or token.qualities):
            return True
        # "water the plant" and "microwave eggs", but not "the wrench and hammer to Sam"
        if opening and (after.nouns or after.qualities or after.relations):
            return True
        return has_object or bool(after.nouns & {"person", "liquid"})
    # Speech comes without commas: "go to the hall break the mirror".
    reported = before.grammar & {"subject", "determiner"} or before.nouns & {"person", "animal"}
    plain = token.text == token.plain_verb and not (token.nouns or token.grammar or token.qualities)
    return plain and has_object and not reported
