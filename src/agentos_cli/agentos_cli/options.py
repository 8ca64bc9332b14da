"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Instruction = Annotated[
    str, Argument(help='What you want, such as "bring me the book".', show_default=False)
]
Scene = Annotated[
    str, Option(help="A scene file, or the demo scene 'flat' or 'works'.", show_default=False)
]
Goal = Annotated[
    str, Option(help="A goal such as 'at(book, user)', in place of a sentence.", show_default=False)
]
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]
Seed = Annotated[int, Option(help="The seed for everything random.")]
Speed = Annotated[float, Option(help="Simulated seconds a second; 0 runs as fast as it can.")]
Candidates = Annotated[int, Option(help="The most plans to offer the gate for one decision.")]
Profile = Annotated[
    str,
    Option(help="A robot profile, by name or path, in place of the scene's.", show_default=False),
]
Draws = Annotated[int, Option(help="Random worlds that a plan must also survive in the gate.")]
Workers = Annotated[int, Option(help="Rollouts that run at once; 0 suits the processor.")]
Suggest = Annotated[
    list[Path] | None,
    Option(help="A plan to offer the gate ahead of the planner's own.", show_default=False),
]
Handoff = Annotated[
    str, Option(help="A run's folder: take up what that run left undone.", show_default=False)
]
Robot = Annotated[str | None, Option(help="Which robot, when several are running.")]
