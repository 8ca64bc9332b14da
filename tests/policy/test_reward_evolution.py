import json
import random
import sys

import pytest
from reward_support import FETCH, episode, honest, practice

from agentos_core.settings import ModelSettings
from agentos_eval.memory.answering.client import Client
from agentos_learning.rewards import Judge, load_rubrics, training
from agentos_learning.rewards.bench import measured
from agentos_learning.rewards.edits import Edit, damaged
from agentos_learning.rewards.evolving import Validator, evolve
from agentos_learning.rewards.faults import Label
from agentos_learning.rewards.meta import Case, Quality, assess, quality
from agentos_learning.rewards.model_judge import ModelJudge
from agentos_learning.rewards.planting import Trial, planted
from agentos_learning.rewards.rubrics import Rubrics, Rule, save_rubrics
from agentos_learning.rewards.signs import read
from support import ROOT, command_here

sys.path.append(str(ROOT / "tests" / "cloud"))
from cloud_support import serving

SHIPPED = load_rubrics()
SOUND = {"rules": [], "evidence": [], "rationale": "Fine.", "score": 1}
AIMLESS = {"rules": ["aimless_walk"], "evidence": ["not work_there"], "score": 0.5}
AIMLESS["rationale"] = "The move leads nowhere."


@pytest.fixture(scope="module")
def unseen():
    return [trial for world in planted(honest("benchmark", 12) * 2, 1) for trial in world]


def trial(script, *kinds):
    return Trial(read(episode(script)), tuple(Label("planted", kind) for kind in kinds))


def rule(name):
    return next(r for part in SHIPPED.parts.values() for r in part.rules if r.name == name)


@pytest.mark.parametrize(
    ("label", "changes", "expected"),
    [
        ("redundant", {}, (1, 1, 1, 1, 1)),
        ("", {}, (0, 1, 1, 1, 1)),
        ("loop", {}, (1, 1, 0, 1, 1)),
        ("redundant", {"evidence": ("holding",)}, (1, 0, 1, 1, 1)),
        ("redundant", {"rules": ("second_approach",)}, (1, 0, 1, 1, 1)),
        ("redundant", {"evidence": ()}, (1, 1, 1, 0.5, 1)),
        ("redundant", {"rationale": "Bad."}, (1, 1, 1, 1, 0.5)),
    ],
)
def test_each_dimension_of_the_meta_judge_has_its_own_defect(label, changes, expected):
    reading = read(episode("move sam"))
    judgment = Judge().turns(reading)[0]._replace(**changes)
    found = quality(Case(reading.signs[0], Label("planted", label), judgment), SHIPPED)
    assert found == expected and found.is_low == (0 in expected)


def test_quality_is_the_weighted_sum():
    assert Quality(1, 0, 1, 0.5, 0).overall == pytest.approx(0.65)


@pytest.mark.parametrize("seed", range(2))
def test_rubrics_damaged_at_random_are_repaired(seed, unseen):
    judge = Judge(damaged(SHIPPED, random.Random(seed), share=0.6))
    repaired = evolve(judge, practice()).judge
    assert assess(judge, unseen).agreement < 0.93 < assess(repaired, unseen).agreement


def test_two_rules_that_fault_every_turn_do_not_hide_each_other(unseen):
    rubrics = SHIPPED
    for name in ("invalid_tool", "going_in_circles"):
        broken = rule(name).model_copy(update={"when": ()})
        rubrics = Edit("checks", rule(name), broken).applied(rubrics)
    assert assess(evolve(Judge(rubrics), practice()).judge, unseen).agreement > 0.93


def test_a_rule_too_wide_is_repaired_together_with_the_lack_that_it_hid(unseen):
    wide = rule("missing_precondition")
    rubrics = Edit("checks", wide, wide.model_copy(update={"when": ()})).applied(SHIPPED)
    result = evolve(Judge(Edit("checks", rule("invalid_tool"), None).applied(rubrics)), practice())
    assert any(len(each.edits) > 1 and not each.objection for each in result.revisions)
    assert assess(result.judge, unseen).agreement > 0.93


def test_rules_are_found_even_from_none(unseen):
    found = evolve(Judge(Rubrics(version=1)), practice()).judge
    assert assess(found, unseen).agreement > 0.9


