"""Which episodes and questions a run takes."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from agentos_core.errors import InputError
from agentos_eval.memory.sets.episodes import Episode

_QUICK_EPISODES, _QUICK_A_CATEGORY, _QUICK_KEYFRAMES, _QUICK_EARLIEST = 2, 2, 8, 12


def downloaded(episodes: Sequence[Episode], path: Path) -> list[Episode]:
    """Those with all their files. OpenEQA's footage, for one, comes from two sources."""
    asked = [episode for episode in episodes if episode.questions]
    if not asked:
        raise InputError(f"{path}: has no questions")
    whole = [episode for episode in asked if not _missing(episode)]
    if not whole:
        raise InputError(f"{_missing(asked[0])}: not found, and no episode has all its files")
    return whole


def sample(episodes: Sequence[Episode], chance: random.Random) -> list[Episode]:
    chosen = chance.sample(episodes, min(len(episodes), _QUICK_EPISODES))
    return [_shortened(episode, chance) for episode in chosen]


def _missing(episode: Episode) -> Path | None:
    files = [footage.path for footage in episode.footage]
    files += [question.image for question in episode.questions if question.image]
    if episode.folder:
        files += [episode.folder / record.image for record in episode.records if record.image]
    return next((file for file in files if not file.exists()), None)


def _shortened(episode: Episode, chance: random.Random) -> Episode:
    # A late question would need days of footage to be captioned.
    earliest = sorted(each.time for each in episode.questions if each.time)[:_QUICK_EARLIEST]
    categories = defaultdict(list)
    for question in episode.questions:
        if question.time in (None, *earliest):
            categories[question.category].append(question)
    questions = tuple(
        question
        for group in categories.values()
        for question in chance.sample(group, min(len(group), _QUICK_A_CATEGORY))
    )
    footage = tuple(
        replace(each, keyframes=min(each.keyframes, _QUICK_KEYFRAMES)) for each in episode.footage
    )
    return replace(episode, questions=questions, footage=footage)
