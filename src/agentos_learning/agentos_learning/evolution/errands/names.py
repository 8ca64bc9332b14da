"""Words that the user keeps clarifying in the same way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import ClassVar

import scipy
from pydantic import ValidationError

from agentos_core.assets.asset import Draft, draft
from agentos_core.assets.of_skills import Means
from agentos_core.assets.terms import Layer
from agentos_learning.evolution.errands.subject import TOO_LITTLE, Logged, among, case_of, latest
from agentos_learning.evolution.exam import Case, Mark, Proposal
from agentos_planner.learned.know_how import KnowHow

ASKED = 0.4  # a right guess scores 1, and a wrong one 0
_ANSWERS_KEPT = 12
_BY_CHANCE = 0.075  # against a coin: four like answers, six of seven, or nine of twelve


class Names:
    """An assumption that nobody corrected is no evidence: nobody may have been listening."""

    layer: ClassVar[Layer] = "name"

    def __init__(self, tasks: Sequence[Logged]) -> None:
        given = (
            (each.words, case_of(task, "names", each.words), each.name)
            for task in tasks
            for each in task.errand.meanings
            if each.source != "habit" and each.name
        )
        self._answers = latest(given, _ANSWERS_KEPT)
        self.cases = {case: words for words, each in self._answers.items() for case in each}

    def mark(self, know_how: KnowHow, case: Case) -> Mark:
        words = self.cases[case]
        guess = know_how.names.get(words)
        return Mark(float(guess == self._answers[words][case]) if guess else ASKED, guess)

    def propose(self, cases: Sequence[Case]) -> Iterator[Proposal]:
        for words, answers in self._answers.items():
            answers = among(answers, cases)
            for name, times in Counter(answers.values()).most_common(1):
                made_for = tuple(case for case in answers if answers[case] == name)
                with suppress(ValidationError):  # more words than an asset may hold
                    if times > 1 and 2 * times > len(answers):
                        yield Proposal(draft(Means(thing=name), words=words), made_for)

    def objection(self, draft: Draft) -> str:
        if not isinstance(draft.action, Means):
            return ""
        answers = list(self._answers.get(draft.trigger.words, {}).values())
        chance = scipy.stats.binom.sf(answers.count(draft.action.thing) - 1, len(answers), 0.5)
        return TOO_LITTLE if chance > _BY_CHANCE else ""
