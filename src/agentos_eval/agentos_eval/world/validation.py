"""Whether an episode is a fair test: well formed, solvable, not yet done, and kept secret."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic_core import to_jsonable_python

from agentos_core.errors import InputError
from agentos_core.goal import Condition, Goal, Stage, check_names, description_in, parse_goal
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_core.skill import InfeasibleError
from agentos_eval.world.episode import Criterion, Episode
from agentos_eval.world.leaks import leaks
from agentos_eval.world.scenes.files import as_yaml
from agentos_eval.world.scoring.criteria import Marker, condition_in
from agentos_eval.world.scoring.timeline import Timeline
from agentos_eval.world.solution import after_events, exists, fitting, solve
from agentos_sim.truth import Truth, load_truth

Judged = Sequence[tuple[Criterion, Condition]]


def problems(episode: Episode) -> list[str]:
    """Empty for a valid episode. No agent is run, so validity says nothing of who succeeds."""
    try:
        believed, truth = _scenes(episode)
        true = after_events(truth)
        judged = [(each, _condition(n, each, true)) for n, each in enumerate(episode.criteria)]
        wanted = [(each, condition) for each, condition in judged if each.when != "never"]
        goal = _goal(episode, wanted, believed)
        subjects = list(dict.fromkeys(name for _, condition in wanted for name in condition.names))
        questions: list[tuple[str, str]] = [(c.fact, on.args[-1]) for c, on in wanted if c.fact]
        questions += [("state", s.test.args[0]) for s in goal.stages if s.test and s.wanted]
        found = list(_ambiguities(goal, judged, true)) or [
            *_done_already(episode, Timeline(believed, truth.scene.belief, ())),
            *leaks(episode, believed, true, subjects, questions),
        ]
        return found or list(_shortfalls(episode, solve(goal, believed, true)))
    except InputError as error:
        return [str(error)]
    except InfeasibleError as error:
        return [f"it cannot be done: {error}"]


def _scenes(episode: Episode) -> tuple[Scene, Truth]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "world.yaml"
        path.write_bytes(as_yaml(to_jsonable_python(episode.world)))
        try:
            return load_scene(path), load_truth(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), "world")) from None


def _condition(number: int, criterion: Criterion, true: Scene) -> Condition:
    try:
        condition = condition_in(criterion.condition)
        check_names(Goal.of([condition]), true.kinds)
        if not all(0 <= earlier < number for earlier in criterion.after):
            raise InputError("'after' lists earlier criteria, counted from 0")
        fact, about = criterion.fact, condition.args[-1]
        if fact and not (condition.predicate == "reported" and _has(fact, about, true)):
            raise InputError(f"the fact '{fact}' does not suit {condition}")
        if any(description_in(n) for n in condition.names if (fact, n) != ("absent", about)):
            raise InputError("use true names, but for a thing that is absent")
    except InputError as error:
        raise InputError(f"criteria.{number}: {error}") from None
    return condition


def _has(fact: str, name: str, true: Scene) -> bool:
    thing = true.things.get(name)
    return {
        "absent": not exists(name, true),
        "contents": name in true.site.rooms,
        "place": bool(thing and thing.position),
        "state": bool(thing and thing.position and (thing.state or thing.status)),
    }[fact]


def _goal(episode: Episode, wanted: Judged, believed: Scene) -> Goal:
    """Without `meant`, it is to meet the criteria one by one."""
    if not episode.meant:
        return Goal(tuple(Stage((_worded(*pair),)) for pair in wanted))
    try:
        goal = parse_goal(episode.meant)
        check_names(goal, believed.kinds)
    except InputError as error:
        raise InputError(f"meant: {error}") from None
    return goal


def _worded(criterion: Criterion, condition: Condition) -> Condition:
    if condition.predicate != "told" or condition.args[1]:
        return condition
    text = " ".join(word.split("|")[0] for word in criterion.words)
    return Condition("told", (condition.args[0], text or "hello"))


def _ambiguities(goal: Goal, judged: Judged, true: Scene) -> Iterator[str]:
    absent = [condition.args[1] for each, condition in judged if each.fact == "absent"]
    names = (*absent, *(name for stage in goal.stages for name in stage.names))
    for name in filter(description_in, dict.fromkeys(names)):
        if len(fit := fitting(name, true)) != (name not in absent):
            wanted = "nothing" if name in absent else "one thing"
            yield f"'{description_in(name)}' must fit {wanted}, and fits {', '.join(fit) or 'none'}"


def _done_already(episode: Episode, start: Timeline) -> Iterator[str]:
    """What follows another criterion may hold at first, as in "go out, and then come back"."""
    marks = Marker(start, "").marks(episode.criteria)
    if all(mark.met for mark in marks):
        yield "doing nothing meets every criterion"
    for number, (criterion, mark) in enumerate(zip(episode.criteria, marks, strict=True)):
        if not criterion.after and mark.time is not None:
            yield f"criteria.{number}: {mark.condition} holds at the start"


def _shortfalls(episode: Episode, solution: Timeline) -> Iterator[str]:
    said = " ".join([episode.instruction, *(each.text for each in episode.interruptions)])
    for number, mark in enumerate(Marker(solution, said).marks(episode.criteria)):
        if not mark.met:
            yield f"criteria.{number}: what is meant fails {mark.when} {mark.condition}: {mark.why}"
    if solution.ended > episode.time_limit_s:
        yield f"it takes {solution.ended:.0f} s with full knowledge, past the limit"
    if any(each.time >= solution.ended for each in episode.interruptions):
        yield f"an interruption comes too late: the task can be over in {solution.ended:.0f} s"
