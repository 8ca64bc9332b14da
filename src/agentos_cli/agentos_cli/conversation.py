"""Running one task from the terminal, and putting its questions to the user."""

import sys
from collections.abc import Callable
from functools import partial

from agentos.agent import Agent
from agentos_cli.display import note, progress, showing_events
from agentos_core.task import Event, Result


def converse(agent: Agent, say: Callable[..., Result]) -> Result:
    """`say` starts the task, given `on_event`."""
    while True:
        with showing_events() as show:

            def follow(event: Event) -> None:
                show(event)
                if event.phase == "approval":
                    note(
                        "",
                        f"`agentos approve --robot {agent.name}` approves it; Ctrl-C ends the task",
                    )
                elif event.phase == "question":
                    note(
                        "",
                        f"`agentos reply yes --robot {agent.name}` confirms it, and `no` declines",
                    )

            result = say(on_event=follow)
        if result.outcome != "needs_input" or not (sys.stdin.isatty() and progress.is_terminal):
            return result
        note("question", result.message)
        progress.print("> ", end="")
        answer = sys.stdin.readline().strip()
        if not answer:
            return result
        say = partial(agent.reply, answer)
