"""The commands that listen and speak."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
