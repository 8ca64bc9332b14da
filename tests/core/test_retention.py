import os
import shutil

import pytest

from agentos_core.errors import InputError
from agentos_core.records import RESULT, new_run_dir
from agentos_core.retention import KEEP, LIMIT_VARIABLE, NEWEST_KEPT


def finished(count, kilobytes=20):
    runs = []
    for _ in range(count):
        runs.append(new_run_dir())
        (runs[-1] / RESULT).write_bytes(bytes(1000 * kilobytes))
    return runs


@pytest.fixture(autouse=True)
def one_megabyte(monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "1")


def test_the_oldest_go_first_and_no_more_than_must():
    runs = finished(80)
    assert [run.exists() for run in runs] == [False] * 29 + [True] * 51


def test_the_newest_stay_however_large():
    assert sum(run.exists() for run in finished(30, 200)) == NEWEST_KEPT


def test_kept_unfinished_and_foreign_runs_stay(home):
    foreign = home / "runs" / "20200101-000000-earlier"
    shutil.copytree(finished(1)[0], foreign)
    (kept,), under_way, crashed = finished(1), new_run_dir(), new_run_dir()
    (kept / KEEP).touch()
    os.utime(crashed, (0, 0))
    finished(80)
    assert [run.exists() for run in (foreign, kept, under_way, crashed)] == [True] * 3 + [False]


def test_zero_is_no_limit(monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "0")
    assert all(run.exists() for run in finished(30, 200))


def test_a_damaged_ledger_stops_no_task_and_removes_nothing(home, caplog):
    runs = finished(25)
    (home / "runs.sqlite3").write_text("not a database")
    assert all(run.exists() for run in [*runs, *finished(60)])
    assert "old runs are not removed" in caplog.text


@pytest.mark.parametrize("limit", ["2 GB", "-1", "0.5"])
def test_a_bad_limit_is_named(monkeypatch, limit):
    monkeypatch.setenv(LIMIT_VARIABLE, limit)
    with pytest.raises(InputError, match=LIMIT_VARIABLE):
        new_run_dir()
