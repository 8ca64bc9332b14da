"""What the main model may reply: one move a turn, and the grammar that admits only those."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, ROOM, Goal, check_names, parse_goal
from agentos_planner.cloud.clearance import is_grammar
from agentos_planner.cloud.endpoint import NonsenseError
from agentos_planner.cloud.portraits import portraits_in

ANY_WORDS = "..."
"""In a plan, the text of a message that is not known yet."""
MAX_MESSAGE_CHARS = 300

_MOVE = re.compile(r"[> ]*(plan|do|think|finish|give up)\b[:.]? *(.*)", re.IGNORECASE)
_NOUN_PHRASE = re.compile(r"\b(?:the|an?|my|whichever) (?=((?:[a-z0-9-]+ ?){1,9}))")
_ENDS_A_DESCRIPTION = ("to", "then", "is", "that", "if", "from", "where", "for", "me", "it")
# A small model that is allowed longer goals repeats itself to the limit.
_MOST_JOINED = 3


@dataclass(frozen=True)
class Move:
    verb: str
    goal: Goal | None = None
    words: str = ""

    def __str__(self) -> str:
        rest = self.goal or self.words
        return f"{self.verb}: {rest}" if rest else self.verb


@dataclass(frozen=True)
class Choices:
    """`kinds` has the names that the model has been shown."""

    verbs: tuple[str, ...]
    kinds: Mapping[str, str]
    instructions: Sequence[str]


def read_move(text: str, verbs: Collection[str], kinds: Mapping[str, str]) -> Move:
    """Raises NonsenseError, with what the model should be told."""
    match = _MOVE.fullmatch(" ".join(text.split()))
    if not match or (verb := match[1].lower()) not in verbs:
        raise NonsenseError(f"the move must start with {' or '.join(verbs)}")
    if verb not in ("plan", "do"):
        return Move(verb, words=match[2][:MAX_MESSAGE_CHARS])
    try:
        goal = parse_goal(match[2])
        check_names(goal, kinds)
    except InputError as error:
        # Without the list of valid names, which is long, and may have private ones.
        cause = str(error).removeprefix("goal: ").partition(";")[0]
        raise NonsenseError(re.sub("^cannot read .*", "that is not a goal", cause)) from None
    stages = (replace(s, conditions=tuple(dict.fromkeys(s.conditions))) for s in goal.stages)
    return Move(verb, Goal(tuple(stage for stage, _ in groupby(stages))))


def grammar(choices: Choices) -> str:
    """In Lark. Each argument is a name of a kind that suits it, or words from the instruction."""

    def named(*kinds: str) -> list[str]:
        return [name for name, kind in choices.kinds.items() if kind in kinds]

    said = " ".join(choices.instructions)
    phrases = _descriptions(said, choices.kinds)
    described = [json.dumps(text) for text in phrases]
    strangers = [json.dumps(text) for text in phrases if portraits_in(text)]
    things = [name for name, kind in choices.kinds.items() if kind != ROOM] + described
    people, doors, places = named("person") + strangers, named("door"), named(ROOM) + things
    movable = [ROBOT, *named("item", "obstacle"), *described]
    seen = [_call("at", [each], [p for p in (ROBOT, *places) if p != each]) for each in movable]
    seen.append(_call("found", things))
    seen += [_call(state, doors) for state in ("open", "closed", "unlocked")]
    deeds = [
        *seen,
        _call("pressed", named("button")),
        _call("inspected", things),
        _call("asked", people, things),
        _call("reported", people, places),
        _call("sitting", [ROBOT]),
        _call("standing", [ROBOT]),
    ]
    tests = [*seen, things and f'"is(" {_one_of(things)} ", \\"" /[a-z]{{1,12}}/ "\\")"']
    telling = people and f'"told(" {_one_of(people)} ", \\""'
    pieces = json.dumps({"substring_chunks": re.findall(r"\w+|[^\w\"\\]", said)})
    moves = {
        "plan": '" plan: " planned',
        "do": '" do: " done',
        "think": '" think: " WORDS',
        "finish": '" finish"',
        "give up": '" give up"',
    }
    rules = [
        f'start: ({" | ".join(moves[verb] for verb in choices.verbs)}) "\\n"',
        f"deed: {_any(deeds)}",
        f"test: {_any(tests)}",
        f"QUOTED: %regex {pieces}",
        "WORDS: /[A-Za-z0-9][A-Za-z0-9 ,.'_-]{1,99}/",
    ]
    for goal, text in (("planned", f'("{ANY_WORDS}" | QUOTED)'), ("done", "WORDS")):
        told = telling and f'{telling} {text} "\\")"'
        guard = '((" if " | " unless ") test)'
        joined = f'((" and " | {guard}? " then ") {goal}_part){{0,{_MOST_JOINED}}}'
        rules += [f"{goal}: {goal}_part {joined} {guard}?", f"{goal}_part: {_any(['deed', told])}"]
    return "\n".join(rules)


def _descriptions(said: str, names: Collection[str]) -> list[str]:
    """The noun phrases that are not simply a name."""
    found = []
    for match in _NOUN_PHRASE.finditer(said.lower()):
        words = match[1].split()
        for count, word in enumerate(words, 1):
            if word in _ENDS_A_DESCRIPTION or "_".join(words[:count]) in names:
                break
            begins_a_name = "_".join(words[: count + 1]) in names and count < len(words)
            if not (is_grammar(word) or begins_a_name):
                found.append(" ".join(words[:count]))
    return list(dict.fromkeys(found))


def _call(predicate: str, *arguments: Sequence[str]) -> str:
    """Empty if nothing could fill one of the arguments."""
    if not all(arguments):
        return ""
    return f'"{predicate}(" ' + ' ", " '.join(map(_one_of, arguments)) + ' ")"'


def _one_of(texts: Iterable[str]) -> str:
    return f"({' | '.join(map(json.dumps, texts))})"


def _any(rules: Iterable[object]) -> str:
    return " | ".join(str(rule) for rule in rules if rule)
