"""The commands that make scene files."""

from typer import Typer

scene = Typer(help="Make scene files.", no_args_is_help=True, rich_markup_mode=None)
