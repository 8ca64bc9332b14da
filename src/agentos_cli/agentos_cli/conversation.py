"""Running one task from the terminal, and putting its questions to the user."""

import sys

from agentos.agent import Agent
from agentos_cli.display import note, progress, showing_events
from agentos_core.task import Result


def converse(agent: Agent, instruction: str, goal: str) -> Result:
    answers: list[str] = []
    while True:
        with showing_events() as show:
            result = agent.run(instruction, goal=goal, answers=answers, on_event=show)
        if result.outcome != "needs_input" or not (sys.stdin.isatty() and progress.is_terminal):
            return result
        note("question", result.message)
        progress.print("> ", end="")
        answer = sys.stdin.readline().strip()
        if not answer:
            return result
        answers.append(answer)
