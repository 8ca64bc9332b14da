"""Which of the benchmark's tasks to run. Drawing a task is slow, so few are drawn in vain."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache

from agentos_core.errors import InputError, unknown
from agentos_eval.world.episode import Episode
from agentos_eval.world.generate import Slot, episode
from agentos_eval.world.tasks.kinds import KINDS


def choose(
    slots: Sequence[Slot], only: Sequence[str], count: int | None, seed: int
) -> list[Episode]:
    """`only` has ids, scenes and kinds; `count` of the tasks that have any of them are taken."""
    wanted, drawn = {each.lower() for each in only}, cache(episode)
    kinds = {kind for level in KINDS.values() for kind in level.kinds}
    groups = kinds | {slot.scene.lower() for slot in slots}
    for name in wanted - groups - {slot.id.lower() for slot in slots}:
        raise InputError(f"--only: no such id, and {unknown('kind or scene', name, groups)}")
    matching = [
        slot
        for slot in slots
        if not wanted
        or wanted & {slot.id.lower(), slot.scene.lower()}
        or (not wanted.isdisjoint(KINDS[slot.level].kinds) and drawn(slot).kind in wanted)
    ]
    if not matching:
        raise InputError("--only: no task is of that kind here; try without --quick")
    return list(map(drawn, sample(matching, count, seed) if count else matching))


def sample(slots: Sequence[Slot], count: int, seed: int) -> list[Slot]:
    """As evenly as can be over the levels, and then over the scenes."""
    left = random.Random(seed).sample(list(slots), len(slots))
    taken: Counter[object] = Counter()
    for _ in range(min(count, len(left))):
        best = min(left, key=lambda slot: [taken[stratum] for stratum in _strata(slot)])
        taken.update(_strata(best))
        left.remove(best)
    return [slot for slot in slots if slot not in left]


def _strata(slot: Slot) -> list[object]:
    return [slot.level, slot.scene, (slot.level, slot.scene)]
