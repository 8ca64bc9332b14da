import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from contestants import Parrot, Snoop, episode

from agentos_core.bag import topics
from agentos_core.bag.reading import read_bag
from agentos_core.errors import InputError
from agentos_eval.world.bench import bench_world
from agentos_eval.world.choosing import choose, sample
from agentos_eval.world.entrants import find_entrant
from agentos_eval.world.generate import slots
from agentos_eval.world.running import attempt
from agentos_eval.world.scoring.score import score_bag
from agentos_eval.world.worker import Entry, Worker

PARROT = Entry("contestants:Parrot")


def bench(episodes, entry, out, seed=0, **options):
    return bench_world(episodes, entry, seed=seed, progress=lambda _: None, out=out, **options)


def test_nothing_hidden_reaches_the_agent(tmp_path, home):
    secret = {"things": {"hidden_gem": {"kind": "item", "at": [7, 1]}}}
    score = attempt(episode(tmp_path, truth=secret, meant="open(sesame)"), Snoop, tmp_path / "bag")
    assert "shelf" in Snoop.found["text"]
    assert not any(word in Snoop.found["text"] for word in ("hidden_gem", "sesame", "truth"))
    assert (Snoop.found["methods"], Snoop.found["bag"]) == ({"observe", "grant", "execute"}, "")
    assert (score.cause, score.completion) == ("refused", 0)
    assert not home.exists()


@pytest.mark.parametrize(("first", "time", "seconds"), [("wait", 2.5, 4), ("good day", 500, 2)])
def test_an_interruption_comes_on_the_clock_or_after_the_task(tmp_path, first, time, seconds):
    task = episode(tmp_path, instruction=first, interruptions=[{"time": time, "text": "hello"}])
    score = attempt(task, Parrot, tmp_path / "bag")
    assert (score.success, score.robot_s) == (True, seconds)


@pytest.mark.parametrize(
    ("instruction", "cause", "false_done"),
    [("dawdle", "timeout", True), ("raise", "crash", False), ("bye", "wrong report", True)],
)
def test_a_failure_has_its_cause(tmp_path, instruction, cause, false_done):
    task = episode(tmp_path, instruction=instruction, time_limit_s=3)
    score = attempt(task, Parrot, tmp_path / "bag")
    assert (score.success, score.cause, score.false_done) == (False, cause, false_done)
    assert score.robot_s < 3.5


def test_a_run_outlives_a_crash_and_resumes(tmp_path, capfd):
    markup = "<script>alert(1)</script>"
    tasks = [
        episode(tmp_path, "good"),
        episode(tmp_path, "wrong", instruction=markup, level=2),
        episode(tmp_path, "dies", instruction="die"),
    ]
    out = tmp_path / "out"
    found, scores, page = bench(tasks, PARROT, out)
    assert [score.cause for score in scores] == ["", "wrong report", "crash"]
    assert "code 7" in scores[2].detail
    assert read_bag(out / "bags/dies").of(topics.REPORT)
    assert [score_bag(out / "bags" / each.id)[0] for each in tasks] == scores
    assert (found.metrics["tsr_level_1"], found.metrics["false_done"]) == (0.5, 1)
    assert page.read_text().count("data:image/png") == 2
    assert markup not in page.read_text()
    assert capfd.readouterr().out == ""

    # As if it had been interrupted in the first episode. The others must not run again.
    (out / "scores/good.json").unlink()
    shutil.rmtree(out / "bags/dies")
    assert bench(tasks, PARROT, out)[1] == scores
    assert not (out / "bags/dies").exists()
    for other, entry, word in ((1, PARROT, "seed"), (0, Entry(), "agent")):
        with pytest.raises(InputError, match=f"results for the {word}"):
            bench(tasks, entry, out, seed=other)
    older = json.loads((out / "run.json").read_text()) | {"version": "0.0"}
    (out / "run.json").write_text(json.dumps(older))
    with pytest.raises(InputError, match="results for the version"):
        bench(tasks, PARROT, out)
    with pytest.raises(InputError, match="holds other files"):
        bench(tasks, PARROT, tmp_path)


def test_a_hang_is_a_failure(tmp_path):
    task = episode(tmp_path, instruction="hang")
    with closing(Worker()) as worker:
        score = worker.attempt(task, replace(PARROT, patience_s=0.2), tmp_path / "bag")
    assert (score.id, score.success, score.cause) == ("one", False, "hang")


def test_one_seed_gives_one_score_on_the_pool_and_on_dask(tmp_path):
    distributed = pytest.importorskip("distributed")
    goals = ("at(robot, desk)", "at(robot, lab)", "at(robot, office)")
    criteria = [{"when": "ends", "condition": "at(robot, desk)"}]
    tasks = [
        episode(tmp_path, f"walk_{seed}", seed=seed, meant=goal, criteria=criteria)
        for seed, goal in enumerate(goals)
    ]
    entry = Entry(given_goals=True)
    pooled = bench(tasks, entry, tmp_path / "pool")[1]
    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        host="127.0.0.1",
        protocol="tcp://",
        **quiet,
    ) as cluster:
        spread = bench(tasks, entry, tmp_path / "dask", dask=cluster.scheduler_address)[1]
    assert [score.success for score in pooled] == [True, False, False]
    assert spread == pooled
    truths = (read_bag(tmp_path / run / "bags/walk_1").of(topics.TRUTH) for run in ("pool", "dask"))
    assert next(truths) == next(truths)


def test_choosing_episodes_and_agents():
    every = slots(0)
    chosen = sample(every, 16, seed=3)
    assert sorted(each.level for each in chosen) == sorted([1, 2, 3, 4] * 4)
    assert len({each.scene for each in chosen}) == 16
    assert chosen == sample(every, 16, seed=3) != sample(every, 16, seed=4)
    assert [each.id for each in choose(every, [every[0].id.upper()], None, 0)] == [every[0].id]
    with pytest.raises(InputError, match="no such id"):
        choose(every, ["nowhere"], None, 0)
    for name, complaint in (("defualt", "did you mean"), ("no.such:thing", "cannot load")):
        with pytest.raises(InputError, match=complaint):
            find_entrant(name)
