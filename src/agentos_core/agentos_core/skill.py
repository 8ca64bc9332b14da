"""How a skill is declared. The planner, the gate, the runner and the verifier all read this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

import shapely

from agentos_core.conditions import assume, first_unmet
from agentos_core.errors import unknown
from agentos_core.goal import ROBOT, Condition
from agentos_core.plan import Step
from agentos_core.robot import Command, Follow, Release, Report
from agentos_core.scene import Scene

HELD = "held"
RETRIES = "retries"
"""An option of any step: how often it is retried on the spot, before a fresh approach."""
MOST_RETRIES = 2
Act = Callable[[Command], Report]


class InfeasibleError(Exception):
    """A step cannot be done; the message is the cause."""


class BlockedError(InfeasibleError):
    """A step cannot be done yet, but may be once `remedy` holds."""

    def __init__(self, message: str, remedy: Condition) -> None:
        super().__init__(message)
        self.remedy = remedy


def require(problem: str | None) -> None:
    if problem:
        raise InfeasibleError(problem)


@dataclass(frozen=True)
class Motion:
    """The geometry of one step, worked out by the gate and followed in execution."""

    walks: tuple[Follow, ...] = ()
    release: Release | None = None


def walked_lines(motions: Iterable[Motion], scene: Scene) -> list[tuple[str, shapely.LineString]]:
    """Where the robot is and where it will walk, each with its floor."""
    places = [(scene.belief.floor, [scene.belief.pose.xy])]
    places += [(w.floor, [pose.xy for pose in w.route]) for m in motions for w in m.walks]
    return [(floor, shapely.LineString([points[0], *points])) for floor, points in places]


@dataclass(frozen=True)
class Call:
    """A skill with its arguments, and what it needs and brings about with them."""

    skill: "Skill"
    args: Mapping[str, str]
    options: Mapping[str, float] = field(default_factory=dict)
    needs: tuple[Condition, ...] = ()
    effects: tuple[Condition, ...] = ()
    delegated: "Call | None" = None
    """What a person is asked to do in the robot's place."""
    shunned: frozenset[Condition] = frozenset()
    """Remedies that a BlockedError is not to propose."""

    @property
    def step(self) -> Step:
        choice = {"skill": self.skill.name} if self.skill.name != self.skill.tool else {}
        args = {key: value for key, value in self.args.items() if key != HELD}
        return Step(self.skill.tool, {**choice, **args, **self.options})

    @property
    def names(self) -> list[str]:
        """The rooms and things that it acts on."""
        own = [value for key, value in self.args.items() if key in self.skill.parameters]
        return own + (self.delegated.names if self.delegated else [])

    def needing(self, *more: Condition) -> "Call":
        return replace(self, needs=(*self.needs, *more))

    def over_limit(self, scene: Scene) -> str | None:
        profile, skill = scene.site.profile, self.skill
        if skill.capability not in profile.capabilities:
            return f"{profile.name} has no {skill.capability} capability, which {skill.name} needs"
        if self.options.get(RETRIES, 0) not in range(MOST_RETRIES + 1):
            return f"{RETRIES} must be a whole number from 0 to {MOST_RETRIES}"
        return skill.over_limit(self, scene)

    def rehearse(self, scene: Scene) -> tuple[Motion, Scene]:
        """The skill's rehearsal, with the needs checked before it and the effects after."""
        require(first_unmet(self.needs, scene))
        motion, after = self.skill.rehearse(self, scene)
        require(first_unmet(self.effects, after))
        return motion, after


class Skill(ABC):
    """`needs` and `effects` are conditions over the skill's arguments.

    The parameter `held` is never written in a plan: it is the item that the robot holds.
    """

    name: ClassVar[str]
    tool: ClassVar[str] = "execute_skill"
    capability: ClassVar[str] = "base"
    parameters: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Arguments that name a room or a thing, with the kinds that each may name."""
    words: ClassVar[tuple[str, ...]] = ()
    """Arguments that are other text."""
    optional: ClassVar[tuple[str, ...]] = ()
    """Those of the above that a step may leave out."""
    options: ClassVar[tuple[str, ...]] = ()
    """Numeric arguments, all optional."""
    cautious: ClassVar[Mapping[str, float]] = {}
    """Options for a more careful attempt, which the planner offers as another candidate."""
    needs: ClassVar[tuple[Condition, ...]] = ()
    effects: ClassVar[tuple[Condition, ...]] = ()
    unpredictable: ClassVar[bool] = False
    """Only physics can say where things end up, so later steps are worked out afresh."""

    def offered(self, scene: Scene) -> bool:
        """Whether the robot is equipped for it, and the scene has anything to use it on."""
        present = set(scene.kinds.values())
        return self.capability in scene.site.profile.capabilities and all(
            name in self.optional or present.intersection(kinds)
            for name, kinds in self.parameters.items()
        )

    def call(self, scene: Scene, **args: str) -> Call:
        """Bind the arguments, or raise InfeasibleError if they make no sense in this scene."""
        for parameter in self.parameters:
            if parameter in args:
                require(self._misnamed(parameter, args[parameter], scene))

        def ground(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
            return tuple(
                Condition(c.predicate, tuple(args.get(term, term) for term in c.args))
                for c in conditions
            )

        return Call(self, args, needs=ground(self.needs), effects=ground(self.effects))

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        """The calls that would bring about a condition, best first."""
        for effect in self.effects:
            if (args := self._unify(effect, condition)) is not None:
                yield self.call(scene, **args)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        """Why the robot's body could not do this wherever it stood, or None."""
        return None

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        """Work out the motion and the scene after it, or raise InfeasibleError."""
        return Motion(), assume(call.effects, scene)

    @abstractmethod
    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        """Do the step. The gate runs this in physics, and the skill runner on the robot."""

    def unachieved(self, call: Call, motion: Motion, before: Scene, after: Scene) -> str | None:
        """Why the step did not work, for whatever its effects cannot express."""
        return None

    def approach(self, call: Call, scene: Scene) -> str:
        """What the planner gives up on when this step keeps failing."""
        load = f" with {scene.held.name}" if scene.held else ""
        return f"{replace(call, options={}).step}{load}"

    def _unify(self, effect: Condition, wanted: Condition) -> dict[str, str] | None:
        if effect.predicate != wanted.predicate:
            return None
        args = {}
        for term, name in zip(effect.args, wanted.args, strict=True):
            if term in (*self.parameters, *self.words) and name != ROBOT:
                args[term] = name
            elif term != name:
                return None
        return args if args.keys() >= self.parameters.keys() - set(self.optional) else None

    def _misnamed(self, parameter: str, name: str, scene: Scene) -> str | None:
        kinds = self.parameters[parameter]
        if name not in scene.kinds:
            return unknown(parameter, name, (n for n, k in scene.kinds.items() if k in kinds))
        if scene.kinds[name] not in kinds:
            what = "carried" if kinds == ("item",) else f"the {parameter} of {self.name}"
            allowed = " or ".join(kinds)
            return f"{name} cannot be {what}: its kind is {scene.kinds[name]}, not {allowed}"
        if name in scene.things and scene.things[name].position is None:
            return scene.things[name].whereabouts_unknown
        return None


def in_turn(act: Act, *commands: Command) -> Report:
    """Run commands until one does not end well."""
    report = Report("ok")
    for command in commands:
        if (report := act(command)).status != "ok":
            break
    return report
