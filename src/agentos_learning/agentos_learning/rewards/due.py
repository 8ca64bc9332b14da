"""The work that a view calls for, in any order."""

from collections.abc import Iterator

from agentos_core.goal import ROBOT
from agentos_planner.student.actions import Action
from agentos_planner.student.view import Note, View

_VERBS = {"closed": "close", "pressed": "press", "inspected": "inspect", "told": "tell"}
_LEADS = {"not searched": "search", "may know": "ask"}


def due(view: View) -> set[Action]:
    """What a goal condition or a barrier needs next, even if the way to it is not yet clear."""
    return {*_for_the_goal(view), *_for_the_notes(view)}


def _for_the_goal(view: View) -> Iterator[Action]:
    for condition in view.goal:
        subject, where = condition.args[0], condition.args[-1]
        if condition.predicate in _VERBS:
            yield Action(_VERBS[condition.predicate], subject)
        elif condition.predicate != "at":
            yield _to_clear(view.note(subject) or Note(subject, "door"), view.held)
        elif subject == ROBOT:
            yield Action("move", where)
        else:
            yield Action("place", where) if subject == view.held else Action("pick", subject)


def _for_the_notes(view: View) -> Iterator[Action]:
    barriers = {note.behind for note in view.notes}
    for note in view.notes:
        if note.name in barriers:
            yield _to_clear(note, view.held)
        elif note.state in _LEADS:
            yield Action(_LEADS[note.state], note.name)


def _to_clear(barrier: Note, held: str) -> Action:
    if barrier.key:
        has_key = barrier.key == held
        return Action("unlock", barrier.name) if has_key else Action("pick", barrier.key)
    if barrier.button:
        return Action("press", barrier.button)
    return Action("open" if barrier.kind == "door" else "push", barrier.name)
