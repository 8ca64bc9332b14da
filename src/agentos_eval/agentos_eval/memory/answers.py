"""Answers on the public sets, written from the memory's evidence by the endpoint, and scored."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from agentos_core.errors import InputError, unknown
from agentos_core.recall import Record
from agentos_core.settings import ModelSettings
from agentos_eval.memory.answering.captioner import keyframes
from agentos_eval.memory.answering.client import Client, NoReplyError
from agentos_eval.memory.answering.protocols import PROTOCOLS, Protocol
from agentos_eval.memory.answering.selection import downloaded, sample
from agentos_eval.memory.sets.episodes import Episode, Question
from agentos_eval.report import Findings, Table
from agentos_memory.lifelong import LifelongMemory

SETS = tuple(PROTOCOLS)
_ALL = "all"
_REPORT_EVERY = 25

_Score = float | None
"""None if a request failed."""


def score_answers(
    name: str,
    path: Path,
    settings: ModelSettings,
    *,
    seed: int,
    quick: bool,
    progress: Callable[[str], None],
) -> Findings:
    """Scores run from 0 to 100. A question whose request failed is counted, and not scored."""
    if name not in PROTOCOLS:
        raise InputError(unknown("set", name, SETS))
    protocol, client = PROTOCOLS[name], Client(settings, progress)
    published = protocol.read(path)
    episodes = downloaded(published, path)
    absent = _count(published) - _count(episodes)
    if quick:
        episodes = sample(episodes, random.Random(seed))
    groups: dict[str, list[_Score]] = defaultdict(list)
    for number, episode in enumerate(episodes, 1):
        progress(f"{name}: {episode.name}, episode {number} of {len(episodes)}")
        for question, score in _examine(episode, protocol, client, progress):
            for group in filter(None, (question.category, episode.part, _ALL)):
                groups[group].append(score)
    if all(score is None for score in groups[_ALL]):
        raise client.unusable()
    extent = f"{len(groups[_ALL])} of {_count(published)} questions"
    lacking = f" ({absent} lack their files)" if absent else ""
    title = f"{name}: {protocol.metric} with {settings.cloud_model}, {extent}{lacking}"
    return _findings(name, title, groups, client, absent)


def _examine(
    episode: Episode, protocol: Protocol, client: Client, progress: Callable[[str], None]
) -> Iterator[tuple[Question, _Score]]:
    # On disk, since a week of keyframes is large.
    with TemporaryDirectory() as scratch, LifelongMemory(Path(scratch, "memory.db")) as memory:
        for records, questions in _stages(episode, client, Path(scratch), progress):
            memory.add(records, episode.name, episode.folder or Path(scratch))
            latest = max(map(_time, records), default=None)
            for number, question in enumerate(questions, 1):
                if number % _REPORT_EVERY == 0:
                    progress(f"question {number} of {len(questions)}")
                now = question.time.astimezone() if question.time else latest
                try:
                    reply = protocol.answerer.answer(question, memory, now, client)
                    yield question, protocol.judge(question, reply, client)
                except NoReplyError:
                    yield question, None


def _stages(
    episode: Episode, client: Client, folder: Path, progress: Callable[[str], None]
) -> Iterator[tuple[list[Record], list[Question]]]:
    """In time order, the records that come before each group of questions, and that group."""
    waiting, unseen = list(episode.records), list(episode.footage)
    for due, questions in groupby(sorted(episode.questions, key=_due), _due):
        for footage in unseen:
            if footage.start.timestamp() <= due:
                progress(f"captioning {footage.path.name}")
                waiting += keyframes(footage, client, folder)
        unseen = [footage for footage in unseen if footage.start.timestamp() > due]
        waiting.sort(key=_time)
        past = [record for record in waiting if _time(record).timestamp() <= due]
        del waiting[: len(past)]
        yield past, list(questions)


def _due(question: Question) -> float:
    return question.time.timestamp() if question.time else float("inf")


def _time(record: Record) -> datetime:
    return datetime.fromisoformat(record.time)


def _count(episodes: Sequence[Episode]) -> int:
    return sum(len(episode.questions) for episode in episodes)


def _findings(
    name: str, title: str, groups: Mapping[str, Sequence[_Score]], client: Client, absent: int
) -> Findings:
    metrics: dict[str, float] = {
        "questions": len(groups[_ALL]),
        "questions_unscored": groups[_ALL].count(None),
        "questions_without_files": absent,
        "failed_requests": client.failed.total(),
    }
    rows = []
    for group in sorted(groups, key=lambda group: (group == _ALL, group)):
        scores = [100 * score for score in groups[group] if score is not None]
        if scores:
            metrics[f"score_{group}"] = mean(scores)
        shown = f"{mean(scores):.1f}" if scores else "none"
        rows.append([group, str(len(scores)), str(groups[group].count(None)), shown])
    requests = [
        [role, str(count), str(client.failed[role])] for role, count in client.asked.items()
    ]
    return Findings(
        {_key(f"{name}_answers_{metric}"): value for metric, value in metrics.items()},
        [
            Table(title, ["questions", "scored", "unscored", "score"], rows),
            Table(f"{name}: requests", ["role", "asked", "failed"], requests),
        ],
    )


def _key(words: str) -> str:
    return words.lower().replace("-", "_").replace(" ", "_")
