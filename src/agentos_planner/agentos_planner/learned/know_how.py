"""The assets in use, as the planner applies them. All that comes of it is a plan for the gate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from agentos_core.assets.asset import Draft
from agentos_core.assets.of_skills import Approach, ApproachAgain, Composite, Means
from agentos_core.plan import Plan, Step
from agentos_core.scene import Scene
from agentos_core.sight import ALIVE
from agentos_core.skill import RETRIES
from agentos_core.task import Attempt
from agentos_planner.learned.trials import (
    CAUTIOUS,
    FAR,
    SHIPPED,
    Manner,
    Work,
    is_walk,
    manner_of,
    trials_in,
    work_of,
)
from agentos_skills.catalogue import MOVE, skills


@dataclass(frozen=True)
class KnowHow:
    names: Mapping[str, str] = field(default_factory=dict)
    manners: Mapping[Work, Manner] = field(default_factory=dict)
    approached_again: frozenset[Work] = frozenset()
    composites: Mapping[str, Composite] = field(default_factory=dict)
    nicknames: frozenset[tuple[str, str]] = frozenset()
    explores: bool = False
    """Whether a repair tries another manner. That is of use only to a robot that remembers."""

    @classmethod
    def of(cls, assets: Iterable[Draft]) -> "KnowHow":
        names, manners, again, composites = {}, {}, set(), {}
        for asset in assets:
            trigger, action = asset.trigger, asset.action
            if isinstance(action, Means):
                names[trigger.words] = action.thing
            elif isinstance(action, Approach):
                manners[Work(trigger.tool, trigger.target)] = Manner(action.standoff, action.speed)
            elif isinstance(action, ApproachAgain):
                again.add(Work(trigger.tool, trigger.target))
            elif isinstance(action, Composite) and not is_built_in(trigger.tool):
                composites[trigger.tool] = action
        return cls(names, manners, frozenset(again), composites, explores=True)

    def tuned(self, plan: Plan, scene: Scene) -> Plan:
        """A walk that has options already keeps them."""
        steps = list(plan.steps)
        for index, step in enumerate(plan.steps):
            work, walk = work_of(step), _walk_for(steps, index)
            if walk is None:
                continue
            if work in self.manners and plan.steps[walk].args.keys().isdisjoint(MOVE.options):
                steps[walk] = _walked(steps[walk], self.manners[work], scene)
            if work in self.approached_again and walk != index:
                steps[index] = replace(step, args={**step.args, RETRIES: 0.0})
        return Plan(tuple(steps))

    def repaired(self, plan: Plan, failed: Step, attempts: Sequence[Attempt], scene: Scene) -> Plan:
        """Come at a step that failed in a manner that has not been tried.

        Under approval the runner adds no motion, so this is where a better manner is found.
        """
        work, steps = work_of(failed), list(self.tuned(plan, scene).steps)
        trials = trials_in(attempts).get(work)
        index = next((n for n, step in enumerate(steps) if work_of(step) == work), None)
        walk = None if index is None else _walk_for(steps, index)
        best = self.manners.get(work, CAUTIOUS)
        choices = (best, CAUTIOUS, SHIPPED, FAR)
        # Any other options were chosen by whoever wrote the plan.
        if self.explores and trials and walk is not None and manner_of(steps[walk]) in choices:
            untried = (manner for manner in choices if manner not in trials.manners)
            manner = best if trials.failures == 1 else next(untried, best)
            steps[walk] = _walked(steps[walk], manner, scene)
        return Plan(tuple(steps))


def is_built_in(name: str) -> bool:
    return any(name in (skill.name, skill.tool) for skill in skills())


def _walk_for(steps: Sequence[Step], index: int) -> int | None:
    """The index of the walk to a step's target: the step itself, or the one before it."""
    walk = index if is_walk(steps[index]) else index - 1
    leads_there = walk >= 0 and work_of(steps[walk]) == (MOVE.tool, work_of(steps[index]).target)
    return walk if leads_there else None


def _walked(walk: Step, manner: Manner, scene: Scene) -> Step:
    """Never faster than the robot's usual speed, and at the shipped distance from what lives."""
    args = {key: value for key, value in walk.args.items() if key not in MOVE.options}
    thing = scene.things.get(work_of(walk).target)
    if manner.standoff and thing:
        anchor = scene.anchor(thing)
        if anchor.kind != "person" and ALIVE not in anchor.tags:
            args["standoff"] = manner.standoff
    if manner.speed:
        args["speed"] = min(manner.speed, scene.site.profile.speed)
    return replace(walk, args=args)
