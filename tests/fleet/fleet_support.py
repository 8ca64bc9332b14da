"""A real hub on loopback, a real PostgreSQL for it, and robots that keep what they download."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from agentos_cloud_sync.client import HubClient, HubError
from agentos_cloud_sync.exchange import exchange
from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.schema import items, metadata
from agentos_cloud_sync.hub.server import Server
from agentos_cloud_sync.hub.tokens import add_robot
from agentos_cloud_sync.ledger import Ledger
from agentos_core.fleet import Knowledge

NOW = int(time.time())
FORMAT_1 = Path(__file__).with_name("fleet_format_1")


def fact(text, **fields):
    usual = {"topic": "roadblock", "time": NOW, "expires": NOW + 86_400, "simulated": True}
    return Knowledge(text=text, **usual | fields)


def facts(*texts):
    return {f"key of {text}": fact(text) for text in texts}


class RunningHub:
    """Served by a thread at `url`. `options` are those of Server."""

    def __init__(self, db, **options):
        self.db, self.database, self.url, self._robots = str(db), Database(str(db)), ":0", []
        self._start(options)

    def token(self, robot, site="works"):
        return add_robot(self.database, robot, site)

    def robot(self, name, site="works", path=None, ca_file=""):
        self._robots.append(Robot(self.url, self.token(name, site), path, ca_file))
        return self._robots[-1]

    def rows(self):
        with self.database.transaction() as connection:
            return connection.execute(items.select().order_by(items.c.sequence)).all()

    def backup(self):
        with self.database.transaction() as connection:
            return {
                table: connection.execute(table.select()).mappings().all()
                for table in metadata.sorted_tables
            }

    def restore(self, backup):
        with self.database.transaction() as connection:
            for table, rows in backup.items():
                connection.execute(table.delete())
                if rows:
                    connection.execute(table.insert(), [dict(row) for row in rows])

    def limit(self, **limits):
        """Any but the rate, which takes a restart."""
        self.server.service.limits = Limits(**limits)

    def stop(self):
        self.server.stop()
        self._thread.join()

    def restart(self, **options):
        self.stop()
        self._start(options)

    def close(self):
        for robot in self._robots:
            robot.client.close()
            robot.ledger.close()
        self.stop()
        self.database.close()

    def _start(self, options):
        self.server = Server(self.db, port=int(self.url.rpartition(":")[2]), **options)
        self.url, self._thread = self.server.url, threading.Thread(target=self.server.run)
        self._thread.start()


class LossyClient(HubClient):
    """`loses(path)` says whether the reply to a request that the hub has served is lost."""

    loses = staticmethod(lambda path: False)

    def _post(self, path, message, reply):
        answer = super()._post(path, message, reply)
        if self.loses(path):
            raise HubError("the reply was lost")
        return answer


class Robot:
    def __init__(self, url, token, path=None, ca_file=""):
        self.token, self.ledger, self.client = token, Ledger(path), LossyClient(url, token, ca_file)
        self.known, self.resets = {}, 0

    @property
    def texts(self):
        return sorted(item.knowledge.text for item in self.known.values() if item.knowledge)

    def share(self, *texts):
        self.ledger.reconcile(facts(*texts))
        return self.sync()

    def sync(self):
        return exchange(self.ledger, self.client, self.receive, self.reset)

    def receive(self, page):
        for item in page:
            held = self.known.get((item.origin, item.id))
            if not held or item.version > held.version:
                self.known[item.origin, item.id] = item

    def reset(self):
        self.known, self.resets = {}, self.resets + 1


@contextmanager
def running_postgres():
    """Yields its URL."""
    folders = [*Path("/usr/lib/postgresql").glob("*/bin"), Path(sys.prefix, "postgres", "bin")]
    initdb = shutil.which("initdb", path=os.pathsep.join([*os.get_exec_path(), *map(str, folders)]))
    if not initdb:
        pytest.skip("PostgreSQL's initdb is missing; see `make postgres`")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, password = probe.getsockname()[1], secrets.token_hex(8)
    url = f"postgresql://hub:{password}@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(password)
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            options["user"] = "nobody"
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "nobody")
        arguments = "-D data -U hub -A scram-sha-256 --pwfile password -E UTF8 --no-locale -N"
        subprocess.run([initdb, *arguments.split()], check=True, **options)
        postgres = Path(initdb).resolve().with_name("postgres")
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen(command, **options) as server:
            try:
                while not _answers(url):
                    assert server.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.05)
                yield url
            finally:
                server.send_signal(signal.SIGINT)


def _answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True
