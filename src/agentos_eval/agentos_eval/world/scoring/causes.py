"""Why a task failed, in a word or two."""

from collections.abc import Sequence

from agentos_core.errors import InputError
from agentos_core.goal import Condition, Goal, parse_goal
from agentos_core.task import Result
from agentos_eval.world.episode import Episode
from agentos_eval.world.scoring.criteria import Mark, condition_in, meanings
from agentos_eval.world.scoring.timeline import Timeline


def cause_of(
    result: Result, marks: Sequence[Mark], timeline: Timeline, episode: Episode | None
) -> tuple[str, str]:
    """A cause and its detail, for a task that came to an end in time and hit nobody."""
    missed = [mark for mark in marks if not mark.met]
    if result.outcome == "needs_input":
        return "asked a question", result.message
    if episode and _misread(result.goal, episode, timeline):
        return "misread", f"read as {result.goal}; meant {episode.meant}"
    if result.outcome == "refused" or not missed:
        understood = result.decision not in ("unsupported", "answer")
        return "refused" if understood else "not understood", result.message
    details = [f"{mark.when} {mark.condition}: {mark.why}" for mark in missed]
    for mark, detail in zip(missed, details, strict=True):
        condition = condition_in(mark.condition)
        if mark.when == "never":
            return "did what it should not", detail
        for name in condition.names if not mark.why.startswith("it had to follow") else ():
            if _never_seen(name, timeline):
                return "not found", f"{name} was never in view; {result.message}"
        if condition.predicate in ("told", "reported") and 'was told "' in mark.why:
            return "wrong report", detail
    if result.outcome == "done":
        return "stopped short", details[0]
    return "collision" if timeline.collisions else "gave up", result.message


def _never_seen(name: str, timeline: Timeline) -> bool:
    """Of a thing that is somewhere, and not where the scene file has it."""
    thing, believed = timeline.last.things.get(name), timeline.believed.things.get(name)
    hidden = thing and thing.position and thing.differs(believed, 0.5)
    return bool(hidden) and not timeline.sightings(name)


def _misread(read: str, episode: Episode, timeline: Timeline) -> bool:
    try:
        got, meant = _parts(parse_goal(read)), _parts(parse_goal(episode.meant))
    except InputError:
        return False  # an agent need not speak the goal language

    def same(one: Condition, other: Condition) -> bool:
        return one.predicate == other.predicate and all(
            a == b or _overlap(a, b, timeline) for a, b in zip(one.names, other.names, strict=True)
        )

    # After an interruption, the goal is only what was left to do.
    wanted, among = (got, meant) if episode.interruptions else (meant, got)
    needed = [each for each in wanted if each.predicate != "found"] or wanted
    return not all(any(same(each, other) for other in among) for each in needed)


def _overlap(one: str, other: str, timeline: Timeline) -> bool:
    return not set(meanings(one, timeline.last)).isdisjoint(meanings(other, timeline.last))


def _parts(goal: Goal) -> list[Condition]:
    return [*goal.conditions, *(stage.test for stage in goal.stages if stage.test)]
