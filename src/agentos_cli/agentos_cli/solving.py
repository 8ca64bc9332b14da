"""The command that puts a main model in charge of a task."""

import sys
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from agentos_cli import options
from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos.harness import Harness


def solve(
    context: Context,
    instruction: Annotated[
        str, Argument(help='Such as "bring whichever box is lighter".', show_default=False)
    ],
    scene: Annotated[
        str, Option(help="Simulate a robot in this scene, and not direct a running one.")
    ] = "",
    robot: options.Robot = None,
    turns: Annotated[
        int | None, Option(help="The most moves: 12, or 48 for the student.", show_default=False)
    ] = None,
    tiny_model: Annotated[
        bool, Option("--tiny-model", help="Use the shipped student; it cannot weigh or count.")
    ] = False,
    seed: options.Seed = 0,
    speed: options.Speed = 0,
    profile: options.Profile = "",
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    as_json: options.Json = False,
) -> None:
    """Have a chat model work through a task that no single goal expresses."""
    from agentos.harness import Harness
    from agentos_cli.conversation import converse
    from agentos_cli.desk import open_agent
    from agentos_cli.display import line, note, output, show_result
    from agentos_core.settings import ModelSettings
    from agentos_core.task import Request, Result

    Request(instruction).check()
    if scene and robot:
        raise InputError("give --scene to simulate a robot, or --robot for a running one; not both")
    settings = options.settings(context)
    models = {name: settings.pop(name) for name in ModelSettings.model_fields if name in settings}
    if not scene and (typed := [name for name in options.typed(context) if name in settings]):
        raise InputError(f"--{typed[0]} needs --scene; a running robot keeps its own settings")
    try:
        with open_agent(scene, robot, **settings) as agent:
            note(agent.mode, scene or agent.name)
            harness = Harness(agent, turns=turns, tiny_model=tiny_model, **models)
            if sys.stdin.isatty():
                note("", "type a line to change the task, or stop to end it")
                threading.Thread(target=_listen, args=(harness,), daemon=True).start()
            result = converse(agent, partial(harness.run, instruction))
    except KeyboardInterrupt:
        result = Result("cancelled", "interrupted; the robot is not moving")
    # The pictures are in the subgoals' own folders.
    show_result(result if as_json else replace(result, run_dir=""), as_json)
    if result.run_dir and not as_json:
        output.print(line("records", result.run_dir))
    raise Exit(result.exit_code)


def _listen(harness: "Harness") -> None:
    from agentos_cli.display import note

    # Unbuffered, since a thread that holds the buffer's lock aborts Python at its exit.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        for typed in filter(bytes.strip, keys):
            try:
                note("heard", harness.hear(typed.decode(errors="replace")) or "all right")
            except InputError as error:
                note("error", str(error))
