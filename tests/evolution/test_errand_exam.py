"""What a round learns from logged tasks, and what it must not."""

import random
from dataclasses import replace

import pytest
from errand_support import GENTLY, clarified, delivery, fumbled, learn, walk, work

from agentos import InputError
from agentos_core.assets.asset import draft
from agentos_core.assets.of_skills import Approach, ApproachAgain, Means
from agentos_core.language import Meaning
from agentos_learning.evolution import evolve
from agentos_learning.evolution.compiler import compiled
from agentos_memory.lifelong import LifelongMemory
from agentos_planner.learned.doubts import undoubted
from agentos_planner.learned.errand import Errand
from agentos_planner.learned.know_how import KnowHow

THINGY = draft(Means(thing="mug"), words="thingy")
GENTLE_PICK = draft(Approach(**GENTLY), tool="pick", target="box")
AFRESH = draft(ApproachAgain(), tool="pick", target="box")
FAILED = Errand(
    goal="at(box, user)", outcome="failed", attempts=(walk("box"), work("pick", "box", False))
)


def promoted(errands):
    with LifelongMemory() as memory:
        return learn(memory, errands)


def kinds(errands):
    return {each.action.do for each in promoted(errands)}


def test_a_name_takes_four_like_answers():
    assert promoted([clarified("thingy", "mug")] * 3) == []
    assert promoted([clarified("thingy", "mug")] * 4) == [THINGY]


def test_words_that_mean_now_this_and_now_that_are_not_learned():
    assert promoted([clarified("spot", name) for name in ("desk", "desk", "shelf") * 4]) == []


def test_an_assumption_that_nobody_corrected_is_no_evidence():
    assert promoted([clarified("thingy", "mug", "habit")] * 12) == []


def test_a_name_follows_a_change_in_what_the_user_means():
    with LifelongMemory() as memory:
        learn(memory, [clarified("thingy", "mug")] * 4)
        later = learn(memory, [clarified("thingy", "book")] * 9)
    assert later == [draft(Means(thing="book"), words="thingy")]


def test_an_approach_and_a_retry_order_are_learned_where_they_keep_helping():
    assert {GENTLE_PICK, AFRESH} <= set(promoted([fumbled()] * 4))
    assert promoted([fumbled(rejected=1)] * 3) == []
    assert kinds([fumbled(), *[delivery()] * 10, fumbled()]) == {"composite"}


def test_a_sequence_becomes_a_skill_only_if_it_keeps_succeeding():
    (skill,) = promoted([delivery("box"), delivery("mug", "desk")] * 2)
    assert skill.trigger.tool == "deliver" and skill.action.goal == "at($thing, $where)"
    assert str(skill.action.steps[1]) == "execute_skill(pick, $thing)"
    assert promoted([delivery(), FAILED] * 6) == []
    assert promoted([delivery(rejected=1)] * 6) == []


def test_shuffled_outcomes_promote_nothing():
    slang = {"thingy": "mug", "tome": "book", "specs": "glasses", "box": "red_box"}
    true = [
        (fumbled if name == "mug" else delivery)(name, meanings=(Meaning(words, name, "answer"),))
        for words, name in list(slang.items()) * 6
    ]
    true += [FAILED.model_copy(update={"goal": "at(box, robot)"})] * len(true)
    assert kinds(true) == {"means", "approach", "approach_again", "composite"}
    assert sum(bool(promoted(_shuffled(true, random.Random(seed)))) for seed in range(20)) <= 1


def _shuffled(errands, chance):
    def dealt(values):
        return iter(chance.sample(values, len(values)))

    names = dealt([each.name for errand in errands for each in errand.meanings])
    oks = dealt([each.ok for errand in errands for each in errand.attempts])
    outcomes = dealt([errand.outcome for errand in errands])
    return [
        Errand(
            goal=errand.goal,
            outcome=next(outcomes),
            meanings=tuple(replace(each, name=next(names)) for each in errand.meanings),
            attempts=tuple(replace(each, ok=next(oks)) for each in errand.attempts),
        )
        for errand in errands
    ]


def test_an_asset_is_set_aside_while_the_latest_tasks_speak_against_it():
    known = KnowHow.of([*promoted([fumbled()] * 4), THINGY])
    miss = work("pick", "box", False)
    rescued = delivery(picking=[walk("box", **GENTLY), miss, walk("box"), work("pick", "box")])
    against = [
        clarified("thingy", "book", "correction"),
        FAILED.model_copy(update={"composite": "deliver"}),
        rescued.model_copy(update={"goal": ""}),
    ]
    doubted = undoubted(known, against)
    assert not (doubted.names or doubted.manners or doubted.composites)
    again = undoubted(known, [*against, clarified("thingy", "mug"), fumbled()])
    assert replace(again, nicknames=frozenset()) == known


def test_forgetting_a_person_removes_their_tasks_and_assets(tmp_path):
    file = tmp_path / "memory.sqlite"
    theirs = [clarified("gaffer", "sam_jones"), fumbled("sam_mug", "sam_jones")] * 4
    with LifelongMemory(file) as memory:
        assert len(learn(memory, [*theirs, *[clarified("thingy", "mug")] * 4])) == 5
        memory.forget("Sam Jones")
        with memory.learning.reading() as ledger:
            assert {asset.action.do for asset in ledger.assets()} == {"means", "composite"}
            assert len(ledger.cases("task", Errand)) == 4
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("memory.sqlite*"))
    assert b"thingy" in stored and b"gaffer" not in stored and b"sam_" not in stored


@pytest.mark.parametrize(
    "action",
    [
        {"do": "approach", "standoff": 0.3, "speed": 0.31},
        {"do": "approach", "standoff": 0.1, "speed": 0.3},
        {"do": "approach", **GENTLY, "person_distance": 0},
        {"do": "approach_again", "approval": "auto"},
    ],
)
def test_the_language_has_no_word_for_loosening_a_limit(action):
    proposal = {"layer": "skill", "trigger": {"tool": "pick", "target": "box"}, "action": action}
    with pytest.raises(InputError, match="action"):
        compiled(proposal, "proposal")


def test_a_composite_can_neither_pass_a_speed_nor_take_a_shipped_name():
    with LifelongMemory() as memory:
        (skill,) = learn(memory, [delivery()] * 4)
        proposal = skill.model_dump(mode="json") | {"trigger": {"tool": "pick"}}
        (tried,) = evolve(memory, [proposal]).tried
    assert tried.validation.reason == "the name 'pick' is taken"
    proposal["action"]["steps"][0]["args"]["speed"] = "9"
    with pytest.raises(InputError, match="speed"):
        compiled(proposal, "proposal")
