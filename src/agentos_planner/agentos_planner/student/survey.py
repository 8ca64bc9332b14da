"""A real scene, seen as the sandbox shows its worlds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from agentos_core.conditions import aside, locate, unmet
from agentos_core.goal import ROBOT, ROOM, Condition, Stage, at
from agentos_core.scene import Scene
from agentos_core.skill import HELD, BlockedError, Call, InfeasibleError
from agentos_planner.student.actions import SKILLS, Action, parameter_of
from agentos_planner.student.view import CONDITIONS_SHOWN, IN_THE_WAY, Note, View, notes_on
from agentos_skills.catalogue import MOVE

_PLAYABLE = ("at", "open", "closed", "unlocked", "pressed", "inspected", "told")
_CLOSE_M = 6.0


def is_playable(stage: Stage, kinds: Mapping[str, str]) -> bool:
    """Whether the student has tools for it. It carries only items."""
    moved = (c.args[0] for c in stage.conditions if c.predicate == "at" and c.args[0] != ROBOT)
    has_tools = all(condition.predicate in _PLAYABLE for condition in stage.conditions)
    return stage.settled and has_tools and all(kinds.get(name) == "item" for name in moved)


@dataclass(frozen=True)
class Survey:
    scene: Scene
    near: str = ""
    """What the robot last walked to."""
    last: str = ""
    failures: Mapping[str, int] = field(default_factory=dict)

    def view(self, left: Sequence[Condition]) -> View:
        belief, held, shown = self.scene.belief, self.scene.held, tuple(left[:CONDITIONS_SHOWN])
        room = self.scene.site.room_at(belief.pose.xy, belief.floor)
        here = room.name if room else belief.floor
        notes = notes_on(shown, here, self)
        return View(shown, False, here, self.near, held.name if held else "", notes, self.last)

    def after(self, action: Action, scene: Scene, cause: str = "") -> "Survey":
        near = action.name if action.verb == "move" and not cause else self.near
        failures = {
            **self.failures,
            action.name: (self.failures.get(action.name, 0) + 1) * bool(cause),
        }
        return replace(
            self, scene=scene, near=near, last=f"{action}: {cause or 'ok'}", failures=failures
        )

    def note(self, name: str) -> Note:
        scene, failures = self.scene, self.failures.get(name, 0)
        note = Note(name, ROOM, failures=failures)
        if thing := scene.things.get(name):
            state = thing.state or IN_THE_WAY * (thing.kind == "obstacle")
            key, button = thing.key * (state == "locked"), thing.button * (state != "open")
            note = Note(name, thing.kind, state, key, button, failures=failures)
            if not thing.position:
                return note._replace(state="lost")
            if thing.at == ROBOT:
                return note._replace(place="held")
        if (name == self.near or not thing) and not unmet(at(ROBOT, name), scene):
            return note._replace(place="here")
        if behind := self._barrier(name):
            return note._replace(behind=behind)
        is_close = math.dist(locate(name, scene)[0], scene.belief.pose.xy) < _CLOSE_M
        return note._replace(place="close" if is_close else "far")

    def leads(self) -> list[Note]:
        """The planner has a search of its own."""
        return []

    def calls(self, action: Action, left: Sequence[Condition]) -> Iterator[Call]:
        """Those that an action may mean, best first. Raises InfeasibleError."""
        (verb, name), scene = action, self.scene
        if verb in ("push", "tell"):
            told = [c for c in left if c.predicate == "told" and c.args[0] == name]
            for condition in [aside(name)] if verb == "push" else told:
                yield from SKILLS[verb].ways(condition, scene)
        elif verb in SKILLS and verb not in ("query", "search", "ask", "request"):
            args = {parameter_of(verb): name}
            args |= {"key_id": scene.things[name].key} if verb == "unlock" else {}
            args |= {HELD: scene.held.name if scene.held else ""} if verb == "place" else {}
            yield SKILLS[verb].call(scene, **args)

    def _barrier(self, name: str) -> str:
        try:
            MOVE.call(self.scene, target=name).rehearse(self.scene)
        except BlockedError as blocked:
            return blocked.remedy.args[0] * (blocked.remedy.args[0] != ROBOT)
        except InfeasibleError:
            pass  # the walk will then fail, with this cause
        return ""
