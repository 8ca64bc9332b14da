import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from memory_support import NOW, cited, graph_of, week

from agentos_core.errors import InputError
from agentos_memory.graph.schema import FORMAT
from agentos_memory.lifelong import LifelongMemory
from support import command

HERE = Path(__file__).parent


def test_a_writer_killed_at_100_random_moments_loses_no_acknowledged_record(tmp_path):
    path = tmp_path / "killed.sqlite"
    killer = [sys.executable, HERE / "killed_writer.py", path, "100"]
    acknowledged = subprocess.run(killer, capture_output=True, text=True, check=True).stdout.split()
    assert len(acknowledged) > 100
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        db.execute("INSERT INTO words (words) VALUES ('integrity-check')")
    with LifelongMemory(path) as memory:
        stored = [line["id"] for line in memory.export()]
        assert set(acknowledged) <= set(stored)
        assert len(stored) == sum(node["type"] == "event" for node in graph_of(memory))
        for id in random.Random(0).sample(acknowledged, 20):
            assert cited(memory.search(f"crate {id}", 1)) == [id]


def test_a_full_disk_is_a_clear_error_and_loses_nothing(tmp_path):
    week(tmp_path).close()
    path, more = tmp_path / "week.sqlite", tmp_path / "more.jsonl"
    lines = [{"id": i, "text": f"Note {i}: {os.urandom(400).hex()}"} for i in range(200)]
    more.write_text("\n".join(map(json.dumps, lines)))

    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    full = command("memory", "add", more, "--file", path, preexec_fn=little_room)
    assert full.returncode == 1
    assert str(path) in full.stderr
    assert "free space" in full.stderr
    assert "Traceback" not in full.stderr
    with LifelongMemory(path) as memory:
        assert memory.ask("where is the mug").value == "shelf"
        assert memory.add(lines[:3]).added == 3


def test_a_search_works_while_another_program_writes(tmp_path):
    with week(tmp_path) as memory, closing(sqlite3.connect(memory.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert cited(memory.search("parcel", 1)) == ["parcel"]


DAMAGE = {
    "header": lambda content: b"oops" * 25 + content[100:],
    "cut short": lambda content: content[: len(content) // 2],
    "pages": lambda content: content[:8192] + b"\xaa" * (len(content) - 8192),
    "a row": lambda content: content.replace(b'{"id":"parcel"', b'{"id"_"parcel"'),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, how):
    week(tmp_path).close()
    path = tmp_path / "week.sqlite"
    damaged = DAMAGE[how](path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(InputError, match=f"{path} is damaged"), LifelongMemory(path) as memory:
        memory.search("parcel")
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("pragma", "complaint"),
    [(f"user_version = {FORMAT + 1}", "upgrade AgentOS"), ("application_id = 7", "not an AgentOS")],
)
def test_a_newer_or_foreign_file_is_refused(tmp_path, pragma, complaint):
    week(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "week.sqlite")) as db:
        db.execute(f"PRAGMA {pragma}")
    with pytest.raises(InputError, match=complaint):
        LifelongMemory(tmp_path / "week.sqlite")


def test_only_its_owner_can_read_the_file(tmp_path):
    with week(tmp_path):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("week.sqlite*")} == {0o600}


def test_a_memory_of_format_1_opens_whole(tmp_path):
    """Never write this fixture again: later releases must open it as it is."""
    path = shutil.copy(HERE / "memory_format_1" / "sim.sqlite", tmp_path)
    lines = (HERE / "memory_format_1" / "records.jsonl").read_text().splitlines()
    with LifelongMemory(Path(path)) as memory:
        assert list(memory.export()) == [json.loads(line) for line in lines]
        assert memory.ask("where was the red mug on Monday", now=NOW).value == "desk"
        assert memory.ask("who brought the parcel").value == "Carla"
        assert cited(memory.search("puppy", 1)) == ["dog"]
        assert memory.image(memory.search("vase", 1).evidence[0])
        assert graph_of(memory, "trace")[0]["query"] == "where is the box"
        assert memory.add([{"id": "note", "text": "The boiler was serviced."}]).added == 0
