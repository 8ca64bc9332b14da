"""A task's goal, as changed by an instruction that came while it was under way."""

from collections.abc import Sequence

from agentos_core.goal import ROBOT, Condition, Goal, Stage
from agentos_core.language import Reading


def amended(left: Sequence[Stage], change: Reading) -> Goal:
    """`left` is what was still to do. The result has no stages if nothing remains."""
    new = [list(stage.conditions) for stage in (change.goal.stages if change.goal else ())]
    kept = [[c for c in stage.conditions if c not in change.withdrawn] for stage in left]
    if not kept:
        return Goal.of(*new)
    changed = (i for i, stage in enumerate(left) if len(kept[i]) < len(stage.conditions))
    index = next(changed, 0)
    if change.joining == "instead":
        stages = new
    elif change.joining == "before":
        stages = new + kept
    elif change.joining != "after" and len(new) == 1 and _go_together(kept[index], new[0]):
        stages = [*kept[:index], kept[index] + new[0], *kept[index + 1 :]]
    elif change.joining == "swap":
        stages = kept[: index + 1] + new + kept[index + 1 :]
    else:
        stages = kept + new
    return Goal.of(*(dict.fromkeys(stage) for stage in stages if stage))


def _go_together(some: Sequence[Condition], others: Sequence[Condition]) -> bool:
    """Where the robot is, what it holds and how it stands must give way to other work."""
    return not some or all(ROBOT not in condition.args for condition in (*some, *others))
