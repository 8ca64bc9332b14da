"""Criteria for a run that had no episode: those that its own goal sets."""

from itertools import islice, product

from agentos_core.goal import ROBOT, Condition, Goal, Stage, description_in
from agentos_eval.world.episode import Criterion
from agentos_eval.world.scoring.criteria import Mark, Marker, is_absent, meanings

_MOST_READINGS = 64


def marks_for(goal: Goal, marker: Marker) -> list[Mark]:
    """A description may stand for anything that fits it, so the kindest reading counts."""
    scene = marker.timeline.last
    names = dict.fromkeys(name for stage in goal.stages for name in stage.names)
    options = {name: meanings(name, scene) or [name] for name in names if description_in(name)}
    readings = (
        _marks(
            [stage.renamed(dict(zip(options, each, strict=True))) for stage in goal.stages], marker
        )
        for each in islice(product(*options.values()), _MOST_READINGS)
    )
    return min(readings, key=lambda marks: sum(not mark.met for mark in marks))


def _marks(stages: list[Stage], marker: Marker) -> list[Mark]:
    marks: list[Mark] = []
    before: list[Mark] = []
    test, outcome = None, False
    for number, stage in enumerate(stages, 1):
        if stage.test and stage.test != test:
            since = max((each.time or 0.0 for each in before), default=marker.timeline.began)
            outcome = _comes_out(stage.test, since, marker)
        test = stage.test
        if test and outcome != stage.wanted:
            continue
        when = "ends" if number == len(stages) else "reaches"
        before = [_mark(when, condition, before, marker) for condition in stage.conditions]
        marks += before
    return marks


def _mark(when: str, condition: Condition, before: list[Mark], marker: Marker) -> Mark:
    when = "reaches" if condition.predicate == "found" else when
    if not _known(condition, marker):
        return Mark(when, str(condition), False, why="nothing in the scene is that")
    criterion = Criterion.model_validate({"when": when, "condition": str(condition)})
    return marker.mark(criterion, before)


def _comes_out(test: Condition, since: float, marker: Marker) -> bool:
    """As it truly was when the robot next saw the thing."""
    if not _known(test, marker):
        return False
    held = marker.times(test, since)[0]
    if test.predicate == "found":
        return next(marker.times(test, marker.timeline.began)[0], None) is not None
    looked = next(marker.times(Condition("found", test.args[:1]), since)[0], since)
    return next((time for time in held if time >= looked), None) == looked


def _known(condition: Condition, marker: Marker) -> bool:
    scene = marker.timeline.last
    unknown = (name for name in condition.names if name != ROBOT and name not in scene.kinds)
    return all(is_absent(name, condition, scene) for name in unknown)
