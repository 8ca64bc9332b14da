"""What the robot did, worded to be said aloud."""

import re
from collections.abc import Sequence

from agentos_core.errors import InputError
from agentos_core.goal import SIGNATURES, parse_goal
from agentos_core.language import Name, Reading, Situation
from agentos_core.news import Line
from agentos_core.task import Result
from agentos_planner.language.wording import read_back

MOST_CHARS = 400

_CONDITION = rf"""\b(?:{"|".join(SIGNATURES)})\((?:"(?:\\.|[^"\\])*"|[^()"])*\)"""
_GOAL = re.compile(rf"{_CONDITION}(?: (?:and|then|if|unless) {_CONDITION})*")
_OPENINGS = {"refused": "I can't do that.", "failed": "I could not finish."}
_REWORDINGS = (
    (r"; `agentos resume` clears it", ". Someone has to resume me first"),
    (r"the robot is stopped \(.*?\)", "I am paused"),
    # Its own "stop" could come back through the microphone.
    (r"Say stop to end it", "I am going on with it"),
    (r"; wait, or stop it first", ""),
    (r"\. The robot has stopped and needs help", ". I need help"),
    (r"\b[Tt]he robot is\b", "I am"),
    (r"\b[Tt]he robot (was|cannot|can|could|did|would|will)\b", r"I \1"),
    (r"\b[Tt]he robot has\b", "I have"),
    (r"\b[Tt]he robot's\b", "my"),
    (r"(?: (?:at|near))? [(\[]-?\d[\d.]*, -?\d[\d., -]*[)\]]", ""),
    (r"(?<=\w)\(([^()]*)\)", r" \1"),
    (r"(?<=\d) ?kg\b", " kilograms"),
    (r"(?<=\d) m\b", " metres"),
    (r"(?<=\d) s\b", " seconds"),
    (r"(?<![.!?:])\n", ". "),
    (r"[`\"]|(?<!\w)'|'(?!\w)", ""),
    (r"[_\s]+", " "),
)


def spoken_reply(news: Line | Result, names: Sequence[Name] = ()) -> str:
    """Empty for a line that is not worth saying, such as a step."""
    text = _of_line(news) if isinstance(news, Line) else _of_result(news)
    situation = Situation(names)
    text = _GOAL.sub(lambda found: _as_deed(found[0], situation), text)
    for pattern, wording in _REWORDINGS:
        text = re.sub(pattern, wording, text)
    text = re.sub(r"(?:^|[.!?] )[a-z]", lambda start: start[0].upper(), text.strip())
    if len(text) > MOST_CHARS:
        text = f"{text[:MOST_CHARS].rpartition(' ')[0].rstrip(',;')}, and more"
    return text if not text or text[-1] in ".!?" else f"{text}."


def _of_line(line: Line) -> str:
    if line.phase == "goal":
        goal, _, said = line.text.partition("\n")
        return said or f"I will {goal}"
    if line.phase == "approval":
        return "My plan is ready. Please approve it on the console or at the terminal."
    if line.phase == "result":
        # What was found out has been said already, in a line of its own.
        message = line.text if line.outcome == "answer" else line.text.partition("\n")[0]
        return _ending(line.outcome, message)
    return line.text if line.phase in ("question", "report") else ""


def _of_result(result: Result) -> str:
    # How a test came out is in the goal language, and shows in what was done.
    message = re.sub(rf"\n{_CONDITION} (?:held|did not hold)\.", "", result.message)
    return _ending("answer" if result.decision == "answer" else result.outcome, message)


def _ending(outcome: str, message: str) -> str:
    if outcome == "cancelled":
        return "All right. I am standing by."
    if outcome == "done":
        return re.sub(r"^(?:seen to hold|finished): .*", "Done.", message)
    if outcome == "partial":
        return re.sub(r"^seen .* Left for help:", "I did a part of that. I need help to", message)
    # The language front end words its own sentences; a cause comes as a clause.
    is_cause = message[:1].islower()
    return f"{_OPENINGS.get(outcome, '')} {message}".strip() if is_cause else message


def _as_deed(goal: str, situation: Situation) -> str:
    try:
        reading = Reading("act", parse_goal(goal), "")
    except InputError:
        return goal
    return read_back(reading, situation).removeprefix("I will ").removesuffix(".")
