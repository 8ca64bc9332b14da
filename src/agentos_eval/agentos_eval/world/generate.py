"""The benchmark's tasks, drawn from a seed. Each depends on its slot alone."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from agentos_core.errors import InputError
from agentos_core.goal import Goal
from agentos_eval.world.episode import LEVELS, Criterion, Episode, Interruption
from agentos_eval.world.scenes.files import NAMES, scene_file
from agentos_eval.world.tasks.draft import Draft, UnfitError
from agentos_eval.world.tasks.grounds import Grounds
from agentos_eval.world.tasks.kinds import KINDS
from agentos_eval.world.tasks.parts import Part
from agentos_eval.world.tasks.subjects import add_passer_by
from agentos_eval.world.tasks.wording import MOST_WORDS, in_any_order, in_order
from agentos_eval.world.validation import problems

TASKS_A_SCENE = 25
_QUICK = (0, 2)
_DRAWS_A_KIND, _WORDINGS_A_DRAW, _MOST_INVALID = 25, 10, 40
_SILENT_SLIPS = 0.5
_GRACE_S, _CROSSINGS_A_PART = 60, 3


@dataclass(frozen=True)
class Slot:
    """A task's place in the benchmark. `turn` counts the tasks of its level that come before."""

    seed: int
    scene: str
    number: int
    level: int
    turn: int
    file: Path | None = None
    """None for one of the benchmark's own scenes."""

    @property
    def id(self) -> str:
        return f"{self.scene}-{self.number + 1:02}"


def episodes(seed: int, *, quick: bool = False, scenes: Sequence[Path] = ()) -> list[Episode]:
    return [episode(slot) for slot in slots(seed, quick, scenes)]


def slots(seed: int, quick: bool = False, scenes: Sequence[Path] = ()) -> list[Slot]:
    """Levels take turns. The quick tasks are two of each scene's, two levels apart."""
    files = _named(scenes) or dict.fromkeys(NAMES)
    made, turns = [], Counter[int]()
    for index, (scene, file) in enumerate(files.items()):
        for number in range(TASKS_A_SCENE):
            level = LEVELS[(index + number) % len(LEVELS)]
            made.append(Slot(seed, scene, number, level, turns[level], file))
            turns[level] += 1
    return [slot for slot in made if not quick or slot.number in _QUICK]


def episode(slot: Slot) -> Episode:
    """The first valid draw. Kinds take turns, and another stands in where one does not fit."""
    path = slot.file or scene_file(slot.scene)
    grounds, chance = (
        _grounds(path, path.stat().st_mtime_ns),
        random.Random(f"{slot.seed} {slot.id}"),
    )
    kinds = list(KINDS[slot.level].kinds)
    due = kinds.pop((slot.seed + slot.turn) % len(kinds))
    chance.shuffle(kinds)
    faults: list[str] = []
    for kind in (kind for kind in (due, *kinds) for _ in range(_DRAWS_A_KIND)):
        try:
            drawn = _drawn(slot, kind, Draft(grounds, chance, KINDS[slot.level].nearness))
        except UnfitError:
            continue
        if not (found := problems(drawn)):
            return drawn
        faults.append(found[0])
        if len(faults) == _MOST_INVALID:
            break
    cause = faults[-1] if faults else "it needs more space, or places that are out of sight"
    raise InputError(f"{path}: no valid task of level {slot.level} could be drawn: {cause}")


def _named(scenes: Sequence[Path]) -> dict[str, Path | None]:
    named: dict[str, Path | None] = {}
    for path in scenes:
        name = re.sub(r"\W", "_", path.stem)[:64]
        if name in named:
            raise InputError(f"{path}: another scene has the same name; rename one")
        if not path.is_file():
            raise InputError(f"{path}: no such scene file")
        named[name] = path.absolute()
    return named


@lru_cache(maxsize=len(NAMES))
def _grounds(path: Path, _modified: int) -> Grounds:
    return Grounds(path)


def _drawn(slot: Slot, kind: str, draft: Draft) -> Episode:
    level, chance = KINDS[slot.level], draft.chance
    parts = level.kinds[kind](draft)
    for _ in range(level.passers_by):
        add_passer_by(draft)
    if level.slips and chance.random() < level.slips:
        tool, silent = chance.choice(("pick", "place")), chance.random() < _SILENT_SLIPS
        draft.faults.append({"tool": tool, "times": 1, "silent": silent})
    stages = tuple(stage for part in parts for stage in part.stages)
    may_swap = len(parts) == 2 and not any(stage.test for stage in stages)
    if may_swap and chance.random() < level.any_order:
        parts[1] = replace(parts[1], in_turn=False)
    return Episode(
        id=slot.id,
        scene=slot.scene,
        level=slot.level,
        kind=kind,
        seed=chance.getrandbits(31),
        instruction=_instruction([part for part in parts if part.heard_at is None], chance),
        interruptions=tuple(
            Interruption(time=part.heard_at, text=part.phrase.sentences(chance))
            for part in parts
            if part.heard_at is not None
        ),
        memories=tuple(draft.memories),
        world=draft.world(),
        criteria=_criteria(parts),
        time_limit_s=_time_limit(draft, sum(bool(part.stages) for part in parts)),
        meant=str(Goal(stages)),
    )


def _instruction(parts: Sequence[Part], chance: random.Random) -> str:
    phrases = [part.phrase for part in parts]
    for _ in range(_WORDINGS_A_DRAW):
        ordered = parts[-1].in_turn
        text = in_order(phrases, chance) if ordered else in_any_order(phrases, chance)
        if len(text.split()) <= MOST_WORDS:
            return text
    raise UnfitError


def _criteria(parts: Sequence[Part]) -> tuple[Criterion, ...]:
    made: list[Criterion] = []
    latest: tuple[int, ...] = ()
    for part in parts:
        before = (
            *(latest if part.in_turn else ()),
            *range(len(made), len(made) + len(part.sights)),
        )
        made += part.sights
        for deed in part.deeds:
            made.append(deed.model_copy(update={"after": before}))
            before = latest = (len(made) - 1,)
    return (*made, *(fault for part in parts for fault in part.faults))


def _time_limit(draft: Draft, parts: int) -> float:
    """Enough to cross the site three times for each part, and to sweep it for each search."""
    grounds = draft.grounds
    # Lanes one sensor range apart, and as far again to get in and out of rooms.
    sweep = 2 * grounds.area / draft.sensor_range
    metres = parts * _CROSSINGS_A_PART * grounds.breadth + draft.searches * sweep
    return round(_GRACE_S + metres / grounds.scene.site.profile.speed, -1)
