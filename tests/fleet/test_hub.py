"""The hub's API and limits, on SQLite and on PostgreSQL."""

import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx2
import pytest
from fleet_support import NOW, RunningHub, fact

from agentos_cloud_sync.client import HubError
from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import DAY_S, Limits
from agentos_cloud_sync.hub.schema import formats, items
from agentos_cloud_sync.hub.server import check_exposure
from agentos_cloud_sync.hub.tokens import revoke_robot
from agentos_cloud_sync.protocol import MAX_BATCH, MAX_PAGE, MAX_REQUEST_BYTES
from agentos_core.errors import InputError, UnavailableError
from agentos_core.fleet import Upload


def post(hub, token, path, **body):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx2.post(f"{hub.url}/v1/{path}", headers=headers, trust_env=False, **body)


def test_knowledge_reaches_the_site_and_no_other(hub):
    ada, bob, far = hub.robot("ada"), hub.robot("bob"), hub.robot("ada", "depot")
    odd = 'a "crate"\0 blocks 走廊'
    assert ada.share(odd) == (1, 0, 0)
    assert bob.sync() == (0, 0, 1)
    assert [(item.origin, item.knowledge) for item in bob.known.values()] == [("ada", fact(odd))]
    assert far.sync() == bob.sync() == (0, 0, 0)
    assert ada.token not in str(hub.backup())


def test_a_withdrawal_erases_and_only_the_owner_can_make_it(hub):
    ada, bob, eve = (hub.robot(name) for name in ("ada", "bob", "eve"))
    ada.share("MARKER")
    bob.sync(), eve.sync()
    eve.client.upload(eve.ledger.position(), [Upload(id=hub.rows()[0].id, version=99)])
    assert bob.sync() == (0, 0, 0)
    assert ada.share() == (0, 1, 0)
    assert bob.sync() == (0, 0, 1) and not bob.texts
    assert [row.knowledge for row in hub.rows()] == [None]
    assert hub.robot("late").sync() == (0, 0, 0)
    if "://" not in hub.db:
        assert b"MARKER" not in Path(hub.db).read_bytes()
        assert Path(hub.db).stat().st_mode & 0o777 == 0o600


def test_a_repeated_or_late_batch_changes_nothing(hub):
    ada = hub.robot("ada")
    ada.sync()
    ada.ledger.reconcile({"door": fact("shut")})
    late = ada.ledger.take()
    ada.share()
    with pytest.raises(HubError, match="409"):
        ada.client.upload(*late)
    assert not hub.rows()
    for _ in range(2):
        ada.client.upload(ada.ledger.position(), late[1] * 2)
    assert [row.sequence for row in hub.rows()] == [1]


def test_revoking_takes_effect_at_once(hub):
    ada, bob = hub.robot("ada"), hub.robot("bob")
    ada.share("one", "two")
    with pytest.raises(InputError, match="has a token"):
        hub.token("ada")
    assert revoke_robot(hub.database, "ada", "works") == 0
    with pytest.raises(UnavailableError, match="revoked") as raised:
        ada.sync()
    assert ada.token not in f"{raised.value} {ada.ledger.log()}"
    assert bob.sync().downloaded == 2
    assert revoke_robot(hub.database, "ada", "works", withdraw=True) == 2
    assert bob.sync().downloaded == 2 and not bob.texts
    again = hub.robot("ada")
    again.ledger = ada.ledger
    assert again.sync().uploaded == 2


def test_lifetimes_are_capped_and_what_expired_is_gone(hub):
    ada, bob = hub.robot("ada"), hub.robot("bob")
    ada.ledger.reconcile({"a": fact("long", expires=2**32), "b": fact("over", expires=NOW - 1)})
    ada.sync(), bob.sync()
    (item,) = bob.known.values()
    assert NOW + 100 * DAY_S <= item.knowledge.expires <= time.time() + 100 * DAY_S
    with hub.database.transaction() as connection:
        connection.execute(items.update().values(expires=NOW - 1))
    assert hub.robot("late").sync().downloaded == 0
    hub.server.service.sweep()
    assert [row.knowledge for row in hub.rows()] == [None]


def test_a_refused_item_blocks_nothing(hub, monkeypatch):
    hub.limit(items=2)
    ada = hub.robot("ada")
    assert ada.share("one", "two", "three").uploaded == 2
    assert ada.ledger.state().items() >= {"waiting": 1, "refused": 1, "shared": 2}.items()
    assert ada.ledger.log(1)[0]["event"] == "refused"
    assert ada.share("two", "three") == (0, 1, 0)
    monkeypatch.setattr(time, "time", lambda: NOW + 7200)
    assert ada.sync().uploaded == 1


