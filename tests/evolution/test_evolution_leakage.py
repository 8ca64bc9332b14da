import random

import pytest
from evolution_support import in_use, said, teach_slang
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.assets.asset import Asset, Provenance, Validation, draft
from agentos_core.assets.of_memory import SameAs
from agentos_learning.evolution import evolve, rounds
from agentos_learning.evolution.bench.course import course
from agentos_learning.evolution.loop import run_round
from agentos_learning.evolution.questions.exam import QuestionExam, Sitting, case_of
from agentos_learning.evolution.questions.replay import Replay
from agentos_memory.graph.store import Store
from agentos_memory.learned.feedback import Asked
from agentos_memory.learned.ledger import Ledger
from agentos_memory.lifelong import LifelongMemory


def taught(word):
    with LifelongMemory() as memory:
        teach_slang(memory, word=word)
        replay = Replay(memory.graph.store)
        with memory.learning.reading() as ledger:
            return [Sitting(asked, replay) for *_, asked in ledger.cases("question", Asked)]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["round", "round", "back", "anywhere"]), max_size=10), st.randoms())
def test_whatever_the_history_an_asset_is_loaded_only_for_later_splits(history, chance):
    ledger, passed = Ledger(store := Store(None)), Validation(passed=True, reason="")
    with store.writing():
        for step in history:
            if step == "round":
                split, word = ledger.close_split(), chance.choice(["gizmo", "widget"])
                own = draft(SameAs(name=f"thing {split}"), words=word)
                origin = Provenance(split=split, proposer="rules")
                ledger.record_round(
                    [Asset(**dict(own), provenance=origin, validation=passed)], split
                )
                assert own in [asset.draft for asset in ledger.in_use(split + 1)]
            elif step == "anywhere" or ledger.in_use():
                number = chance.randrange(len(ledger.versions()))
                ledger.roll_back(number if step == "anywhere" else None)
            for split in range(ledger.open_split + 1):
                assert all(asset.provenance.split < split for asset in ledger.in_use(split))


def test_the_assets_for_a_split_do_not_depend_on_its_feedback_or_any_later():
    first, second, other = map(taught, ("gizmo", "widget", "doodad"))
    one, another = (list(course([first, later])) for later in (second, other))
    assert one[:2] == another[:2]
    assert [len(stack) for stack in one] == [0, 1, 2]
    assert said(one[2]) != said(another[2])


def test_a_round_refuses_the_cases_of_a_later_split():
    exam = QuestionExam({case_of(n, 2, each): each for n, each in enumerate(taught("gizmo"))}, ())
    with pytest.raises(ValueError, match="later"):
        run_round(exam, [], 1)


def test_feedback_during_a_round_belongs_to_the_next(monkeypatch):
    with LifelongMemory() as memory:
        teach_slang(memory)

        def meanwhile(*arguments):
            monkeypatch.undo()
            teach_slang(memory, range(4, 8), "widget")
            return run_round(*arguments)

        monkeypatch.setattr(rounds, "run_round", meanwhile)
        assert said(evolve(memory).promoted) == ['"gizmo" is another name for "stapler"']
        assert said(evolve(memory).promoted) == ['"widget" is another name for "stapler"']
        assert [len(in_use(memory, split)) for split in (1, 2, 3)] == [0, 1, 2]


def test_a_question_is_tried_again_without_what_came_later():
    """Or the user's own correction, which is written down, would answer it."""
    with LifelongMemory() as memory:
        memory.ask("where is the ladder?")
        memory.correct("no, it is in the shed")
        assert memory.ask("where is the ladder?").value == "shed"
        report = evolve(memory)
        assert (sum(report.causes.values()), report.promoted) == (1, [])


def test_feedback_given_to_the_wrong_questions_teaches_nothing():
    sittings, chance = taught("gizmo"), random.Random(0)
    for _ in range(5):
        answers = [each.asked.answer for each in sittings]
        while any(a == each.asked.answer for a, each in zip(answers, sittings, strict=True)):
            chance.shuffle(answers)
        pairs = zip(sittings, answers, strict=True)
        mixed = [
            each._replace(asked=each.asked.model_copy(update={"answer": a})) for each, a in pairs
        ]
        assert list(course([mixed])) == [[], []]
