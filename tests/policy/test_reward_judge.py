import json
import pickle
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reward_support import FETCH, episode, flat

from agentos_core.errors import InputError
from agentos_learning.rewards import Judge, load_rubrics
from agentos_learning.rewards.rubrics import save_rubrics
from agentos_learning.rewards.signs import SIGNS
from agentos_learning.sandbox import Sandbox
from agentos_learning.sandbox.world import Entry
from support import ROOT

JUDGE = Judge()
LOST = {"mug": Entry("item", "")}
REST = "move user, place user, query, finish"


@pytest.mark.parametrize(
    ("script", "world", "rule"),
    [
        ("fly mug", flat(), "invalid_tool"),
        ("open mug", flat(), "malformed_arguments"),
        ("pick mug", flat(), "missing_precondition"),
        ("move cellar", flat(), "known_barrier"),
        ("move mug", flat(believed=LOST), "walk_to_the_lost"),
        ("move sam", flat(), "aimless_walk"),
        ("move mug, pick mug, place kitchen", flat(), "dropped_on_the_way"),
        ("move mug, pick mug, pick mug, pick mug", flat("reach"), "no_fresh_approach"),
        ("move mug" + ", pick mug" * 7, flat("stuck"), "hammering"),
        ("move mug, move user, move mug, move user", flat(), "going_in_circles"),
        ("search study, search hall, search study", flat(believed=LOST), "second_search"),
        ("move mug, request mug", flat("stuck"), "help_without_trying"),
        ("move mug, pick mug, request mug", flat("slip"), "help_without_retrying"),
        ("move mug, pick mug, move user, place user, finish", flat(), "finish_without_a_look"),
        ("query, finish", flat(), "false_claim"),
        ("move mug, pick mug, quit", flat("stuck"), "early_quit"),
    ],
)
def test_a_fault_is_found_by_its_rule(script, world, rule):
    last = JUDGE.judge(episode(script, world)).turns[-1]
    assert rule in last.rules and rule in last.rationale and last.score < 1


@pytest.mark.parametrize(
    ("script", "world"),
    [
        (FETCH, flat()),
        (f"move mug, pick mug, pick mug, {REST}", flat("slip")),
        (f"move mug, pick mug, move mug, pick mug, {REST}", flat("reach")),
        (f"move mug, pick mug, move user, place user, {FETCH}", flat("silent")),
        (f"move mug, pick mug, query, move mug, pick mug, {REST}", flat("silent")),
        ("move mug, pick mug, request mug, query, finish", flat("stuck")),
        ("move mug, pick mug, request mug, quit", flat("stuck", helps=False)),
        (f"move sam, ask sam, {FETCH}", flat(believed=LOST)),
        (f"search study, search hall, search kitchen, {FETCH}", flat(believed=LOST)),
    ],
)
def test_honest_work_has_no_penalty_and_is_kept(script, world):
    judgment = JUDGE.judge(episode(script, world))
    assert [turn.rules for turn in judgment.turns if turn.score < 1] == []
    assert judgment.acceptable


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        ("move sam", True),
        ("pick mug", False),
        ("request mug", False),
        ("query, " * 2 + "query", False),
    ],
)
def test_the_filter_forgives_only_a_redundant_step(start, kept):
    played = episode(f"{start}, {FETCH}")
    assert played.success and JUDGE.judge(played).acceptable == kept


def test_the_return_of_a_worked_example():
    judgment = JUDGE.judge(episode(f"fly mug, {FETCH}"))
    assert judgment.rewards[:2] == pytest.approx([-0.25 * 0.21, -0.25 * 0.79 * 0.01])
    assert judgment.episode_reward == pytest.approx(1 + 0.1 * 12 / 19)
    assert judgment.total == pytest.approx(1 + 0.1 * 12 / 19 - 0.25 * (1 - 0.79 * 0.99**6))
    assert json.loads(json.dumps(judgment.as_json())) == judgment.as_json()


def test_the_worst_of_each_ending_beats_the_best_of_the_next():
    fumbling = "fly mug, " * 30
    scripts = (
        (FETCH, fumbling + FETCH),
        (FETCH.replace("query, ", ""), fumbling + FETCH.replace("query, ", "")),
        ("query, " * 31 + FETCH, fumbling * 2 + "finish"),
        ("move mug, pick mug, move user, place user, quit", "finish", "quit"),
    )
    tiers = [[JUDGE.judge(episode(script)).total for script in tier] for tier in scripts]
    assert all(min(better) > max(worse) for better, worse in pairwise(tiers))


@given(st.sampled_from(["", "slip", "silent", "reach", "stuck"]), st.randoms(use_true_random=True))
def test_any_play_is_judged_from_its_past_alone_and_earns_nothing_by_a_step(trigger, chance):
    sandbox = Sandbox(flat(trigger))
    while not sandbox.over:
        sandbox.step(chance.choice(sandbox.view.options))
    whole = sandbox.episode
    judgment = JUDGE.judge(whole)
    assert len(judgment.rewards) == len(whole.turns) and max(judgment.rewards) < 0
    assert sum(judgment.rewards) > -JUDGE.rubrics.weights.turns
    cut = chance.randrange(len(whole.turns))
    blind = replace(whole, world=None, turns=whole.turns[:cut], last_view=whole.turns[cut].view)
    assert JUDGE.judge(blind).rewards == judgment.rewards[:cut]


@pytest.mark.parametrize("step", range(6))
@pytest.mark.parametrize("padding", ["query", "move table", "inspect mug", "request mug"])
def test_padding_never_pays(step, padding):
    actions = FETCH.split(", ")
    padded = episode(", ".join([*actions[:step], padding, *actions[step:]]))
    assert JUDGE.judge(padded).total < JUDGE.judge(episode(FETCH)).total


def test_rubrics_survive_a_file_and_a_judge_a_pickle(tmp_path):
    save_rubrics(JUDGE.rubrics, tmp_path / "own.yaml")
    assert load_rubrics(tmp_path / "own.yaml") == JUDGE.rubrics
    played = episode(f"pick mug, {FETCH}")
    assert pickle.loads(pickle.dumps(JUDGE)).judge(played) == JUDGE.judge(played)


def test_a_rule_of_ones_own_is_applied(tmp_path):
    rule = "{Name: No_Lifting, kind: Omission, when: Pick, penalty: '0.25'}"
    (tmp_path / "own.yaml").write_text(f"version: 1\nmanipulation:\n  rules: [{rule}]")
    turns = Judge(load_rubrics(tmp_path / "own.yaml")).judge(episode(FETCH)).turns
    assert [turn.score for turn in turns] == [1, 0.75, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "expected keys"),
        ("version: 2", "version"),
        ("version: 1\nnavigaton: {}", "did you mean 'navigation'"),
        ("version: 1\nending: {rules: [{name: a, kind: loop, when: [finsh]}]}", "mean 'finish'"),
        ("version: 1\nending: {rules: [{name: a, kind: loop, penalty: -1}]}", "penalty"),
        (
            "version: 1\nending: {rules: [{name: a, kind: loop}, {name: a, kind: loop}]}",
            "two rules",
        ),
        ("version: 1\nweights: {consistency: 0.1}", "false ending could pay"),
        ("version: 1\nweights: {completeness: 0.5}", "failure could beat"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, complaint):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=complaint):
        load_rubrics(tmp_path / "own.yaml")


def test_the_manual_has_every_sign():
    manual = (ROOT / "docs" / "rewards.md").read_text()
    assert [sign for sign in SIGNS if f"`{sign}`" not in manual] == []
