"""What the proposer, the critic and the analyst are told of a task."""

import math
from collections.abc import Iterable, Sequence

from agentos_core.conditions import locate
from agentos_core.goal import ROBOT, USER, Goal
from agentos_core.plan import Plan, Step
from agentos_core.scene import Scene
from agentos_planner.cloud.context import Catalogue, clipped, listing, names_in, tokens
from agentos_planner.cloud.masking import Mask, messages_in, split
from agentos_planner.cloud.portraits import people_looks, portraits_of
from agentos_skills.catalogue import skills

TOKEN_BUDGET = 2500
_NAMES_TOKENS = 300
_NOTE_TOKENS, _MOST_NOTES = 120, 4
_IN_THE_WAY = ("door", "elevator", "obstacle")
_MOST_IN_THE_WAY = 6


class Briefing:
    """`notes` are the robot's own sentences, such as the causes of a failure."""

    def __init__(
        self,
        goal: Goal,
        scene: Scene,
        plans: Sequence[Plan] = (),
        notes: Iterable[str] = (),
    ) -> None:
        self._goal, self._scene = goal, scene
        self._notes = list(dict.fromkeys(notes))[:_MOST_NOTES]
        steps = [step for plan in plans for step in plan.steps]
        # A suggested plan is a person's writing, and has not been checked yet.
        written = [str(part) for s in steps for part in (s.tool, *s.args, *s.args.values())]
        self._named = [text for text in written if text in scene.kinds]
        spoken = [str(step.args["message"]) for step in steps if "message" in step.args]
        other = [text for text in written if text not in (*scene.kinds, *spoken, *_declared())]
        situation, messages = scene.situation, [*messages_in(goal), *spoken]
        looks = [*portraits_of(goal), *people_looks(scene)]
        self.mask = Mask(situation, messages=messages, notes=[*other, *self._notes], looks=looks)
        self._held = [scene.held.name] if scene.held else []
        involved = [*names_in(goal), *self._held, *self._named]
        things = [scene.things[name] for name in involved if name in scene.things]
        openers = [name for thing in things for name in (thing.key, thing.button)]
        self._catalogue = Catalogue(situation, self.mask, [*involved, *openers])
        self.names: list[str] = []
        """Those that the latest context listed."""

    def context(self, *lines: str, surroundings: bool = False) -> str | None:
        """None if the goal and `lines` leave too little of the budget."""
        notes = (f"Note: {clipped(self.mask.text(note), _NOTE_TOKENS)}" for note in self._notes)
        task = [self._robot(), f"Goal: {self.mask.goal(self._goal)}", *notes, *lines]
        room = TOKEN_BUDGET - tokens("\n".join(["Names:", *task]))
        if room < _NAMES_TOKENS:
            return None
        described = listing(self._ranked(surroundings), self._describe, room)
        self.names = list(described)
        return "\n".join(["Names:", *described.values(), *task])

    def step(self, step: Step) -> str:
        args = (f"{self.mask.text(key)}={self._value(value)}" for key, value in step.args.items())
        return f"{self.mask.text(step.tool)}({', '.join(args)})"

    def plan(self, steps: Sequence[Step]) -> str:
        return "; ".join(map(self.step, steps)) or "nothing"

    def _value(self, value: str | float) -> str:
        if not isinstance(value, str):
            return f"{round(value, 3):g}"
        return self.mask.name(value) if value in self._scene.kinds else self.mask.text(value)

    def _ranked(self, surroundings: bool) -> list[str]:
        scene, known = self._scene, self._catalogue.names
        said = f" {' '.join(split(' '.join(self._notes)))} "
        blamed = [name for name in scene.kinds if f" {' '.join(split(name))} " in said]
        names = [*names_in(self._goal), *self._held, *self._named, *blamed]
        if surroundings:
            near = sorted(
                (thing for thing in scene.belief.things if thing.position and thing.name in known),
                key=lambda t: (
                    not t.is_on(scene.belief.floor),
                    math.dist(t.centre.xy, scene.belief.pose.xy),
                ),
            )
            names += [t.name for t in near if t.kind in _IN_THE_WAY][:_MOST_IN_THE_WAY]
            names += [t.name for t in near if t.kind == "surface"][:1]
            if scene.site.profile.arm is None:
                names += [USER, *[t.name for t in near if t.kind == "person"][:2]]
            things = [scene.things[name] for name in names if name in scene.things]
            names += [name for thing in things for name in (thing.key, thing.button)]
            names += [place for name in (ROBOT, *names) for place in self._catalogue.within(name)]
        return [name for name in names if name in known]

    def _robot(self) -> str:
        scene, mask = self._scene, self.mask
        rooms = [f"in {mask.name(room)}" for room in self._catalogue.within(ROBOT)[:1]]
        held = mask.name(scene.held.name) if scene.held else "nothing"
        facts = [scene.belief.posture, *rooms, *self._floor(scene.belief.floor), f"holds {held}"]
        return f"Robot: {', '.join(facts)}, carries up to {scene.site.profile.hands.payload:g} kg"

    def _floor(self, floor: str) -> list[str]:
        return [f"floor {self.mask.name(floor)}"] if len(self._scene.site.floors) > 1 else []

    def _describe(self, name: str) -> str:
        scene, mask = self._scene, self.mask
        facts = [self._catalogue.describe(name, aliases=False)]
        if room := scene.site.rooms.get(name):
            return ", ".join([*facts, *self._floor(room.floor), *["keep out"] * room.keepout])
        thing = scene.things[name]
        if thing.position is None:
            return f"{facts[0]}, whereabouts unknown"
        facts += [fact for floor in thing.floors or (thing.floor,) for fact in self._floor(floor)]
        if thing.mass and thing.kind in ("item", "obstacle"):
            facts.append(f"{round(thing.mass, 3):g} kg")
        links = {"key": thing.key, "button": thing.button}
        known = self._catalogue.names
        facts += [f"{what} {mask.name(other)}" for what, other in links.items() if other in known]
        if thing.kind == "obstacle":
            facts += self._ways_to_push(name)
        return ", ".join(facts)

    def _ways_to_push(self, name: str) -> list[str]:
        """A push is the one step that takes a direction, so it cannot be planned without this."""
        scene, facts = self._scene, []
        for condition in self._goal.conditions:
            where = condition.args[-1]
            placed = where in scene.site.rooms or (
                where in scene.things and scene.things[where].position
            )
            if condition.predicate == "at" and condition.args[0] == name and placed:
                (x, y), (to_x, to_y) = locate(name, scene)[0], locate(where, scene)[0]
                across = f"{abs(to_x - x):.1f} m {'east' if to_x > x else 'west'}"
                along = f"{abs(to_y - y):.1f} m {'north' if to_y > y else 'south'}"
                facts.append(f"the middle of {self.mask.name(where)} is {across}, {along} of it")
        return facts


def _declared() -> set[str]:
    return {
        word
        for skill in skills()
        for word in (skill.tool, skill.name, *skill.parameters, *skill.words, *skill.options)
    }
