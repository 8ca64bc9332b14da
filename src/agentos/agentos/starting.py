"""Getting an agent: a new simulated one, or one that is already running."""

import secrets
from pathlib import Path
from typing import Any

from agentos.agent import Agent
from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_core.registry import Entry, find
from agentos_core.settings import DEFAULT_NAME, Settings


def simulate(scene: str | Path, *, ros: bool = False, **settings: Any) -> Agent:
    """Start a simulated robot: in this process, or with `ros` as nodes on a private graph.

    `settings` are those of `Settings`. Here it runs unpaced, loads the language model late, and
    keeps neither its memory nor what its router learns, so that a seed repeats a run.
    """
    defaults = {
        "name": DEFAULT_NAME if settings.get("remember") else f"run_{secrets.token_hex(4)}",
        "private": True,
        "speed": 0,
        "preload": False,
        "learn": False,
        "remember": False,
    }
    chosen = validate(Settings, defaults | settings | {"scene": str(scene)}, "settings")
    if chosen.hardware != "none":
        raise InputError("hardware: `simulate` starts no driver; use a launch file, and `connect`")
    if ros:
        from agentos.graph import Graph

        return Graph(chosen).agent
    from agentos.local import local_agent

    return local_agent(chosen)


def connect(name: str | None = None) -> Agent:
    """Talk to nodes that `agentos up` or a launch file started. `name` chooses among several."""
    return connect_to(find(name))


def connect_to(entry: Entry) -> Agent:
    from agentos.remote import open_link, remote_agent

    return remote_agent(entry, open_link(entry))
