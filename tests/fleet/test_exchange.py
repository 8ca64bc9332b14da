"""Robots and a hub come to agree, whatever is lost or restored on the way."""

import random
import shutil
from contextlib import closing, suppress

import pytest
from fleet_support import FORMAT_1, Robot, RunningHub, fact, facts

from agentos_cloud_sync.client import HubError
from agentos_cloud_sync.exchange import Backoff, exchange
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.schema import items
from agentos_cloud_sync.ledger import Ledger


def test_batches_and_pages_go_on_after_a_failure(hub):
    ada, bob = hub.robot("ada"), hub.robot("bob")
    assert ada.share(*map(str, range(1200))).uploaded == 1200

    def full_disk(page):
        if bob.known:
            raise OSError
        bob.receive(page)

    with pytest.raises(OSError):
        exchange(bob.ledger, bob.client, full_disk, bob.reset)
    assert bob.sync().downloaded == 200 and len(bob.texts) == 1200


def test_an_upload_whose_reply_was_lost_is_withdrawn_and_an_unsent_one_is_not(hub):
    ada = hub.robot("ada")
    ada.client.loses = lambda path: path == "upload"
    with pytest.raises(HubError):
        ada.share("seen")
    hub.stop()
    for _ in range(2):
        with pytest.raises(HubError, match="cannot reach"):
            ada.share("unseen")
    assert ada.ledger.log(1)[0].items() >= {"event": "failed", "count": 2}.items()
    hub.restart()
    del ada.client.loses
    assert ada.share() == (0, 1, 0)
    assert [row.knowledge for row in hub.rows()] == [None]
    assert ada.ledger.state()["last_error"] is None


def test_a_malformed_download_is_skipped(hub):
    hub.robot("ada").share("bad", "good")
    with hub.database.transaction() as connection:
        connection.execute(items.update().where(items.c.sequence == 1).values(knowledge="{}"))
    bob = hub.robot("bob")
    assert bob.sync().downloaded == 1 and bob.texts == ["good"]
    assert bob.ledger.log(1)[0]["event"] == "skipped" and bob.ledger.position().cursor == 2


def test_a_restored_hub_is_noticed_even_once_it_has_caught_up(hub):
    ada, bob = hub.robot("ada"), hub.robot("bob")
    ada.share("regretted"), bob.sync()
    backup = hub.backup()
    ada.share("new"), bob.sync()
    hub.restore(backup)
    ada.share("new", "newer", "newest"), bob.sync()
    assert bob.texts == ["new", "newer", "newest"] and ada.resets == bob.resets == 2


def test_a_robot_that_missed_a_pruned_tombstone_starts_over(hub):
    ada, bob = hub.robot("ada"), hub.robot("bob")
    ada.share("gone", "kept"), bob.sync(), ada.share("kept")
    hub.limit(tombstone_changes=0)
    hub.server.service.sweep()
    ada.sync(), bob.sync(), bob.sync()
    assert bob.texts == ["kept"] and (ada.resets, bob.resets) == (1, 2)


def test_a_ledger_follows_its_token_to_another_site(hub):
    ada, moved, there = hub.robot("ada"), hub.robot("ada", "depot"), hub.robot("bob", "depot")
    ada.share("crate")
    moved.ledger = ada.ledger
    assert moved.sync().uploaded == there.sync().downloaded == moved.resets == 1


def test_a_deleted_or_restored_ledger_leaves_no_orphans(hub, tmp_path):
    ada, bob = hub.robot("ada", path=tmp_path / "ledger"), hub.robot("bob")
    ada.share("first")
    shutil.copy(tmp_path / "ledger", tmp_path / "copy")
    for path in (tmp_path / "copy", None):
        ada.share("orphan"), bob.sync(), ada.ledger.close()
        ada.ledger = Ledger(path)
        ada.share("first"), bob.sync()
        assert bob.texts == ["first"]


@pytest.mark.parametrize("seed", range(2))
def test_all_robots_converge(hub_db, tmp_path, seed):
    rng, unlimited = random.Random(seed), Limits(burst=10**6, tombstone_changes=10)
    with closing(RunningHub(hub_db, limits=unlimited)) as hub:
        wanted = {hub.robot(name, path=tmp_path / name): {} for name in "abc"}
        backup = hub.backup()
        for step in range(120):
            name, robot = rng.choice(list(zip("abc", wanted, strict=True)))
            robot.client.loses = lambda _: rng.random() < 0.2
            roll, key = rng.random(), str(rng.randrange(5))
            if roll < 0.3:
                wanted[robot][key] = fact(f"{name} {key} {step}")
            elif roll < 0.45:
                wanted[robot].pop(key, None)
            elif roll < 0.52:
                robot.ledger.close()
                if roll < 0.47:
                    (tmp_path / name).unlink()
                robot.ledger = Ledger(tmp_path / name)
            elif roll < 0.55:
                backup = hub.backup()
            elif roll < 0.58:
                hub.restore(backup)
            elif step % 20 == 0:
                hub.restart(limits=unlimited)
            robot.ledger.reconcile(wanted[robot])
            if roll > 0.58:
                with suppress(HubError):
                    robot.sync()
        hub.limit()
        for robot in [*wanted, *wanted]:
            robot.client.loses = lambda _: False
            robot.ledger.reconcile(wanted[robot])
            robot.sync()
        for robot in wanted:
            others = (
                each for other in wanted if other is not robot for each in wanted[other].values()
            )
            assert robot.texts == sorted(each.text for each in others)
        assert sum(bool(row.knowledge) for row in hub.rows()) == sum(map(len, wanted.values()))


def test_format_1_goes_on_where_it_was(tmp_path):
    """Ada had shared 'shared' and queued 'queued'; Bob had shared 'from bob'."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    with closing(RunningHub(folder / "hub.sqlite")) as hub:
        ada = Robot(hub.url, "ada-" * 8, folder / "ledger.sqlite")
        wanted = {text: fact(text, time=1, expires=2**32) for text in ("shared", "queued")}
        assert [key for key, _ in ada.ledger.planned(wanted)] == ["queued"]
        assert ada.sync() == (1, 0, 1) and ada.texts == ["from bob"] and not ada.resets
        ada.ledger.reconcile(facts())
        assert ada.sync().withdrawn == 2


def test_backoff_grows_to_its_cap_and_honours_the_hub():
    backoff = Backoff(1, 8, seed=0)
    assert all(most / 2 <= backoff.delay() <= most for most in (1, 2, 4, *[8] * 2000))
    backoff.reset()
    assert backoff.delay() <= 1 and backoff.delay(60) >= 60
