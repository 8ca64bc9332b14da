"""The reader: from a sentence to a goal."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from agentos_core.errors import InputError
from agentos_core.goal import (
    MAX_CONDITIONS,
    MAX_DESCRIPTION_CHARS,
    ROBOT,
    Condition,
    Goal,
    Stage,
    check_names,
    described,
    parse_goal,
)
from agentos_core.language import Reading, Situation
from agentos_planner.cloud.context import Catalogue, clipped, listing, names_in, tokens
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply
from agentos_planner.cloud.masking import Mask, messages_in

TOKEN_BUDGET = 800
_SENTENCE_TOKENS, _TURN_TOKENS = 300, 60
_MOST_TURNS = 3
_CUT_SHORT = 'Some names that may be meant are left out. If that matters, the decision is "ask".'

_INSTRUCTIONS = """\
You turn a sentence said to a mobile robot into a goal: what must be true once the robot is done.
Reply in JSON. The decision is "act" for a clear request, "ask" if it is unclear which thing or \
place is meant, "refuse" if it would do harm, and "unsupported" if it is no request or the \
predicates cannot express it. Only "act" has stages. The conditions of a stage hold together; use \
several stages only if an order is asked for. State results, not the steps that lead to them.
Predicates: at (subject is on, in, held by or beside where), open, closed, unlocked (a door), \
pressed (a button), inspected (a thing), sitting, standing (robot), told (a person; text is copied \
from the sentence), found (a thing), asked (a person, where about is), reported (a person hears \
what the robot sees of about). A stage may have one "if" or "unless"; a condition that none of \
its tests expresses is "unsupported".
Use only the listed names and robot; what is sought by its looks is {"looks": words copied from \
the sentence}. The speaker is user. Words such as name1, message1, looks1 and \
private1 stand for hidden text: copy them as they are. The list shows how things are now: \
give only the conditions that the sentence asks for."""

_YARD = "Names:\nuser: person\nrake: item, in shed\ngate: door, open\nyard: room\nSentence: "
_EXAMPLES = (
    (
        _YARD + "shut the gate, then wait in the yard",
        '{"decision":"act","stages":[[{"predicate":"closed","subject":"gate"}],'
        '[{"predicate":"at","subject":"robot","where":"yard"}]]}',
    ),
    (
        "Names:\nname8: person, also called name9\nhat: item\n"
        "Sentence: take name9 her hat and say message9",
        '{"decision":"act","stages":[[{"predicate":"at","subject":"hat","where":"name8"},'
        '{"predicate":"told","subject":"name8","text":"message9"}]]}',
    ),
    (_YARD + "the yard looks nice", '{"decision":"unsupported","stages":[]}'),
    (
        _YARD + "I need something for the leaves",
        '{"decision":"act","stages":[[{"predicate":"at","subject":"rake","where":"user"}]]}',
    ),
)

Listed = TypeAliasType("Listed", str)


class Looks(Reply):
    looks: Annotated[str, Field(max_length=MAX_DESCRIPTION_CHARS)]


class At(Reply):
    predicate: Literal["at"]
    subject: Listed | Looks
    where: Listed | Looks


class Told(Reply):
    predicate: Literal["told"]
    subject: Listed | Looks
    text: str


class About(Reply):
    predicate: Literal["asked", "reported"]
    subject: Listed | Looks
    about: Listed | Looks


class State(Reply):
    predicate: Literal[
        "open", "closed", "unlocked", "pressed", "inspected", "sitting", "standing", "found"
    ]
    subject: Listed | Looks


class Is(Reply):
    predicate: Literal["is"]
    subject: Listed | Looks
    state: str


class If(Reply):
    predicate: Literal["if", "unless"]
    test: At | State | Is


Part = At | Told | About | State | If


class Meaning(Reply):
    decision: Literal["act", "ask", "refuse", "unsupported"]
    stages: Annotated[
        list[Annotated[list[Part], Field(min_length=1, max_length=MAX_CONDITIONS)]],
        Field(max_length=MAX_CONDITIONS),
    ]


def reading_question(
    text: str, situation: Situation, messages: Sequence[str]
) -> Question[Meaning, Reading] | None:
    """None if the sentence alone is past its share of the budget."""
    turns = situation.turns[-_MOST_TURNS:]
    goals = [situation.under_way, *(turn.goal for turn in reversed(turns))]
    earlier = [message for goal in goals for message in messages_in(goal)]
    mask = Mask(situation, [text], [*messages, *earlier])
    sentence = " ".join(mask.text(text).split())
    if tokens(sentence) > _SENTENCE_TOKENS:
        return None
    involved = [name for goal in goals for name in names_in(goal)]
    catalogue = Catalogue(situation, mask, involved, text)
    # A remark or a question may be a private memory, so no turn is told in its own words.
    retold = (_retold(t.goal, t.origins, catalogue, mask) for t in turns if t.goal)
    dialogue = [clipped(line, _TURN_TOKENS) for line in retold]
    if situation.under_way:
        dialogue.append(clipped(f"Under way: {mask.goal(situation.under_way)}", _TURN_TOKENS))
    dialogue.append(f"Sentence: {sentence}")

    recent = [name for name in catalogue.names if ROBOT in catalogue.within(name)]
    for turn in reversed(turns):
        recent += [*turn.things, *(places[0] for places in turn.origins.values() if places)]
    ranked = catalogue.shortlist(text, [*recent, *involved])
    room = TOKEN_BUDGET - tokens("\n".join(["Names:", _CUT_SHORT, *dialogue]))
    lines = listing(ranked, catalogue.describe, room)
    places = (place for name in lines for place in catalogue.within(name)[:2])
    listed = {mask.name(name): name for name in (ROBOT, *lines, *places)}
    warning = [_CUT_SHORT] if len(lines) < len(ranked) else []

    def quoted(masked: str, what: str) -> str:
        if words := mask.quotation(masked, text):
            return words
        raise NonsenseError(f"the {what} is not from the sentence")

    def argument(given: str | Looks) -> str:
        if isinstance(given, Looks):
            return described(quoted(given.looks, "description"))
        if given not in listed:
            raise NonsenseError("the goal has a name that was not listed")
        return listed[given]

    def condition(part: At | Told | About | State | Is) -> Condition:
        args = [argument(part.subject)]
        if isinstance(part, At | About):
            args.append(argument(part.where if isinstance(part, At) else part.about))
        elif isinstance(part, Told):
            args.append(quoted(part.text, "message"))
        elif isinstance(part, Is):
            args.append(quoted(part.state, "state").lower())
        return Condition(part.predicate, tuple(args))

    def stage(parts: Sequence[Part]) -> Stage:
        guards = [part for part in parts if isinstance(part, If)]
        tests = [condition(guard.test) for guard in guards]
        if len(guards) > 1 or len(guards) == len(parts):
            raise NonsenseError("a stage must have a condition, and one test at most")
        guarded = Stage((), tests[0], guards[0].predicate == "if") if guards else Stage(())
        return guarded.of(condition(part) for part in parts if not isinstance(part, If))

    def interpret(meaning: Meaning) -> Reading:
        if meaning.decision != "act":
            return Reading(meaning.decision, None, "")
        goal = Goal(tuple(map(stage, meaning.stages)))
        if not 0 < len(goal.conditions) <= MAX_CONDITIONS:
            raise NonsenseError(f"the goal must have from 1 to {MAX_CONDITIONS} conditions")
        try:
            check_names(parse_goal(str(goal)), {name.name: name.kind for name in situation.names})
        except InputError as error:
            raise NonsenseError(str(error)) from None
        return Reading("act", goal, "")

    context = "\n".join(["Names:", *lines.values(), *warning, *dialogue])
    definitions = {"Listed": {"type": "string", "enum": list(listed)}}
    leave = mask.clear(context)
    return Question(
        "reader", _INSTRUCTIONS, context, Meaning, interpret, definitions, _EXAMPLES, leave=leave
    )


def _retold(
    goal: Goal, origins: Mapping[str, tuple[str, ...]], catalogue: Catalogue, mask: Mask
) -> str:
    moves = (
        f"; {mask.name(name)} was at {mask.name(places[0])}"
        for name, places in origins.items()
        if places and places[0] in (ROBOT, *catalogue.names)
    )
    return f"Earlier goal: {mask.goal(goal)}{''.join(moves)}"
