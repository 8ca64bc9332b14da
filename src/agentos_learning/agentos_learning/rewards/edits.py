"""Local edits of the rubrics, and the rules that lie one edit from a rule."""

import random
from collections.abc import Iterator
from typing import NamedTuple, get_args

from agentos_learning.rewards.rubrics import Kind, Rubrics, Rule
from agentos_learning.rewards.signs import SIGNS

Condition = tuple[str, bool]
"""A sign, and whether it must be there."""
CONDITIONS: tuple[Condition, ...] = tuple((s, there) for there in (True, False) for s in SIGNS)


class Edit(NamedTuple):
    """It adds, removes or replaces one rule, or adds one example."""

    part: str
    old: Rule | None = None
    new: Rule | None = None
    example: str = ""

    def applied(self, rubrics: Rubrics) -> Rubrics:
        rubric = rubrics.parts[self.part]
        rules = [self.new if rule == self.old else rule for rule in rubric.rules]
        changes = {
            "rules": tuple(filter(None, rules if self.old else [*rules, self.new])),
            "examples": (*rubric.examples, *filter(None, [self.example])),
        }
        return rubrics.model_copy(update={self.part: rubric.model_copy(update=changes)})

    def __str__(self) -> str:
        old, new = self.old, self.new
        if not new:
            return f"remove {old.name}" if old else f"add an example to {self.part}"
        if not old:
            return f"add {new.name} to {self.part}: {', '.join(new.evidence)}"
        changes = [f"- {each}" for each in old.evidence if each not in new.evidence]
        changes += [f"+ {each}" for each in new.evidence if each not in old.evidence]
        return f"{old.name}: {', '.join(changes) or f'now {new.kind}'}"


def conditions_of(rule: Rule) -> list[Condition]:
    return [*((sign, True) for sign in rule.when), *((sign, False) for sign in rule.unless)]


def with_conditions(rule: Rule, conditions: list[Condition]) -> Rule:
    when, unless = (tuple(s for s, there in conditions if there is side) for side in (True, False))
    return rule.model_copy(update={"when": when, "unless": unless})


def narrowed(rule: Rule) -> Iterator[Rule]:
    own = conditions_of(rule)
    free = (each for each in CONDITIONS if each[0] not in (*rule.when, *rule.unless))
    return (with_conditions(rule, [*own, each]) for each in free)


def widened(rule: Rule) -> Iterator[Rule]:
    own = conditions_of(rule)
    return (with_conditions(rule, [each for each in own if each != gone]) for gone in own)


def renamed(rule: Rule) -> Iterator[Rule]:
    return (rule.model_copy(update={"kind": kind}) for kind in get_args(Kind) if kind != rule.kind)


def exchanged(rule: Rule) -> Iterator[Rule]:
    return (other for wider in widened(rule) for other in narrowed(wider))


def damaged(rubrics: Rubrics, chance: random.Random, share: float = 0.4) -> Rubrics:
    """Each of that share of the rules is lost, or is changed in one random way."""
    rules = [(name, rule) for name, part in rubrics.parts.items() for rule in part.rules]
    for part, rule in chance.sample(rules, round(share * len(rules))):
        way = chance.choice([narrowed, widened, renamed, exchanged, None])
        options: list[Rule | None] = list(way(rule)) if way else []
        rubrics = Edit(part, rule, chance.choice(options or [None])).applied(rubrics)
    return rubrics
