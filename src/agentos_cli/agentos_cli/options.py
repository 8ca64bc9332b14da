"""Arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, Option

Instruction = Annotated[
    str, Argument(help='What you want, such as "bring me the book".', show_default=False)
]
Scene = Annotated[
    str, Option(help="A scene file, or 'flat' for the demo scene.", show_default=False)
]
Goal = Annotated[
    str, Option(help="A goal such as 'at(book, user)', in place of a sentence.", show_default=False)
]
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]
Seed = Annotated[int, Option(help="The seed for everything random.")]
Speed = Annotated[float, Option(help="Simulated seconds a second; 0 runs as fast as it can.")]
Candidates = Annotated[int, Option(help="The most plans to offer the gate for one decision.")]
Robot = Annotated[str | None, Option(help="Which robot, when several are running.")]
