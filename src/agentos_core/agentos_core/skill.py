"""How a skill is declared. The planner, the gate, the runner and the verifier all read this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from agentos_core.errors import unknown
from agentos_core.geometry import Pose
from agentos_core.goal import Condition
from agentos_core.plan import Step
from agentos_core.robot import Command, Follow, Release, Report
from agentos_core.scene import Scene

HELD = "held"
Act = Callable[[Command], Report]


class InfeasibleError(Exception):
    """A step cannot be done; the message is the cause."""


@dataclass(frozen=True)
class Motion:
    """The geometry of one step, worked out by the gate and followed in execution."""

    follow: Follow | None = None
    release: Release | None = None

    @property
    def route(self) -> tuple[Pose, ...]:
        return self.follow.route if self.follow else ()


class Skill(ABC):
    """`needs` and `effects` are conditions over the skill's parameters.

    The parameter `held` is never written in a plan: it is the item that the robot holds.
    """

    name: ClassVar[str]
    tool: ClassVar[str]
    capability: ClassVar[str] = "base"
    parameters: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The kinds of thing that each parameter may name."""
    options: ClassVar[tuple[str, ...]] = ()
    """Optional numeric arguments."""
    cautious: ClassVar[Mapping[str, float]] = {}
    """Options for a more careful attempt, which the planner offers as another candidate."""
    needs: ClassVar[tuple[Condition, ...]] = ()
    effects: ClassVar[tuple[Condition, ...]] = ()

    def over_limit(self, call: "Call", scene: Scene) -> str | None:
        """Why the robot's body could not do this wherever it stood, or None."""
        return None

    def rehearse(self, call: "Call", scene: Scene) -> tuple[Motion, Scene]:
        """Work out the motion and the scene after it, or raise InfeasibleError."""
        return Motion(), scene

    @abstractmethod
    def run(self, call: "Call", motion: Motion, act: Act) -> Report:
        """Do the step. The gate runs this in physics, and the skill runner on the robot."""


@dataclass(frozen=True)
class Call:
    """A skill with its parameters bound to names."""

    skill: Skill
    names: Mapping[str, str]
    options: Mapping[str, float] = field(default_factory=dict)

    @property
    def step(self) -> Step:
        choice = {"skill": self.skill.name} if self.skill.name != self.skill.tool else {}
        names = {key: name for key, name in self.names.items() if key != HELD}
        return Step(self.skill.tool, {**choice, **names, **self.options})

    @property
    def needs(self) -> tuple[Condition, ...]:
        return self._ground(self.skill.needs)

    @property
    def effects(self) -> tuple[Condition, ...]:
        return self._ground(self.skill.effects)

    def over_limit(self, scene: Scene) -> str | None:
        profile = scene.site.profile
        if self.skill.capability not in profile.capabilities:
            return f"{profile.name} has no {self.skill.capability}, which {self.skill.name} needs"
        return self.skill.over_limit(self, scene)

    def _ground(self, conditions: Iterable[Condition]) -> tuple[Condition, ...]:
        return tuple(
            Condition(c.predicate, tuple(self.names.get(arg, arg) for arg in c.args))
            for c in conditions
        )


def find_skill(step: Step, skills: Iterable[Skill]) -> Skill:
    offered = [skill for skill in skills if skill.tool == step.tool]
    if not offered:
        raise InfeasibleError(unknown("tool", step.tool, {skill.tool for skill in skills}))
    chosen = step.tool if offered[0].name == step.tool else str(step.args.get("skill", "")).lower()
    for skill in offered:
        if skill.name == chosen:
            return skill
    raise InfeasibleError(unknown("skill", chosen, (skill.name for skill in offered)))


def bind(step: Step, skills: Iterable[Skill], scene: Scene) -> Call:
    """Match a plan's step to its skill and to the scene's names, or raise InfeasibleError."""
    skill = find_skill(step, skills)
    names, options = {}, {}
    for parameter in skill.parameters:
        if parameter == HELD:
            if scene.held is None:
                raise InfeasibleError(f"the robot holds nothing to {skill.name}")
            names[HELD] = scene.held.name
        elif parameter not in step.args:
            raise InfeasibleError(f"{skill.name} needs the argument '{parameter}'")
        else:
            names[parameter] = str(step.args[parameter]).strip().lower()
    written = Call(skill, names).step.args
    for key, value in step.args.items():
        if key in skill.options and isinstance(value, str):
            raise InfeasibleError(f"'{key}' must be a number, not {value!r}")
        if key in skill.options:
            options[key] = float(value)
        elif key not in written:
            raise InfeasibleError(unknown("argument", key, [*written, *skill.options]))
    call = Call(skill, names, options)
    if reason := misnamed(call, scene):
        raise InfeasibleError(reason)
    return call


def misnamed(call: Call, scene: Scene) -> str | None:
    """Why a call's names cannot be acted on: not in the scene, the wrong kind, or never located."""
    for parameter, name in call.names.items():
        kinds = call.skill.parameters[parameter]
        if name not in scene.kinds:
            return unknown(parameter, name, (n for n, k in scene.kinds.items() if k in kinds))
        if scene.kinds[name] not in kinds:
            what = "carried" if kinds == ("item",) else f"the {parameter} of {call.skill.name}"
            allowed = " or ".join(kinds)
            return f"{name} cannot be {what}: its kind is {scene.kinds[name]}, not {allowed}"
        if name in scene.things and scene.things[name].position is None:
            return scene.things[name].whereabouts_unknown
    return None
