"""How people and logs put things. `fill` makes the verbs and pronouns agree with the thing."""

from agentos_eval.memory.month.home import PLURALS

MOVED = (
    "I put the {thing} on the {place}.",
    "I've moved the {thing} to the {place} in the {room}.",
    "Just so you know, I left the {thing} on the {place}.",
    "I took the {thing} from the {origin} and put {it} on the {place}.",
    "I moved the {thing} from the {origin} to the {place}.",
    "The {thing} {is} on the {place} now, I just put {it} there.",
    "Hey robot, I dropped the {thing} off on the {place}.",
    "I was tidying up and stuck the {thing} on the {place}.",
    "Left the {thing} on the {place} for you.",
    "I carried the {thing} over to the {place}.",
    "If anyone wants the {thing}, I've set {it} down on the {place}.",
    "fyi i put the {thing} on the {place}",
)
MOVED_YESTERDAY = (
    "Yesterday I moved the {thing} to the {place}.",
    "I left the {thing} on the {place} yesterday.",
    "Forgot to tell you, I put the {thing} on the {place} yesterday.",
    "I took the {thing} to the {room} yesterday and left {it} on the {place}.",
    "Oh, and yesterday I brought the {thing} over to the {place}.",
    "It was me who put the {thing} on the {place} yesterday.",
)
MOVED_BY_ANOTHER = (
    "{person} put the {thing} on the {place}.",
    "{person} has just moved the {thing} to the {place}.",
    "I saw {person} leave the {thing} on the {place}.",
    "The {thing} {was} moved to the {place} by {person}.",
)
LIES = (
    "The {thing} {is} on the {place}.",
    "I'm sure the {thing} {is} on the {place}.",
    "You'll find the {thing} on the {place}.",
    "The {thing} {is} lying on the {place} in the {room}.",
)
# None of these says where anything is.
SMALL_TALK = (
    "Has anyone seen the {thing}?",
    "{is} the {thing} on the {place}?",
    "I might move the {thing} to the {place} tomorrow.",
    "Please don't leave the {thing} on the {place}.",
    "I really like the {thing}, {it_subject} {was} a present from my aunt.",
    "We should buy a {wish} for the {room}.",
    "If we had a {wish}, I would keep it on the {place}.",
    "I'm going out for a run, back in an hour.",
    "What a day. The train was late again.",
    "Dinner was lovely, thank you {person}.",
)
LOG_LINES = (
    "Saw {the_things} on the {place}.",
    "Detected {things} on {place}",
    "On the {place}: {things}",
    "Patrol found {the_things} on the {place} in the {room}.",
)
CAPTIONS = (
    "{some_things} on a {place}",
    "a {place} with {some_things} on it",
    "a photo of {some_things} sitting on top of a {place}",
)
TASKS = (
    "Vacuumed the {room}.",
    "Watered the plants in the {room}: done.",
    "Checked the windows in the {room}; all shut.",
    "Guided a visitor to {person}.",
    "Tried to mop the {room}, and failed: the way was blocked.",
    "Reminded {person} of an appointment.",
)

WHERE_NOW = (
    "Where {is} the {thing}?",
    "Where {is} the {thing} now?",
    "Do you know where the {thing} {is}?",
    "Where can I find the {thing}?",
    "I can't find the {thing}. Where {is} {it_subject}?",
    "where {is} my {thing}",
    "Any idea where the {thing} ended up?",
    "What is the last known location of the {thing}?",
    "Tell me where the {thing} {is}, please.",
)
WHERE_SEEN = (
    "Where did you last see the {thing}?",
    "Have you seen the {thing} anywhere?",
)
WHERE_THEN = (
    "Where {was} the {thing} {day}?",
    "Where did you see the {thing} {day}?",
    "{day}, where {was} the {thing}?",
    "Do you remember where the {thing} {was} {day}?",
)
WHO_MOVED = (
    "Who moved the {thing}?",
    "Who last moved the {thing}?",
    "Do you know who moved the {thing}?",
)
WHO_PUT = (
    "Who put the {thing} on the {place}?",
    "Who left the {thing} on the {place}?",
    "Who was it that brought the {thing} to the {place}?",
)
WHEN_MOVED = (
    "When did {person} last move the {thing}?",
    "When {was} the {thing} last moved?",
    "When did {person} put the {thing} on the {place}?",
    "On what day did {person} leave the {thing} on the {place}?",
)
WHEN_SEEN = (
    "When did you last see the {thing}?",
    "When {was} the {thing} last seen?",
    "When was the last time you saw the {thing}?",
)
WHAT_CHANGED = (
    "What changed {day}?",
    "What was moved {day}?",
    "Which things moved {day}?",
    "Did anything change {day}?",
)
WHAT_DONE = (
    "What did you do {day}?",
    "Which tasks did you carry out {day}?",
    "Tell me what you did {day}.",
    "What jobs did you work on {day}?",
)
DOOR_IS = (
    "Is the {thing} {state}?",
    "Is the {thing} {state} right now?",
    "Do you know if the {thing} is {state}?",
)
UNRELATED = (
    "What is the capital of Peru?",
    "What is the wifi password?",
    "When is {person}'s birthday?",
    "What is {person}'s favourite film?",
    "Who won the football match?",
    "Where does {person} work?",
    "How much did the {thing} cost?",
    "Who painted the {room}?",
    "When did the plumber come?",
    "What did {person} say about the election?",
)

_SINGULAR = {"is": "is", "was": "was", "it": "it", "it_subject": "it"}
_PLURAL = {"is": "are", "was": "were", "it": "them", "it_subject": "they"}


def fill(template: str, thing: str = "", **parts: str) -> str:
    text = template.format(thing=thing, **parts, **(_PLURAL if thing in PLURALS else _SINGULAR))
    return text[0].upper() + text[1:] if template.startswith("{") else text


def in_view(things: list[str]) -> dict[str, str]:
    """The ways in which a log line or a caption lists them."""
    return {
        "things": ", ".join(things),
        "the_things": _joined([f"the {thing}" for thing in things]),
        "some_things": _joined([thing if thing in PLURALS else f"a {thing}" for thing in things]),
    }


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
