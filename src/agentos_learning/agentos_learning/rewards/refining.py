"""Cluster, analyse and refine: from low-quality judgments to the edits that might mend them."""

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import nlargest
from itertools import chain, count
from typing import Literal, NamedTuple, get_args

from agentos_learning.rewards import edits
from agentos_learning.rewards.edits import Edit, conditions_of, with_conditions
from agentos_learning.rewards.meta import Assessment, Case
from agentos_learning.rewards.rubrics import CHECKS, Kind, Rubrics, Rule
from agentos_learning.rewards.signs import SIGNS

Failure = Literal["missed", "false alarm", "wrong kind", "unsound"]

_LEAST_GAIN = 1.0
"""An edit must gain more than this many turns, so that no single case makes a rule."""
_KIND_WORTH, _CONDITION_COST = 0.6, 0.05
_BEAM, _MOST_CONDITIONS = 4, 4
_NEAREST_RULES = 3


class Cluster(NamedTuple):
    skill: str
    failure: Failure
    about: str
    """The planted fault; for a false alarm, the rules that raised it."""
    cases: Counter[Case]

    @property
    def typical(self) -> Case:
        return self.cases.most_common(1)[0][0]

    def __str__(self) -> str:
        return f"{self.skill}, {self.failure}: {self.about}"


def clusters(assessment: Assessment) -> list[Cluster]:
    """The low-quality cases by skill and type of failure, the largest group first."""
    groups: dict[tuple[str, Failure, str], Counter[Case]] = {}
    for case, number in assessment.cases.items():
        if (quality := assessment.qualities[case]).is_low:
            failure: Failure = "unsound" if quality.completeness else "wrong kind"
            about = case.label.name
            if not case.agrees and case.label.kind:
                failure = "missed"
            elif not case.agrees:
                failure, about = "false alarm", ", ".join(case.judgment.rules)
            groups.setdefault((case.judgment.skill, failure, about), Counter())[case] = number
    found = (Cluster(*key, cases) for key, cases in groups.items())
    return sorted(found, key=lambda cluster: -cluster.cases.total())


def suspects(cluster: Cluster, rubrics: Rubrics) -> list[tuple[str, Rule]]:
    """The rules, each with its part, that apply to the typical case or come nearest to it."""
    signs = cluster.typical.signs

    def distance(pair: tuple[str, Rule]) -> int:
        return sum((sign in signs) != there for sign, there in conditions_of(pair[1]))

    parts = dict.fromkeys((cluster.skill, CHECKS))
    rules = sorted(((p, rule) for p in parts for rule in rubrics.parts[p].rules), key=distance)
    if cluster.failure == "false alarm":
        return [pair for pair in rules if not distance(pair)]
    return rules[:_NEAREST_RULES]


class Refiner:
    """It tries edits on all cases at once: a set of turns is an integer, with a bit for each."""

    def __init__(self, assessment: Assessment) -> None:
        self._bits: dict[Case, int] = {}
        first = 0
        for case, number in assessment.cases.items():
            self._bits[case], first = ((1 << number) - 1) << first, first + number
        self._with = {sign: self._where(lambda c, s=sign: s in c.signs) for sign in SIGNS}
        self._of_kind = dict.fromkeys(("", *get_args(Kind)), 0)
        self._of_part = {CHECKS: (1 << first) - 1}
        for case, bits in self._bits.items():
            self._of_kind[case.label.kind] |= bits
            self._of_part[case.judgment.skill] = self._of_part.get(case.judgment.skill, 0) | bits

    def proposals(self, cluster: Cluster, rubrics: Rubrics) -> list[Edit]:
        """The best edit of each suspect, and the best new rule; the most promising first."""
        own = self._where(cluster.cases.__contains__)
        found: list[tuple[float, Edit]] = []
        for part, old in suspects(cluster, rubrics):
            ways = edits.widened, edits.narrowed, edits.renamed, edits.exchanged
            gain = self._gain(rubrics, part, old, own)
            best = max([*chain(*(way(old) for way in ways)), None], key=gain)
            found.append((gain(best), Edit(part, old, best)))
        if kind := cluster.typical.label.kind:
            blank = Rule(name=_free_name(cluster.about, rubrics), kind=kind)
            blank = blank.model_copy(update={"because": f"It looks like: {cluster.about}."})
            gain = self._gain(rubrics, cluster.skill, None, own)
            best = max(_grown(blank, cluster.typical, gain), key=gain)
            found.append((gain(best), Edit(cluster.skill, None, best)))
        return [edit for worth, edit in sorted(found, key=lambda f: -f[0]) if worth > _LEAST_GAIN]

    def _gain(
        self, rubrics: Rubrics, part: str, old: Rule | None, own: int
    ) -> Callable[[Rule | None], float]:
        """In turns judged rightly, of a rule in the place of `old`. It must help the cluster."""
        sound, found, named = self._of_kind[""], 0, 0
        for name, rubric in rubrics.parts.items():
            for rule in (rule for rule in rubric.rules if rule is not old):
                found |= (hits := self._hits(name, rule))
                named |= hits & self._of_kind[rule.kind]

        def worth(rule: Rule | None) -> tuple[float, float]:
            hits = self._hits(part, rule) if rule else 0
            # Its false alarms count even where another rule, as bad, raises them too.
            right = ((found | hits) & ~sound) | (sound & ~hits)
            known = named | (hits & self._of_kind[rule.kind] if rule else 0)
            cost = _CONDITION_COST * (len(rule.when) + len(rule.unless)) if rule else 0.0
            return (
                right.bit_count() + _KIND_WORTH * known.bit_count() - cost,
                (right & own).bit_count() + (known & own).bit_count(),
            )

        overall, locally = worth(old)

        def gain(rule: Rule | None) -> float:
            now, here = worth(rule)
            return now - overall if here > locally else -float("inf")

        return gain

    def _hits(self, part: str, rule: Rule) -> int:
        hits = self._of_part.get(part, 0)
        for sign in rule.when:
            hits &= self._with[sign]
        for sign in rule.unless:
            hits &= ~self._with[sign]
        return hits

    def _where(self, test: Callable[..., bool]) -> int:
        return sum(bits for case, bits in self._bits.items() if test(case))


def _grown(blank: Rule, case: Case, gain: Callable[[Rule], float]) -> Iterator[Rule]:
    """A beam search among the rules that apply to the case."""
    true = [(sign, there) for sign, there in edits.CONDITIONS if (sign in case.signs) == there]
    beam = [blank]
    yield blank
    for _ in range(_MOST_CONDITIONS):
        longer = {
            frozenset([*own, each]): with_conditions(blank, [*own, each])
            for own in map(conditions_of, beam)
            for each in true
            if each not in own
        }
        yield from (beam := nlargest(_BEAM, longer.values(), key=gain))


def _free_name(words: str, rubrics: Rubrics) -> str:
    taken = {rule.name for part in rubrics.parts.values() for rule in part.rules}
    names = (f"{words.replace(' ', '_')}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)
