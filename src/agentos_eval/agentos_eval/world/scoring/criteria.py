"""Whether each criterion was met, and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agentos_core.conditions import unmet
from agentos_core.errors import InputError
from agentos_core.goal import EVENTS, Condition, Goal, check_names, description_in, parse_goal
from agentos_core.scene import Scene
from agentos_eval.world.episode import Criterion
from agentos_eval.world.scoring.reports import Judge, Reports, conveys
from agentos_eval.world.scoring.timeline import Timeline
from agentos_planner.language.appearance import fits


@dataclass(frozen=True)
class Mark:
    """`time` is when the condition first held. A `guard` asks only that nothing be spoilt."""

    when: str
    condition: str
    met: bool
    time: float | None = None
    why: str = ""
    guard: bool = False


def meanings(argument: str, scene: Scene) -> list[str]:
    """The true names that a name or a description may stand for."""
    if argument in scene.kinds:
        return [argument]
    words = description_in(argument) or argument
    return [thing.name for thing in scene.belief.things if fits(words, thing)]


def is_absent(name: str, condition: Condition, scene: Scene) -> bool:
    """Whether this is what a report is about, and nothing fits its description."""
    reporting = condition.predicate == "reported" and condition.args[0] != name
    return reporting and bool(description_in(name)) and not meanings(name, scene)


def condition_in(text: str) -> Condition:
    """`is` is a test, which the goal language allows only after `if`."""
    testing = text.strip().lower().startswith("is(")
    stages = parse_goal(f"standing(robot) if {text}" if testing else text).stages
    if len(stages) > 1 or len(stages[0].conditions) > 1:
        raise InputError(f"criterion: give one condition, not {text!r}")
    return stages[0].test or stages[0].conditions[0]


class Marker:
    """`source` is all that the user said, from which the words of a message come."""

    def __init__(self, timeline: Timeline, source: str, judge: Judge | None = None) -> None:
        self.timeline, self._source, self._judge = timeline, source, judge
        self._reports = Reports(timeline, judge)

    def marks(self, criteria: Sequence[Criterion]) -> list[Mark]:
        done: dict[int, Mark] = {}

        def mark(index: int, waiting: tuple[int, ...]) -> Mark:
            if index in waiting or not 0 <= index < len(criteria):
                raise InputError(f"criteria.{waiting[-1]}.after: {index} cannot come before it")
            if index not in done:
                before = [mark(each, (*waiting, index)) for each in criteria[index].after]
                done[index] = self.mark(criteria[index], before)
            return done[index]

        return [mark(index, ()) for index in range(len(criteria))]

    def mark(self, criterion: Criterion, before: Sequence[Mark] = ()) -> Mark:
        condition, never = condition_in(criterion.condition), criterion.when == "never"
        check_names(Goal.of([condition]), self.timeline.last.kinds)
        for name in filter(description_in, condition.names):
            if not is_absent(name, condition, self.timeline.last):
                raise InputError(f"criterion: {condition}: give the true name of what is described")
        mark = Mark(criterion.when, str(condition), never, guard=never)
        if missed := next((each for each in before if not each.met), None):
            return replace(mark, why="" if never else f"it had to follow {missed.condition}")
        since = max((each.time or 0.0 for each in before), default=self.timeline.began)
        times, why = self.times(condition, since, criterion)
        first = next(times, None)
        if never:
            return replace(
                mark, met=first is None, time=first, why="" if first is None else "it did"
            )
        if criterion.when == "reaches" or condition.predicate in EVENTS:
            return replace(mark, met=first is not None, time=first, why=why * (first is None))
        if next(self.times(condition, self.timeline.last.belief.time)[0], None) is None:
            return replace(mark, why=why)
        untouched = first == self.timeline.began and 1 + sum(1 for _ in times) == len(
            self.timeline.frames
        )
        return replace(mark, met=True, time=first, guard=untouched)

    def times(
        self, condition: Condition, since: float, criterion: Criterion | None = None
    ) -> tuple[Iterator[float], str]:
        """When a condition held, from a time on; and what to say if it should have, and did not."""
        timeline, subject = self.timeline, condition.args[0]
        if condition.predicate in ("told", "reported"):
            return self._messages(condition, since, criterion)
        if condition.predicate in EVENTS:
            facts = (f for f in timeline.facts if self._is(f.condition, condition))
            return (fact.time for fact in facts if fact.time >= since), "it did not happen"
        if condition.predicate == "found":
            seen = (frame.belief.time for frame in timeline.sightings(subject))
            return (time for time in seen if time >= since), f"{subject} was not in view"
        held = (f.belief.time for f in timeline.between(since) if not unmet(condition, f))
        return held, f"at the end, {unmet(condition, timeline.last) or 'it was out of turn'}"

    def _is(self, happened: Condition, wanted: Condition) -> bool:
        return happened.predicate == wanted.predicate and all(
            name in meanings(given, self.timeline.last)
            for given, name in zip(happened.args, wanted.args, strict=True)
        )

    def _messages(
        self, condition: Condition, since: float, criterion: Criterion | None
    ) -> tuple[Iterator[float], str]:
        person, about = condition.args
        words, fact = (criterion.words, criterion.fact) if criterion else ((), None)
        telling = condition.predicate == "told"
        words = words or ((about.replace("|", " "),) if telling and about else ())
        source, times, why = " ".join((self._source, *words)), [], f"{person} was told nothing"
        for each in self.timeline.facts:
            if each.condition.predicate != "told" or each.condition.args[0] != person:
                continue
            message = each.condition.args[1]
            why = f'{person} was told "{message}"'
            right = not words or conveys(message, words, source if telling else message)
            if not telling:
                ruling = self._reports.rule(message, each.time, person, about, fact)
                if ruling.wrong:
                    # Or one could say both things, in two messages.
                    return iter(()), f"{why}, but {ruling.wrong}"
                right &= ruling.right
            elif self._judge and not right:
                right = self._judge("; ".join(w.replace("|", " or ") for w in words), message)
            times += [each.time] * (right and each.time >= since)
        return iter(times), why
