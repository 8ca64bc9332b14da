"""Which memory a command works on."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos_memory.lifelong import LifelongMemory

Scene = Annotated[
    str, Option(help="The memory of the simulated robot in this scene.", show_default=False)
]
Robot = Annotated[
    str, Option(help="That robot's name; without --scene, a running robot.", show_default=False)
]
Real = Annotated[bool, Option("--real", help="With --scene: the real robot's memory.")]
File = Annotated[str, Option(help="A memory file, such as a copy.", show_default=False)]


def chosen_file(context: Context, *, make: bool = False) -> Path:
    from agentos.memories import locate_memory

    given = context.params
    path = locate_memory(given["scene"], given["robot"], given["real"], given["file"])
    if given["file"] and not (make or path.exists()):
        raise InputError(f"--file: {path} does not exist")
    return path


def chosen_memory(
    context: Context, *, make: bool = False, stored: bool = False
) -> "LifelongMemory":
    """One that does not exist is empty, unless it must be `stored`. Only `make` leaves a file."""
    from agentos_cli.display import note
    from agentos_memory.lifelong import LifelongMemory

    path = chosen_file(context, make=make)
    if make or path.exists():
        return LifelongMemory(path)
    absent = f"nothing is stored in {path}; --scene or --robot chooses a robot's memory"
    if stored:
        raise InputError(absent)
    note("memory", absent)
    return LifelongMemory()
