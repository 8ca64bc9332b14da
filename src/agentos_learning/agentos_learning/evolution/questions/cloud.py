"""The cloud model as a proposer. It is sent names and single phrases: no question and no answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from agentos_core.assets.asset import Draft
from agentos_core.errors import InputError
from agentos_core.language import Situation
from agentos_learning.evolution.compiler import MAX_PROPOSALS, compiled
from agentos_memory.graph.nodes import Graph
from agentos_models.privacy import shared_gate
from agentos_planner.cloud import Cloud, Log
from agentos_planner.cloud.endpoint import Question, Reply
from agentos_planner.cloud.masking import Mask

_MOST_PHRASES, _MOST_NAMES = 30, 200
_INSTRUCTIONS = """\
People have used phrases that a robot's memory does not know. Reply in JSON with what each may \
mean. If it is another word for one of the known names, give that as "name". If it is a way of \
telling the time, give a "weekday" in lower case, or "days_ago", or "from_hour" and "to_hour". \
Leave the other fields null, and leave out a phrase that you cannot place. Words such as name1 \
and private1 stand for hidden text."""
_EXAMPLES = (
    (
        "names: sofa; vacuum cleaner\nphrases: hoover; elevenses; gizmo",
        '{"meanings":[{"phrase":"hoover","name":"vacuum cleaner","weekday":null,"days_ago":null,'
        '"from_hour":null,"to_hour":null},{"phrase":"elevenses","name":null,"weekday":null,'
        '"days_ago":null,"from_hour":11,"to_hour":12}]}',
    ),
)


class Meaning(Reply):
    phrase: str
    name: str | None
    weekday: str | None
    days_ago: int | None
    from_hour: int | None
    to_hour: int | None


class Meanings(Reply):
    meanings: Annotated[list[Meaning], Field(max_length=MAX_PROPOSALS)]


def proposals(phrases: Sequence[str], graph: Graph, cloud: Cloud, log: Log) -> list[Draft]:
    """Nothing on any failure. What the privacy gate holds back is left out."""
    condition = (
        "type IN ('entity', 'place') AND kind NOT IN ('person', 'alias') ORDER BY id LIMIT ?"
    )
    names = _public([node.label.replace("_", " ") for node in graph.where(condition, _MOST_NAMES)])
    if not (phrases := _public(phrases[:_MOST_PHRASES])):
        return []
    mask = Mask(Situation(()), [*names, *phrases])
    known, unknown = ({mask.text(each): each for each in some} for some in (names, phrases))

    def interpret(reply: Meanings) -> Iterator[Draft]:
        for each in reply.meanings:
            hours = None if each.from_hour is None else [each.from_hour, each.to_hour]
            time = {"weekday": each.weekday, "days_ago": each.days_ago, "hours": hours}
            proposal: dict[str, Any] = {"layer": "time", "action": {"do": "time_as", **time}}
            if each.name:
                action = {"do": "same_as", "name": known.get(each.name)}
                proposal = {"layer": "entity", "action": action}
            with suppress(InputError):
                trigger = {"words": unknown.get(each.phrase)}
                yield compiled({**proposal, "trigger": trigger}, "the cloud model")

    context = f"names: {'; '.join(known)}\nphrases: {'; '.join(unknown)}"
    question = Question(
        "proposer",
        _INSTRUCTIONS,
        context,
        Meanings,
        lambda reply: list(interpret(reply)),
        examples=_EXAMPLES,
        leave=mask.clear(context),
    )
    return cloud.endpoint.ask(question, log, lambda: None) or []


def _public(texts: Sequence[str]) -> list[str]:
    return [text for text in texts if shared_gate().judge(text).share]
