"""Trajectories whose labels are known, since each fault was played into them on purpose."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agentos_learning.rewards.faults import PLANTERS, Label, Plant
from agentos_learning.rewards.signs import Reading, read, situation
from agentos_learning.rewards.spot import Spot
from agentos_learning.sandbox import Sandbox, World
from agentos_learning.sandbox.episode import Episode, Turn
from agentos_planner.student.actions import Action

TAUGHT, SETBACK = Label("teacher"), Label("teacher, meeting a setback")
RESUMED = Label("teacher, going on after a fault")
PLANTS_A_WORLD = 8


class Trial(NamedTuple):
    reading: Reading
    labels: tuple[Label | None, ...]
    """Of each turn; None for one that only leads up to a plant, or follows it."""


def planted(episodes: Iterable[Episode], seed: int) -> list[list[Trial]]:
    """For each of the teacher's episodes: itself, and variations of the kinds that are rarest."""
    chance, counts, worlds = random.Random(f"plants {seed}"), Counter[Label](), []
    for episode in episodes:
        offers: dict[Label, list[tuple[int, Plant]]] = {label: [] for label in PLANTERS}
        for step, spot in enumerate(spots(episode)):
            for label, planter in PLANTERS.items():
                offers[label] += ((step, plant) for plant in planter(spot))
        rarest = sorted((label for label in offers if offers[label]), key=counts.__getitem__)
        counts.update(chosen := rarest[:PLANTS_A_WORLD])
        labels = (TAUGHT if turn.feedback.status == "ok" else SETBACK for turn in episode.turns)
        varied = (_varied(episode, label, *chance.choice(offers[label])) for label in chosen)
        worlds.append([Trial(read(episode), tuple(labels)), *varied])
    return worlds


def spots(episode: Episode) -> Iterator[Spot]:
    """Each holds only until the next is taken."""
    sandbox = Sandbox(episode.world)
    for step, turn in enumerate(episode.turns):
        yield Spot(sandbox, episode.turns[step:])
        sandbox.step(turn.action)


def played(world: World, actions: Iterable[Action]) -> Sandbox:
    return _go_on(Sandbox(world), actions)


def actions_of(turns: Sequence[Turn]) -> list[Action]:
    return [turn.action for turn in turns]


def _go_on(sandbox: Sandbox, actions: Iterable[Action]) -> Sandbox:
    for action in actions:
        if sandbox.over:
            break
        sandbox.step(action)
    return sandbox


def _varied(episode: Episode, label: Label, step: int, plant: Plant) -> Trial:
    """The teacher's own actions follow if they still apply. Otherwise the trajectory is cut."""
    before, ahead = episode.turns[:step], episode.turns[step:]
    sandbox = played(episode.world, [*actions_of(before), *plant.lead_in, *plant.marked])
    labels: list[Label | None] = [None] * (step + len(plant.lead_in)) + [label] * len(plant.marked)
    view, own = sandbox.view, ahead[0].view
    if label.kind and situation(view) == situation(own) and view.checked >= own.checked:
        _go_on(sandbox, actions_of(ahead))
        labels += [RESUMED if ahead[0].action.verb != "query" else None, *[None] * len(ahead)]
    return Trial(read(sandbox.episode), tuple(labels[: len(sandbox.turns)]))
