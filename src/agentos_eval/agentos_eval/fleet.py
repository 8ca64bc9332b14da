"""A fleet syncs through a hub process that is killed again and again. Is anything lost?"""

import random
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path

import sqlalchemy as sa

from agentos_cloud_sync.client import HubClient, HubError
from agentos_cloud_sync.exchange import Backoff, exchange
from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.schema import items, sites
from agentos_cloud_sync.hub.tokens import add_robot, revoke_robot
from agentos_cloud_sync.ledger import Ledger
from agentos_core.errors import UnavailableError
from agentos_core.fleet import Download, Knowledge
from agentos_eval.report import Findings, Table

ROBOTS = 100
SITES = 10
AT_ONCE = 8
PATIENCE_S = 120.0
_THINGS = ("crate", "pallet", "cart", "ladder", "barrier", "spill")


class _Hub:
    def __init__(self, db: str) -> None:
        self._db, self.url = db, "http://127.0.0.1:0"
        self.start()

    def start(self) -> None:
        port = self.url.rpartition(":")[2]
        command = [sys.executable, "-m", "agentos_cloud_sync.hub", self._db, port]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        with self._process.stdout as output:
            self.url = output.readline().strip()
        if not self.url:
            raise UnavailableError("the hub did not start")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class _Robot:
    def __init__(self, number: int, site: str, token: str, url: str, folder: Path) -> None:
        self.number, self.site = number, site
        self.ledger, self.client = Ledger(folder / f"{number}.sqlite"), HubClient(url, token)
        self.texts: set[str] = set()
        self.received = Counter[str]()
        self.failures = 0

    def learn(self, count: int, seed: int) -> None:
        rng, now = random.Random(f"{seed} {self.number}"), int(time.time())
        wanted = {
            str(n): Knowledge(
                topic="roadblock",
                text=f"Report {self.number}-{n}: a {rng.choice(_THINGS)} blocks the aisle.",
                place=f"aisle {rng.randrange(200)}",
                time=now,
                expires=now + 86_400,
                simulated=True,
            )
            for n in range(count)
        }
        self.texts = {knowledge.text for knowledge in wanted.values()}
        self.ledger.reconcile(wanted)

    def sync(self, ended: threading.Event) -> None:
        backoff, deadline = Backoff(0.05, 0.5, self.number), time.monotonic() + PATIENCE_S
        while not ended.is_set():
            try:
                exchange(self.ledger, self.client, self._receive, self.received.clear)
                return
            except HubError as error:
                self.failures += 1
                if time.monotonic() > deadline:
                    raise
                ended.wait(backoff.delay(error.retry_after))

    def close(self) -> None:
        self.client.close()
        self.ledger.close()

    def _receive(self, page: Sequence[Download]) -> None:
        # Not idempotent, so that whatever comes twice shows. Interned: a site holds each ten times.
        self.received.update(sys.intern(item.knowledge.text) for item in page if item.knowledge)


def bench_fleet(
    *, seed: int, quick: bool, progress: Callable[[str], None], db: str = ""
) -> Findings:
    """With a `db`, it adds sites of its own there, and withdraws their records afterwards."""
    each, kills = (50, 2) if quick else (1000, 5)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="agentos-fleet-")))
        location = db or str(folder / "hub.sqlite")
        database, hub = stack.enter_context(Database(location)), _Hub(location)
        stack.callback(hub.kill)
        run, robots = secrets.token_hex(4), []
        for number in range(ROBOTS):
            name, site = f"robot-{number}", f"bench-{run}-{number % SITES}"
            robot = _Robot(number, site, add_robot(database, name, site), hub.url, folder)
            robots.append(stack.enter_context(closing(robot)))
            if db:
                stack.callback(revoke_robot, database, name, site, withdraw=True)
        pool, ended = stack.enter_context(ThreadPoolExecutor(AT_ONCE)), threading.Event()
        stack.callback(ended.set)

        def learn_and_sync(robot: _Robot) -> None:
            robot.learn(each, seed)
            robot.sync(ended)

        progress(f"{ROBOTS} robots at {SITES} sites share {each} records each")
        started = time.perf_counter()
        syncs = [pool.submit(learn_and_sync, robot) for robot in robots]
        moments = sorted(random.Random(seed).sample(range(ROBOTS - 3 * AT_ONCE), kills))
        for moment in moments:
            wait([syncs[moment]])
            hub.kill()
            progress(f"killed the hub after {sum(sync.done() for sync in syncs)} robots")
            hub.start()
        for sync in syncs:
            sync.result()
        uploaded, early = time.perf_counter(), _downloads(robots)
        progress("every robot fetches the rest of its site's records")
        list(pool.map(lambda robot: robot.sync(ended), robots))
        finished = time.perf_counter()
        lost, doubled = _faults(database, robots)
    metrics = {
        "records": ROBOTS * each,
        "lost": lost,
        "doubled": doubled,
        "hub_kills": kills,
        "records_per_s": ROBOTS * each / (finished - started),
        "downloads_per_s": (_downloads(robots) - early) / (finished - uploaded),
    }
    rows = [
        ("upload, with kills", str(ROBOTS * each), str(early), f"{uploaded - started:.1f}"),
        ("catch up", "0", str(_downloads(robots) - early), f"{finished - uploaded:.1f}"),
    ]
    failures = sum(robot.failures for robot in robots)
    title = f"{SITES} sites of {ROBOTS // SITES} robots, {AT_ONCE} at once; {failures} failed syncs"
    return Findings(metrics, [Table(title, ("phase", "uploads", "downloads", "seconds"), rows)])


def _downloads(robots: Sequence[_Robot]) -> int:
    return sum(robot.received.total() for robot in robots)


def _faults(database: Database, robots: Sequence[_Robot]) -> tuple[int, int]:
    """What the hub or a robot lacks, and what either has twice or should not have."""
    lost = doubled = 0
    for site in {robot.site for robot in robots}:
        members = [robot for robot in robots if robot.site == site]
        shared = Counter(text for robot in members for text in robot.texts)
        with database.transaction() as connection:
            stored = connection.scalars(sa.select(items.c.knowledge).where(items.c.site == site))
            on_hub = Counter(Knowledge.model_validate_json(each).text for each in stored if each)
            head = connection.execute(sa.select(sites.c.head).where(sites.c.name == site))
            # A record that was applied twice has used two numbers.
            doubled += max(0, head.scalar_one() - on_hub.total())
        copies = [(robot.received, shared - Counter(robot.texts)) for robot in members]
        for found, expected in [(on_hub, shared), *copies]:
            lost += (expected - found).total()
            doubled += (found - expected).total()
    return lost, doubled
