"""The errors that reach a user as one message, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_CHOICES_LISTED = 24


class AgentOSError(Exception):
    """A problem whose message is complete and meant for the user."""


class InputError(AgentOSError):
    """A scene, map, goal, plan or option that cannot be used."""


class UnavailableError(AgentOSError):
    """A model, node or system library that is missing."""


class NodeLostError(UnavailableError):
    """A node that died, broke down or does not answer."""


def unknown(what: str, given: str, choices: Iterable[str]) -> str:
    """Word the complaint about a name, with the nearest valid one and the others."""
    valid = sorted(choices)
    nearest = get_close_matches(given.lower(), valid, n=1)
    hint = f" (did you mean '{nearest[0]}'?)" if nearest else ""
    listed = ", ".join(valid[:MOST_CHOICES_LISTED]) or "none"
    more = len(valid) - MOST_CHOICES_LISTED
    rest = f" and {more} more" if more > 0 else ""
    return f"unknown {what} '{given}'{hint}; valid: {listed}{rest}"
