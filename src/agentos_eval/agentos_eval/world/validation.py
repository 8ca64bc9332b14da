"""Whether an episode is a fair test: well formed, solvable, not yet done, and kept secret."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentos_core.errors import InputError
from agentos_core.goal import EVENTS, Condition, Goal, check_names, description_in, parse_goal
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_core.skill import InfeasibleError
from agentos_eval.world.episode import Criterion, Episode
from agentos_eval.world.leaks import leaks
from agentos_eval.world.scenes.files import as_yaml
from agentos_eval.world.solution import Moment, after_events, exists, fitting, holds, solve
from agentos_sim.truth import Truth, load_truth

Judged = Sequence[tuple[Criterion, Condition]]


def problems(episode: Episode) -> list[str]:
    """Empty for a valid episode. No agent is run, so validity says nothing of who succeeds."""
    try:
        believed, truth = _scenes(episode)
        true = after_events(truth)
        judged = [(each, _condition(n, each, true)) for n, each in enumerate(episode.criteria)]
        goal = _goal(episode, judged, believed)
    except InputError as error:
        return [str(error)]
    wanted = [(each, condition) for each, condition in judged if each.when != "never"]
    subjects = list(dict.fromkeys(name for _, condition in wanted for name in condition.args))
    questions = [(each.fact, condition.args[1]) for each, condition in wanted if each.fact]
    questions += [("state", s.test.args[0]) for s in goal.stages if s.test and s.wanted]
    found = [
        *_ambiguities(goal, judged, true),
        *_done_already(judged, truth.scene),
        *leaks(episode, believed, true, subjects, questions),
    ]
    return found or list(_unsolved(episode, goal, judged, true))


def _scenes(episode: Episode) -> tuple[Scene, Truth]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "world.yaml"
        path.write_bytes(as_yaml(episode.world))
        try:
            return load_scene(path), load_truth(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), "world")) from None


def _condition(number: int, criterion: Criterion, true: Scene) -> Condition:
    try:
        goal = parse_goal(criterion.condition)
        check_names(goal, true.kinds)
        condition, *others = goal.conditions
        if others or goal.stages[0].test:
            raise InputError("give one condition, with no test")
        if not all(0 <= earlier < number for earlier in criterion.after):
            raise InputError("'after' lists earlier criteria, counted from 0")
        if (condition.predicate == "reported") != bool(criterion.fact):
            raise InputError("'reported' needs a 'fact', and nothing else takes one")
        if criterion.fact and not _has(criterion.fact, condition.args[1], true):
            raise InputError(f"'{criterion.fact}' cannot be reported in {condition}")
        if criterion.fact != "absent" and any(map(description_in, condition.names)):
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


def _goal(episode: Episode, judged: Judged, believed: Scene) -> Goal:
    """Without `meant`, it is to meet the criteria one by one."""
    if episode.meant:
        goal = parse_goal(episode.meant)
        check_names(goal, believed.kinds)
        return goal
    return Goal.of(*([_worded(*pair)] for pair in judged if pair[0].when != "never"))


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


def _done_already(judged: Judged, start: Scene) -> Iterator[str]:
    if all(criterion.when == "never" for criterion, _ in judged):
        yield "doing nothing meets every criterion"
    for number, (criterion, condition) in enumerate(judged):
        if not criterion.after and _met(criterion, condition, Moment(0.0, start)):
            yield f"criteria.{number}: {condition} holds at the start"


def _unsolved(episode: Episode, goal: Goal, judged: Judged, true: Scene) -> Iterator[str]:
    try:
        moments = solve(goal, true)
    except InfeasibleError as error:
        yield f"it cannot be done: {error}"
        return
    met_at: dict[int, int] = {}
    for number, (criterion, condition) in enumerate(judged):
        since = max((met_at.get(each, len(moments)) for each in criterion.after), default=0)
        met = [n for n in range(since, len(moments)) if _met(criterion, condition, moments[n])]
        met_at |= {number: met[0]} if met else {}
        lasts = criterion.when != "ends" or condition.predicate in EVENTS or len(moments) - 1 in met
        if bool(met and lasts) == (criterion.when == "never"):
            yield f"criteria.{number}: doing what is meant fails '{criterion.when} {condition}'"
    seconds = moments[-1].time
    if seconds > episode.time_limit_s:
        yield f"it takes {seconds:.0f} s with full knowledge, past the limit"
    if any(each.time >= seconds for each in episode.interruptions):
        yield f"an interruption comes too late: the task can be over in {seconds:.0f} s"


def _met(criterion: Criterion, condition: Condition, moment: Moment) -> bool:
    if condition.predicate not in EVENTS:
        return holds(condition, moment.scene)
    if condition.predicate != "told" or condition.args[1]:
        return condition in moment.events
    person = condition.args[0]
    said = (
        e.args[1].lower() for e in moment.events if e.predicate == "told" and e.args[0] == person
    )
    return any(
        all(any(word in text for word in either.lower().split("|")) for either in criterion.words)
        for text in said
    )
