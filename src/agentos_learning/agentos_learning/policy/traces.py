"""Episodes in the usual chat format, with tool calls."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from agentos_core.files import write_whole
from agentos_learning.policy.draws import Draw
from agentos_learning.sandbox import Sandbox
from agentos_learning.sandbox.episode import Episode
from agentos_planner.student.actions import FINISH, GIVE_UP, SKILLS, Action
from agentos_skills.catalogue import describe

VERSION = 1
SYSTEM = (
    "You direct a mobile robot, one tool call a turn. Each result says what is left of the goal "
    "and what stands in the way. Look before you finish. Ask for help only with what you have "
    "tried and cannot do, and quit only if that help is refused."
)
_ENDINGS = {FINISH: "Say that the task is done.", GIVE_UP: "Say that the task cannot be done."}


def tools() -> list[dict[str, Any]]:
    """From the skills' declarations. Skills that share a tool are told apart by `skill`."""
    found = {name: _tool(name, text, []) for name, text in _ENDINGS.items()}
    for skill in dict.fromkeys(SKILLS.values()):
        about = describe(skill)
        required = ["skill"] * (skill.name != skill.tool) + about["arguments"]
        text = f"{skill.name}: {about['description']}"
        if earlier := found.get(skill.tool):
            text = f"{earlier['function']['description']} {text}"
        found[skill.tool] = _tool(skill.tool, text, required, skill.optional)
    return list(found.values())


def messages(episode: Episode) -> list[dict[str, Any]]:
    views = [turn.view for turn in episode.turns] + [episode.last_view]
    opening = f"{episode.world.task.instruction}\n{views[0].prompt.removesuffix('>').strip()}"
    chat: list[dict[str, Any]] = [
        {"role": "system", "content": SYSTEM},
        {"role": "user", "content": opening},
    ]
    for number, (turn, after) in enumerate(zip(episode.turns, views[1:], strict=True), 1):
        function = {"name": turn.step.tool, "arguments": json.dumps(dict(turn.step.args))}
        call = {"id": f"call_{number}", "type": "function", "function": function}
        result = "ok" if turn.action.verb in _ENDINGS else after.prompt.removesuffix(">").strip()
        chat.append({"role": "assistant", "content": None, "tool_calls": [call]})
        chat.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    return chat


def write_traces(path: Path, episodes: Iterable[tuple[Draw, Episode]]) -> None:
    offered = tools()
    lines = (
        {
            "version": VERSION,
            "messages": messages(episode),
            "tools": offered,
            "world": draw._asdict(),
            "actions": [turn.action for turn in episode.turns],
        }
        for draw, episode in episodes
    )
    write_whole(path, "".join(f"{json.dumps(line)}\n" for line in lines).encode())


def read_traces(path: Path) -> Iterator[Episode]:
    """Those that this release has written. Each is played again, which is quick."""
    with path.open(encoding="utf-8") as lines:
        for trace in map(json.loads, lines):
            sandbox = Sandbox(Draw(**trace["world"]).world())
            for action in trace["actions"]:
                sandbox.step(Action(*action))
            yield sandbox.episode


def _tool(
    name: str, text: str, required: list[str], optional: Iterable[str] = ()
) -> dict[str, Any]:
    properties = {argument: {"type": "string"} for argument in (*required, *optional)}
    parameters = {"type": "object", "properties": properties, "required": required}
    return {
        "type": "function",
        "function": {"name": name, "description": text, "parameters": parameters},
    }
