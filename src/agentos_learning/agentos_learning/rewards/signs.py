"""The words of the rubrics: what can be seen of a turn, from the trajectory up to its result."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple, get_args

from agentos_learning.rewards.due import due
from agentos_learning.sandbox.episode import Episode, Status, Turn
from agentos_planner.student.actions import KINDS, Action
from agentos_planner.student.view import Note, View

Signs = frozenset[str]

MEANINGS = {
    "unknown_tool": "there is no such tool",
    "goal_left": "the view shows a condition still to be met",
    "checked": "the robot has looked since it last did anything",
    "holding": "something is in the gripper",
    "held_wanted": "the goal or a lock needs what is held",
    "held_usable": "and the way to where it is needed is clear",
    "pick_due": "something else has to be picked up",
    "something_lost": "the view shows something as lost",
    "trouble": "work on something in the view has failed",
    "refused": "some help has been refused",
    "due": "a goal condition, a barrier or a search calls for this action",
    "work_there": "something that is due is done at the target",
    "there": "the robot is at the target already",
    "barred": "the target is shown as behind a barrier",
    "target_lost": "the target is shown as lost",
    "unsearched": "the target, or else this room, is a room not yet looked at",
    "after_work": "the turn before was one of handling something",
    "failed_once": "work on the target has failed once or more since it last succeeded",
    "failed_twice": "twice or more",
    "failed_often": "six times or more",
    "out_of_reach": "the target was out of reach, and the robot has not approached it afresh",
    "approached": "the turn before was a walk to the target",
    "done_before": "this very action was carried out earlier",
    "same_again": "it was taken earlier in the same situation, with no surprise or failure since",
    "surprise": "the result showed that what the robot believed was wrong",
    "undoes": "a goal condition that was met no longer is",
}
SIGNS = (*KINDS, *get_args(Status), *MEANINGS)
"""A turn's verb and its feedback's status are signs too."""
HANDLING = ("pick", "place", "open", "close", "unlock", "press", "push")
_OFTEN = 6
_TOO_FAR, _OUT_OF_REACH = "too far", "just out of reach"


class Reading(NamedTuple):
    episode: Episode
    signs: tuple[Signs, ...]
    """Of each turn."""


def read(episode: Episode) -> Reading:
    history = _History()
    afters = [*(turn.view for turn in episode.turns), episode.last_view][1:]
    return Reading(episode, tuple(map(history.signs, episode.turns, afters)))


def situation(view: View) -> Hashable:
    return view.goal, view.room, view.near, view.held, view.notes


class _History:
    def __init__(self) -> None:
        self._last = Action("")
        self._taken: set[Hashable] = set()
        self._done: set[Action] = set()
        self._searched: set[str] = set()
        self._out_of_reach: set[str] = set()
        self._failures: Counter[str] = Counter()
        self._refused = False

    def signs(self, turn: Turn, after: View) -> Signs:
        view, action, _, feedback = turn
        note, failures = view.note(action.name), self._failures[action.name]
        is_a_room = action.verb == "search" or not action.name or (note and note.kind == "room")
        facts = _of_the_view(view, action) | {
            action.verb if action.verb in KINDS else "unknown_tool": True,
            feedback.status: True,
            "refused": self._refused,
            "unsearched": is_a_room and (action.name or view.room) not in self._searched,
            "after_work": self._last.verb in HANDLING,
            "failed_once": failures >= 1,
            "failed_twice": failures >= 2,
            "failed_often": failures >= _OFTEN,
            "out_of_reach": action.name in self._out_of_reach,
            "approached": self._last == Action("move", action.name),
            "done_before": action in self._done,
            "same_again": self._attempt(turn) in self._taken,
            "surprise": _is_a_surprise(turn, after),
            "undoes": action.verb in HANDLING and set(view.goal) < set(after.goal),
        }
        signs = frozenset(sign for sign, holds in facts.items() if holds)
        self._remember(turn, signs)
        return signs

    def _attempt(self, turn: Turn) -> Hashable:
        """A retry is not the same again, since one more failure is known."""
        return situation(turn.view), turn.action, self._failures.total()

    def _remember(self, turn: Turn, signs: Signs) -> None:
        view, action, _, feedback = turn
        self._last = action
        self._taken.add(self._attempt(turn))
        if "surprise" in signs:
            self._taken.clear()
        self._refused |= "declined" in signs
        self._failures[action.name] += "failed" in signs
        if feedback.cause == _OUT_OF_REACH:
            self._out_of_reach.add(action.name)
        if feedback.status in ("ok", "declined"):
            self._done.add(action)
        if feedback.status != "ok":
            return
        if action.verb == "move":
            self._out_of_reach.discard(action.name)
        elif action.verb in ("query", "search"):
            self._searched.add(action.name or view.room)
        elif action.verb in (*HANDLING, "request"):
            del self._failures[action.name]


def _of_the_view(view: View, action: Action) -> dict[str, object]:
    work, note = due(view), view.note(action.name) or Note(action.name, "")
    barred = {each.name for each in view.notes if each.behind}
    uses = {each.name for each in work if each.verb in ("place", "unlock")}
    return {
        "goal_left": view.goal,
        "checked": view.checked,
        "holding": view.held,
        "held_wanted": uses,
        "held_usable": uses - barred,
        "pick_due": any(each.verb == "pick" for each in work),
        "something_lost": any(each.state == "lost" for each in view.notes),
        "trouble": any(each.failures for each in view.notes),
        "due": action in work,
        "work_there": any(each.name == action.name for each in work),
        "there": action.name and action.name in (view.near, view.room),
        "barred": note.behind,
        "target_lost": note.state == "lost",
    }


def _is_a_surprise(turn: Turn, after: View) -> bool:
    """A refusal that leaves the view as it was told the robot nothing new."""
    view, action, _, feedback = turn
    if feedback.status in ("unready", "blocked", "missing"):
        return feedback.cause != _TOO_FAR and situation(view) != situation(after)
    return action.verb in ("query", "search") and view.held != after.held
