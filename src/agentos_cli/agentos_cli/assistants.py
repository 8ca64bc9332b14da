"""The command that serves the robot to an MCP client."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
