"""The commands that look at pictures."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
