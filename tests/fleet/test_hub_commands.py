"""`agentos hub`, as an operator uses it."""

import json
import signal
import subprocess
import sys

from fleet_support import Robot
from typer.testing import CliRunner

from agentos_cli.hub import hub as commands
from agentos_core.errors import InputError


def run(*arguments):
    result = CliRunner().invoke(commands, [*map(str, arguments), "--json"])
    return result.exception or json.loads(result.stdout)


def test_a_hub_is_served_and_managed(hub_db, tmp_path, monkeypatch):
    file = tmp_path / "ada.token"
    assert "token" not in run("--db", hub_db, "add", "ada", "--site", "works", "--out", file)
    assert file.stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("AGENTOS_HUB_DB", hub_db)
    assert isinstance(run("add", "bob", "--site", "works", "--out", file), InputError)
    assert isinstance(run("add", "b b", "--site", "works"), InputError)
    assert "did you mean 'ada'" in str(run("revoke", "adda", "--site", "works"))
    code = "from agentos_cli.hub import hub; hub()"
    command = [sys.executable, "-c", code, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            assert Robot(url, file.read_text()).share("crate").uploaded == 1
        finally:
            server.send_signal(signal.SIGINT)
        assert server.communicate() == (b"", b"") and server.returncode == 0
    assert run("list")["robots"] == [
        {"site": "works", "robot": "ada", "revoked": False, "items": 1}
    ]
    assert run("revoke", "ada", "--site", "works", "--withdraw")["withdrawn"] == 1


def test_the_default_database_is_under_home(home):
    assert run("add", "ada", "--site", "works")["token"]
    assert (home / "hub" / "hub.sqlite").exists()
