"""The commands that serve the robot to a browser."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