def test_an_unreadable_item_fails_alone_and_withdraws_what_it_replaces(hub):
    ada = hub.robot("ada")
    ada.share("old")
    old, good = hub.rows()[0].id, fact("good").model_dump()
    sent = [
        {"id": old, "version": 5, "knowledge": good | {"owner": "MARKER"}},
        "MARKER",
        {"id": "0" * 32, "version": 6, "knowledge": good},
    ]
    position = ada.ledger.position().model_dump()
    reply = post(hub, ada.token, "upload", json={"position": position, "items": sent})
    assert reply.json() == {"refused": {"0": "invalid", "1": "invalid"}}
    assert [bool(row.knowledge) for row in hub.rows()] == [False, True]


def test_bad_requests_are_refused_without_an_echo(hub):
    token, huge = hub.token("ada"), b"MARKER" * (MAX_REQUEST_BYTES // 5)
    too_many = {"position": {}, "items": ["MARKER"] * (MAX_BATCH + 1)}
    replies = [
        (401, post(hub, "MARKER", "upload", content=huge)),
        (413, post(hub, token, "upload", content=iter([huge]))),
        (422, post(hub, token, "upload", content=b"[" * 100_000)),
        (422, post(hub, token, "upload", json=too_many)),
        (422, post(hub, token, "join", json={"member": "MARKER"})),
        (422, post(hub, token, "download", json={"position": {}, "limit": MAX_PAGE + 1})),
        (409, post(hub, token, "download", json={"position": {}})),
        *(
            (404, httpx2.get(hub.url + page, trust_env=False))
            for page in ("/docs", "/openapi.json")
        ),
    ]
    assert [reply.status_code for _, reply in replies] == [status for status, _ in replies]
    assert not any("MARKER" in reply.text for _, reply in replies)


def test_the_rate_is_limited_for_each_robot(hub_db):
    with closing(RunningHub(hub_db, limits=Limits(requests_per_s=0.001, burst=2))) as hub:
        ada = hub.robot("ada")
        ada.sync()
        with pytest.raises(HubError, match="rate") as raised:
            ada.sync()
        assert raised.value.retry_after > 0
        hub.robot("bob").sync()


def test_a_reader_skips_nothing_while_others_commit(hub):
    reader, writers = hub.robot("reader"), [hub.robot(f"w{number}") for number in range(6)]
    texts = [[f"{number} {n}" for n in range(40)] for number in range(6)]

    def write(robot, own):
        for count in range(8, 41, 8):
            robot.share(*own[:count])

    with ThreadPoolExecutor(6) as pool:
        writes = [pool.submit(write, *pair) for pair in zip(writers, texts, strict=True)]
        for _ in range(30):
            reader.sync()
        for each in writes:
            each.result()
    reader.sync()
    assert reader.texts == sorted(text for own in texts for text in own)
    assert [row.sequence for row in hub.rows()] == list(range(1, 241))


def test_tls_is_verified(hub_db, tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is missing")
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=hub"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    with closing(RunningHub(hub_db, cert=cert, key=key)) as hub:
        assert hub.robot("ada", ca_file=cert).share("crate").uploaded == 1
        with pytest.raises(HubError, match="CERTIFICATE_VERIFY_FAILED"):
            hub.robot("bob").sync()


def test_a_later_format_is_refused(hub_db):
    with Database(hub_db) as database, database.transaction() as connection:
        connection.execute(formats.update().values(version=2))
    with pytest.raises(InputError, match="upgrade AgentOS"):
        Database(hub_db)


def test_a_database_error_shows_no_password(postgres):
    with pytest.raises(UnavailableError, match="authentication failed") as raised:
        Database(postgres.replace("hub:", "hub:MARKER"))
    assert "MARKER" not in str(raised.value)


def test_another_host_needs_tls():
    for host in ("0.0.0.0", "", "hub.invalid"):
        with pytest.raises(InputError, match="--cert"):
            check_exposure(host, "", "", False)
        check_exposure(host, "cert.pem", "key.pem", False)
        check_exposure(host, "", "", True)
    with pytest.raises(InputError, match="both"):
        check_exposure("127.0.0.1", "cert.pem", "", False)
