"""The score of each task in a bag."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from agentos_core.bag import topics
from agentos_core.bag.changes import applied
from agentos_core.bag.reading import Entry, Trace, read_bag
from agentos_core.errors import InputError
from agentos_core.files import parse_json, validate
from agentos_core.goal import parse_goal
from agentos_core.scene import Belief
from agentos_core.task import Request, Result
from agentos_eval.world.episode import Episode
from agentos_eval.world.scoring.causes import cause_of
from agentos_eval.world.scoring.criteria import Mark, Marker
from agentos_eval.world.scoring.goals import marks_for
from agentos_eval.world.scoring.reports import Judge
from agentos_eval.world.scoring.timeline import Timeline

SCORE_VERSION = 1
_ENDINGS = topics.RESULT, topics.CRASH, topics.HANG
_NEEDED = topics.EPISODE, topics.REQUEST, topics.TRUTH, topics.COLLISION, topics.OBSERVATION


@dataclass(frozen=True)
class Score:
    """`completion` is the share of criteria met. A run that had no episode has no `id`."""

    instruction: str
    outcome: str
    success: bool = False
    completion: float = 0.0
    false_done: bool = False
    cause: str = ""
    detail: str = ""
    goal: str = ""
    collisions: int = 0
    robot_s: float = 0.0
    criteria: tuple[Mark, ...] = ()
    id: str = ""
    scene: str = ""
    level: int = 0
    kind: str = ""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        verdict = "success" if self.success else f"failure ({self.cause})"
        claim = ", though it said done" * self.false_done
        return f"{verdict}{claim}; {self.completion:.0%} complete"


@dataclass(frozen=True)
class Task:
    timeline: Timeline
    trace: Trace
    episode: Episode | None


def tasks_in(bag: Path) -> list[Task]:
    trace = read_bag(bag, (*_NEEDED, *_ENDINGS))
    if not (truths := trace.of(topics.TRUTH)):
        raise InputError(f"{bag}: only the simulator records a truth to score by; try `replay`")
    if documents := trace.of(topics.EPISODE):
        episode = validate(Episode, parse_json(documents[0].data, bag), bag)
        after = trace.entries[[topic for topic, _ in trace.entries].index(topics.TRUTH) + 1 :]
        return [Task(Timeline(trace.scene, truths[0], after, episode.time_limit_s), trace, episode)]
    return [
        Task(Timeline(trace.scene, start, entries), Trace(trace.scene, entries), None)
        for start, entries in _spans(trace.entries)
    ]


def score_bag(bag: Path, judge: Judge | None = None) -> list[Score]:
    return [score(task, judge) for task in tasks_in(bag)]


def score(task: Task, judge: Judge | None = None) -> Score:
    timeline, episode, requests = task.timeline, task.episode, task.trace.of(topics.REQUEST)
    last, ending = next(
        (each for each in reversed(task.trace.entries) if each[0] in (topics.REQUEST, *_ENDINGS)),
        (topics.REQUEST, None),
    )
    result: Result | None = ending if last is topics.RESULT else None
    first = requests[0] if requests else Request()
    goal = (result.goal if result else "") or first.goal
    marker = Marker(timeline, " ".join(each.instruction for each in requests), judge)
    if episode:
        marks = marker.marks(episode.criteria)
    else:
        marks = marks_for(parse_goal(goal), marker) if goal else []
    hit = [each for each in timeline.collisions if timeline.last.kinds.get(each.other) == "person"]
    seconds = timeline.ended - timeline.began
    met = all(mark.met for mark in marks) and bool(marks or (result and result.outcome == "done"))
    if not result:
        detail = (
            ending.data if ending and last in _ENDINGS else "the recording ends before the result"
        )
        cause = "hang" if last is topics.HANG else "crash"
    elif hit:
        cause, detail = "collision", f"{hit[0].part} hit {hit[0].other} at {hit[0].time:.1f} s"
    elif met:
        cause = detail = ""
    elif seconds >= (limit := episode.time_limit_s if episode else math.inf):
        cause, detail = "timeout", f"not done within {limit:g} s of the robot's clock"
    else:
        cause, detail = cause_of(result, marks, timeline, episode)
    return Score(
        episode.instruction if episode else first.instruction or goal,
        result.outcome if result else "none",
        not cause,
        _completion(marks) if cause else 1.0,
        bool(cause and result and result.outcome == "done"),
        cause,
        detail,
        goal,
        len(timeline.collisions),
        round(seconds, 2),
        tuple(marks),
        **(labels(episode) if episode else {}),
    )


def labels(episode: Episode) -> dict[str, Any]:
    return episode.model_dump(include={"id", "scene", "level", "kind"})


def _completion(marks: Sequence[Mark]) -> float:
    """A guard can only count against, or an agent that does nothing would get credit."""
    counted = [mark.met for mark in marks if not (mark.guard and mark.met)]
    return sum(counted) / len(counted) if counted else 0.0


def _spans(entries: Sequence[Entry]) -> Iterator[tuple[Belief, list[Entry]]]:
    """Each task, with the truth before it. A request to a busy robot is a part of its task."""
    truth: Belief | None = None
    start, waiting = truth, 0
    span: list[Entry] = []
    for topic, value in entries:
        if topic is topics.REQUEST and not waiting:
            start, span = truth, []
        waiting += (topic is topics.REQUEST) - (topic in _ENDINGS)
        truth = applied(truth, value) if topic is topics.TRUTH else truth
        span.append((topic, value))
        if start and topic in _ENDINGS and not waiting:
            yield start, span
    if start and waiting:
        yield start, span
