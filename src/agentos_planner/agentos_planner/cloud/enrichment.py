"""The enricher: from the words of a memory record to the things that they place or describe."""

from typing import Annotated

from pydantic import Field

from agentos_core.language import Situation
from agentos_core.recall import Detection, Record
from agentos_planner.cloud.clearance import Refusal
from agentos_planner.cloud.endpoint import Log, Question, Reply
from agentos_planner.cloud.masking import Mask
from agentos_planner.cloud.model import Cloud

_MOST_THINGS = 32
_CONFIDENCE = 0.8
_SELF = frozenset(("i", "me", "my", "myself"))

_INSTRUCTIONS = """\
You list what a passage says about where things are and what state they are in, for a robot's \
memory. Reply in JSON. "name" is the thing. "at" is what it is on or in, or who has it, and "room" \
is the room around that. "state" is a word such as open or broken. "by" is who put it there or \
made it so. "gone" is true if the thing is no longer at that place.
Copy each value from the passage, without an article, and leave it empty if the passage does not \
say. Words such as name1 and private1 stand for hidden text: copy them as they \
are. List only how things are at the end: leave out questions, wishes, plans and guesses."""

_EXAMPLES = (
    (
        "The tractor took the rake out of the shed, and it ended up behind the bins in the yard.",
        '{"things":[{"name":"rake","at":"bins","room":"yard","state":"","by":"tractor",'
        '"gone":false}]}',
    ),
    (
        "The gate is still jammed, and the hose has vanished from its hook. Is the hat upstairs?",
        '{"things":[{"name":"gate","at":"","room":"","state":"jammed","by":"","gone":false},'
        '{"name":"hose","at":"hook","room":"","state":"","by":"","gone":true}]}',
    ),
)


class Thing(Reply):
    name: str
    at: str
    room: str
    state: str
    by: str
    gone: bool


class Things(Reply):
    things: Annotated[list[Thing], Field(max_length=_MOST_THINGS)]


def enriched(record: Record, cloud: Cloud, log: Log) -> Record:
    """With the detections that its words bear out. Unchanged if private, or on any failure."""
    passage = "\n".join(filter(None, (record.text, record.caption)))
    if record.detections or not passage or not cloud.available:
        return record
    texts = list(filter(None, (record.text, record.caption)))
    mask = Mask(Situation(()), texts)
    for text in texts:
        mask.screening.require_public(text)

    def restored(masked: str) -> str | None:
        return None if masked.lower() in _SELF else mask.quotation(masked, passage)

    def detection(thing: Thing) -> Detection | None:
        said = thing.model_dump(exclude={"gone"})
        words = {field: restored(text) for field, text in said.items() if text.strip()}
        claims = thing.gone or any(words.get(field) for field in ("at", "room", "state"))
        if None in words.values() or "name" not in words or not claims:
            return None
        return Detection.model_validate({**words, "gone": thing.gone, "confidence": _CONFIDENCE})

    def interpret(reply: Things) -> Record:
        detections = tuple(dict.fromkeys(filter(None, map(detection, reply.things))))
        return record.model_copy(update={"detections": detections})

    context = mask.text(passage)
    leave = Refusal("A person said it.") if record.speaker else mask.clear(context)
    question = Question(
        "enricher", _INSTRUCTIONS, context, Things, interpret, examples=_EXAMPLES, leave=leave
    )
    return cloud.endpoint.ask(question, log, lambda: None) or record