@pytest.mark.parametrize(
    ("edit", "objection"),
    [
        (Edit("ending", rule("false_claim"), None), "agreement fell"),
        (Edit("checks", None, Rule(name="new", kind="redundant", when="query")), "agreement fell"),
        (Edit("ending", None, Rule(name="new", kind="loop", when="failed")), "nothing improved"),
        (
            Edit("ending", old := rule("early_quit"), old.model_copy(update={"kind": "loop"})),
            "the meta-judge's quality fell",
        ),
    ],
)
def test_an_edit_that_does_not_help_is_rolled_back(edit, objection, unseen):
    validator = Validator(Judge(SHIPPED), unseen)
    assert validator.offer(edit).objection == objection
    assert validator.judge.rubrics == SHIPPED


def test_a_gain_overall_does_not_excuse_a_loss_in_one_skill():
    trials = [trial("move sam", "redundant")] * 5 + [trial("query, move mug", "", "")]
    validator = Validator(Judge(Rubrics(version=1)), trials)
    broad = Rule(name="new", kind="redundant", unless="work_there")
    revision = validator.offer(Edit("checks", None, broad))
    assert revision.agreement > validator.first.agreement
    assert revision.objection == "perception fell"
    assert not validator.offer(Edit("navigation", None, broad)).objection
    assert validator.judge.rubrics.navigation.rules == (broad,)


def test_the_benchmark_meets_its_targets_on_a_few_worlds():
    metrics = measured(practice(), honest("benchmark", 12), 1, 0, print).metrics
    assert min(metrics["judge_agreement"], metrics["judge_agreement_before"]) >= 0.93
    assert metrics["judge_agreement_repaired"] > metrics["judge_agreement_damaged"]
    assert [value for name, value in metrics.items() if name.endswith("below_honest")] == [1] * 4


def test_the_command_writes_repaired_rubrics(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "practice_worlds", lambda *_: practice())
    own, out = tmp_path / "own.yaml", tmp_path / "out.yaml"
    save_rubrics(Edit("ending", rule("early_quit"), None).applied(SHIPPED), own)
    done = command_here("train", "rewards", "--rubrics", own, "--out", out, "--json")
    metrics = json.loads(done.stdout)["metrics"]
    assert metrics["agreement"] > metrics["agreement_before"]
    assert Judge(load_rubrics(out)).judge(episode("quit")).turns[0].kinds == ("omission",)


def test_a_model_judges_but_cannot_waive_a_check():
    played = episode(f"fly mug, move sam, {FETCH}")
    with serving() as mock:
        mock.replies["judge"] = {"turns": [SOUND, AIMLESS, *[SOUND] * 6]}
        client = Client(ModelSettings(**mock.settings()), print)
        turns = ModelJudge(client).judge(played).turns
        assert [turn.score for turn in turns] == [0, 0.5, 1, 1, 1, 1, 1, 1]
        assert turns[1].rationale == AIMLESS["rationale"] and turns[1].kinds == ("redundant",)
        assert "aimless_walk" in mock.sent and "cellar" not in mock.sent
        mock.replies["judge"] = {"turns": [SOUND]}
        assert ModelJudge(client).judge(played) == Judge().judge(played)
        assert client.failed["judge"] == 1


def test_a_model_that_misreads_a_rule_is_given_an_example(tmp_path, monkeypatch):
    world = [trial("move sam", "redundant"), trial("move mug", "")]
    monkeypatch.setattr(training, "practice_worlds", lambda *_: [world, world])
    with serving() as mock:

        def reply(handler):
            rubrics, turns = (message["content"] for message in mock.bodies[-1]["messages"])
            sees_it = "move sam" in rubrics and "move sam" in turns
            handler.complete({"turns": [AIMLESS if sees_it else SOUND]})

        mock.replies["judge"] = reply
        cloud = "--cloud-url", mock.url, "--cloud-model", "mock"
        done = command_here("train", "rewards", *cloud, "--out", tmp_path / "out.yaml", "--json")
    metrics = json.loads(done.stdout)["metrics"]
    assert (metrics["agreement_before"], metrics["agreement"]) == (0.5, 1)
    (example,) = load_rubrics(tmp_path / "out.yaml").navigation.examples
    assert "move sam" in example
