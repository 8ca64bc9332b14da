"""A task's goal, as changed by an instruction that came while it was under way."""

from collections.abc import Sequence

from agentos_core.goal import ROBOT, Goal, Stage
from agentos_core.language import Reading


def amended(left: Sequence[Stage], change: Reading) -> Goal:
    """`left` is what was still to do. The result has no stages if nothing remains."""
    new = list(change.goal.stages if change.goal else ())
    kept = [s.of(c for c in s.conditions if c not in change.withdrawn) for s in left]
    if not kept:
        return Goal(tuple(new))
    index = next((i for i, stage in enumerate(left) if kept[i] != stage), 0)
    if change.joining == "instead":
        stages = new
    elif change.joining == "before":
        stages = new + kept
    elif change.joining != "after" and len(new) == 1 and _go_together(kept[index], new[0], change):
        joined = kept[index].of(kept[index].conditions + new[0].conditions)
        stages = [*kept[:index], joined, *kept[index + 1 :]]
    elif change.joining == "swap":
        stages = kept[: index + 1] + new + kept[index + 1 :]
    else:
        stages = kept + new
    return Goal(tuple(stage for stage in stages if stage.conditions))


def _go_together(kept: Stage, new: Stage, change: Reading) -> bool:
    """Where the robot is, what it holds and how it stands must give way to other work."""
    # What takes the place of a condition comes under the same test. What is added does not.
    if new.test or (kept.test and change.joining != "swap"):
        return False
    both = (*kept.conditions, *new.conditions)
    return not kept.conditions or all(ROBOT not in condition.args for condition in both)
