"""The loop that repairs rubrics: each edit is validated, and rolled back if it hurts."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from agentos_learning.rewards.edits import Edit
from agentos_learning.rewards.judge import Judge
from agentos_learning.rewards.meta import Assessment, assess
from agentos_learning.rewards.model_judge import ModelJudge, example_of
from agentos_learning.rewards.planting import Trial
from agentos_learning.rewards.refining import Cluster, Refiner, clusters
from agentos_learning.rewards.rubrics import Rubrics

_ROUNDS = 6
_NOISE = 1e-9


class Revision(NamedTuple):
    cause: str
    edits: tuple[Edit, ...]
    objection: str
    """Why it was rolled back. Empty if it was kept."""
    agreement: float
    """On the validation set, with the edits."""

    @property
    def change(self) -> str:
        return "; ".join(map(str, self.edits))

    @property
    def outcome(self) -> str:
        return f"rolled back: {self.objection}" if self.objection else "kept"


class Validator:
    """`judge` has the last rubrics that were accepted."""

    def __init__(self, judge: Judge, trials: Sequence[Trial]) -> None:
        self.judge, self._trials = judge, trials
        self.first = self.current = assess(judge, trials)
        self.revisions: list[Revision] = []

    def offer(self, *edits: Edit, cause: str = "") -> Revision:
        rubrics = self.judge.rubrics
        for edit in edits:
            rubrics = edit.applied(rubrics)
        judge = self.judge.using(rubrics)
        after = assess(judge, self._trials)
        if not (objection := _objection(self.current, after)):
            self.judge, self.current = judge, after
        self.revisions.append(Revision(cause, edits, objection, after.agreement))
        return self.revisions[-1]


def evolve(
    judge: Judge,
    worlds: Sequence[Sequence[Trial]],
    *,
    most_edits: int = 200,
    progress: Callable[[str], None] = lambda _: None,
) -> Validator:
    """Edits are found on half of the worlds, and validated on the other half."""
    middle = len(worlds) // 2
    finding, validating = (
        [t for w in half for t in w] for half in (worlds[:middle], worlds[middle:])
    )
    validator = Validator(judge, validating)
    for _ in range(_ROUNDS):
        before = validator.judge
        assessment = assess(before, finding)
        refiner = Refiner(assessment)
        for cluster in clusters(assessment):
            for edits in _changes(cluster, refiner, assessment, validator.judge, finding):
                if len(validator.revisions) >= most_edits:
                    return validator
                if any(edits == each.edits for each in validator.revisions):
                    continue
                revision = validator.offer(*edits, cause=str(cluster))
                progress(f"{revision.change}; {revision.outcome}")
                if not revision.objection:
                    break
        if validator.judge is before:
            break
    return validator


def _changes(
    cluster: Cluster, refiner: Refiner, found: Assessment, judge: Judge, trials: Sequence[Trial]
) -> Iterator[tuple[Edit, ...]]:
    """Each is offered only if those before it were rolled back."""
    for edit in refiner.proposals(cluster, judge.rubrics):
        yield (edit,)
        if cluster.failure == "false alarm" and (more := _uncovered(edit, judge.rubrics, trials)):
            yield edit, *more
    # A model may misread a rule that is right.
    if isinstance(judge, ModelJudge):
        case = cluster.typical
        yield (Edit(cluster.skill, example=example_of(found.examples[case], case.label)),)


def _uncovered(edit: Edit, rubrics: Rubrics, trials: Sequence[Trial]) -> list[Edit]:
    """A rule that is too wide hides the lack of others, which must come with its repair."""
    before = assess(Judge(rubrics), trials).cases
    after = assess(Judge(rubrics := edit.applied(rubrics)), trials)
    refiner, more = Refiner(after), []
    for cluster in clusters(after):
        if cluster.failure == "missed" and cluster.typical not in before:
            for best in refiner.proposals(cluster, rubrics)[:1]:
                more.append(best)
                rubrics = best.applied(rubrics)
    return more


def _objection(before: Assessment, after: Assessment) -> str:
    changes = {"agreement": after.agreement - before.agreement}
    changes |= {skill: after.by_skill[skill] - was for skill, was in before.by_skill.items()}
    changes["the meta-judge's quality"] = after.quality - before.quality
    if worse := next((name for name, change in changes.items() if change < -_NOISE), ""):
        return f"{worse} fell"
    helps = max(changes.values()) > _NOISE or after.false_alarms < before.false_alarms
    return "" if helps else "nothing improved"
