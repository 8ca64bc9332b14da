"""The clauses of a sentence, put into the stages of a goal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from agentos_core.goal import ROBOT, USER, Condition, Goal, Stage, at, description_in
from agentos_planner.language.sketch import REPORTS

_IN_TURN = ("find", "ask", "check", *REPORTS)


@dataclass(frozen=True)
class Guard:
    test: Condition
    wanted: bool

    @property
    def opposite(self) -> "Guard":
        return Guard(self.test, not self.wanted)

    def after(self, earlier: "Guard | None") -> "Guard":
        """ "If it is open, close it; if it is closed, ..." must not be tested once it is closed."""
        if earlier and earlier.test.args[0] == self.test.args[0]:
            states = {
                test.args[-1] if test.predicate == "is" else test.predicate
                for test in (earlier.test, self.test)
            }
            if states in ({"open", "closed"}, {"on", "off"}):
                return Guard(earlier.test, not self.wanted)
        return self


@dataclass(frozen=True)
class Step:
    """One condition of a clause, in the sketch's stage of this `number`."""

    verb: str
    condition: Condition
    number: int
    guard: Guard | None = None

    @property
    def subject(self) -> str:
        """What is handled or looked at, or where the robot goes."""
        second = self.condition.predicate in ("asked", "reported") or self.verb in ("go", "come")
        return self.condition.args[second]


def staged(steps: Sequence[Step]) -> Goal:
    steps = _asking_first(steps)
    kept = [step for i, step in enumerate(steps) if not _is_implied(step, steps[i + 1 :])]
    ordered = {step.number for step in kept if step.guard or step.verb in _IN_TURN}
    together = groupby(
        _with_fallbacks(kept), lambda s: (s.number, s.guard, s.number in ordered and s.verb)
    )
    stages = (
        Stage((), guard and guard.test, not guard or guard.wanted).of(s.condition for s in group)
        for (_, guard, _), group in together
    )
    return Goal(tuple(next(same) for _, same in groupby(stages, _unless_it_repeats)))


def _unless_it_repeats(stage: Stage) -> object:
    """A message or a delivery that is asked for twice running is made once; a press is not."""
    once = all(condition.predicate in ("at", "reported", "told") for condition in stage.conditions)
    return stage if once else object()


def _asking_first(steps: Sequence[Step]) -> list[Step]:
    """In "fetch the radio; ask Sam where it is", the asking is of use only beforehand."""
    result = list(steps)
    for index, (earlier, step) in enumerate(pairwise(steps)):
        same = (earlier.subject, earlier.guard) == (step.subject, step.guard)
        if same and step.verb == "ask" and earlier.condition.predicate == "at":
            result[index : index + 2] = step, earlier
    return result


def _is_implied(step: Step, later: Sequence[Step]) -> bool:
    """Whether it only leads up to what follows, as in "find the keys and bring them"."""
    if step.verb not in ("find", "check", "inspect", "go", "come"):
        return False
    following = [each for each in later if each.verb != step.verb or each.guard != step.guard]
    # What follows must not hang on some other test, which might leave this undone.
    certain = [each for each in following if each.guard in (None, step.guard)]
    nearest = [each for each in following if each.number == following[0].number]
    reports = [each for each in certain if each.verb in (*REPORTS, "check")]
    if step.verb == "come":
        return bool(later) and later[0] in reports and later[0].condition.args[0] == USER
    tested = any(
        each.guard and each.guard != step.guard and step.subject in each.guard.test.names
        for each in nearest
    )
    if step.verb == "find":
        return tested or any(step.subject in e.condition.names for e in nearest if e in certain)
    reported = [each for each in reports if each.subject == step.subject]
    if step.verb == "check":
        # Whoever is brought a thing that had to be sought needs no report of where it was.
        brought = later and later[0] in certain and later[0].condition == at(step.subject, USER)
        return tested or bool(reported or (brought and description_in(step.subject)))
    return (tested and step.verb == "inspect") or any(each in nearest for each in reported)


def _with_fallbacks(steps: Sequence[Step]) -> list[Step]:
    """In "bring the mug; if you can't find it, tell me", the bringing hangs on the test as well."""
    result = list(steps)
    for index, step in enumerate(steps):
        guard = step.guard
        if not guard or guard.wanted or guard.test.predicate not in ("found", "at"):
            continue
        for before in reversed(range(index)):
            earlier = result[before]
            if earlier.guard or guard.test.args[0] not in earlier.condition.names:
                break
            # After "put the mug on the desk", a test of the desk checks the work.
            if earlier.condition != guard.test and guard.test.args[0] != ROBOT:
                result[before] = replace(earlier, guard=guard.opposite)
    return result
