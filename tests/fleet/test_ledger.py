"""The outbox by itself."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fleet_support import fact, facts

from agentos_cloud_sync import ledger as module
from agentos_cloud_sync.ledger import Ledger
from agentos_core.errors import InputError, UnavailableError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sync" / "ledger.sqlite"


@pytest.fixture
def ledger(path):
    with Ledger(path) as opened:
        yield opened


def deliver(ledger):
    _, batch = ledger.take()
    ledger.confirm("hub", batch, {})
    return batch


def stored(path):
    return b"".join(file.read_bytes() for file in path.parent.iterdir())


def test_the_plan_is_what_is_sent(ledger, path):
    ledger.reconcile(facts("same", "changed", "withdrawn"))
    deliver(ledger)
    ledger.reconcile(facts("same", "changed", "withdrawn", "queued", "dropped"))
    wanted = facts("same", "queued", "new") | {"key of changed": fact("anew")}
    before, plan = stored(path), ledger.planned(wanted)
    assert stored(path) == before
    assert [key for key, _ in plan] == [None, "key of queued", "key of new", "key of changed"]
    ledger.reconcile(wanted)
    assert deliver(ledger) == [upload for _, upload in plan]
    assert not ledger.planned(wanted)
    assert ledger.state().items() >= {"waiting": 0, "shared": 4}.items()


def test_ids_last_and_tell_nothing(ledger, path):
    ledger.reconcile(wanted := facts("crate"))
    with Ledger(path) as again, Ledger(None) as other:
        assert ledger.planned(wanted) == again.planned(wanted) != other.planned(wanted)
    assert b"key of" not in stored(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_no_byte_of_an_unwanted_text_stays(ledger, path):
    rng = random.Random(0)
    wanted = {
        str(n): fact(f"{'MARKER' if n % 3 else 'public'} " * rng.randint(1, 60)) for n in range(900)
    }
    ledger.reconcile(wanted)
    deliver(ledger)
    kept = {key: each for key, each in wanted.items() if "public" in each.text}
    ledger.reconcile(kept | {"1": fact("edited")})
    assert b"MARKER" not in stored(path)
    assert {event.get("text", "public")[:6] for event in ledger.log(5000)} == {"public"}


def test_a_change_during_an_upload_stays_queued(ledger):
    ledger.reconcile({"door": fact("shut"), "crate": fact("there")})
    _, batch = ledger.take()
    ledger.reconcile({"door": fact("open")})
    ledger.confirm("hub", batch, {})
    assert [item.knowledge for item in deliver(ledger)] == [None, fact("open")]


def test_the_log_is_bounded(ledger, monkeypatch):
    monkeypatch.setattr(module, "MAX_EVENTS", 3)
    ledger.reconcile(facts(*"abcde"))
    deliver(ledger)
    monkeypatch.undo()
    assert [event["text"] for event in ledger.log(100)] == ["c", "d", "e"]


def test_several_writers_share_a_file(path):
    def write(number):
        with Ledger(path) as own:
            for step in range(5):
                own.reconcile({"door": fact(f"{number} {step}")})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    with Ledger(path) as ledger:
        assert [item.version for item in deliver(ledger)] == [20]


def test_a_full_disk_loses_nothing(ledger):
    ledger.reconcile(facts("first"))
    ledger._file.run("PRAGMA max_page_count = 1")
    with pytest.raises(UnavailableError, match="free space"):
        ledger.reconcile(facts(*map(str, range(500))))
    assert [item.knowledge.text for item in deliver(ledger)] == ["first"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("PRAGMA user_version = 2", "upgrade AgentOS"),
        ("PRAGMA application_id = 0", "not an AgentOS ledger"),
        ("UPDATE items SET knowledge = '{'", "damaged"),
        ("", "damaged"),
    ],
)
def test_an_unusable_file_is_explained(ledger, path, change, complaint):
    ledger.reconcile(facts("crate"))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(change) if change else path.write_bytes(b"rubbish" * 1000)
    with pytest.raises(InputError, match=complaint), Ledger(path) as again:
        again.take()


def test_a_robot_does_not_load_the_hub():
    code = "import sys, agentos_cloud_sync.exchange\n"
    code += "assert not {'fastapi', 'sqlalchemy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
