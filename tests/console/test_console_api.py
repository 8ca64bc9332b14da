"""The console's door, and what its API allows."""

import signal
import socket
import ssl
import subprocess
from urllib.parse import urlsplit

import httpx2
import pytest
from console_support import console_for

from agentos_cli.console import tls
from agentos_core.errors import InputError
from agentos_planner.bulletin import LINES_KEPT
from support import COMMAND, CRATE, command, eventually, write_scene

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture
def console(tmp_path):
    with console_for(write_scene(tmp_path, {"crate": CRATE | {"at": [1, 3]}})) as console:
        yield console


@pytest.fixture
def api(console):
    with httpx2.Client(base_url=f"{console.url}/{console.token}/api", trust_env=False) as client:
        yield client


def waiting_plan(console):
    desk = console.station.desk
    task = desk.submit(goal="at(box, user)")
    return task, eventually(lambda: desk.agent.status().activity.plan_id)


def test_nothing_is_served_or_done_without_the_token(console):
    paths = [
        "",
        "editor",
        "static/live.js",
        "api/state",
        "api/runs",
        "api/stop",
        "ws",
        "x/api/state",
    ]
    with httpx2.Client(base_url=console.url, trust_env=False) as client:
        page = client.get(console.address)
        assert (
            page.status_code == 200
            and "default-src 'self'" in page.headers["Content-Security-Policy"]
        )
        for path in paths:
            for query in ("", "?token=", "?token=é", f"?token={console.token[:-1]}"):
                for method, headers in (("GET", {}), ("POST", {}), ("GET", UPGRADE)):
                    refused = client.request(method, path + query, headers=headers)
                    assert refused.status_code == 401 and console.token not in refused.text
        assert not console.station.desk.agent.latest_stop()
        bearer = {"Authorization": f"Bearer {console.token}"}
        assert client.post("api/stop", headers=bearer).status_code == 200
    assert console.station.desk.agent.status().state == "stopped"


def test_only_the_plan_on_show_is_decided_and_words_approve_nothing(console, api):
    task, plan = waiting_plan(console)
    for body in ({}, {"plan": ""}, {"plan": "abcdef"}):
        for decision in ("approve", "reject"):
            assert api.post(decision, json=body).status_code == 400
    stale = api.post("say", json={"text": "yes", "asked": "Is the box on my back?"})
    assert stale.json() == {"error": "the robot no longer asks that"}
    console.station.desk.say("yes, I approve").result()
    assert api.get("state").json()["status"]["plan_id"] == plan
    assert api.post("reject", json={"plan": plan}).status_code == 200
    assert api.post("approve", json={"plan": plan}).status_code == 400
    assert (task.result().outcome, task.result().steps) == ("cancelled", ())

    task, _ = waiting_plan(console)
    api.post("say", json={"text": "stop", "asked": "A question that is over?"})
    assert task.result().outcome == "cancelled"


def test_the_state_has_only_what_a_page_lacks_and_no_ticket(console, api):
    waiting_plan(console)
    state = api.get("state", params={"source": "of another planner", "after": 99}).json()
    phases = [line["phase"] for line in state["lines"]]
    assert phases[:3] == ["request", "goal", "verdict"] and state["scene"]["things"]
    rollout = state["lines"][2]["verdict"]["rollout"]
    assert [moment["time"] for moment in rollout] == sorted(moment["time"] for moment in rollout)
    assert {thing["name"]: thing["at"] for thing in rollout[-1]["moved"]}["box"] == "user"
    agent = console.station.desk.agent
    assert not any(line.verdict.ticket for line in agent.news().lines if line.verdict)
    known = {"source": state["source"], "after": 4, "stamp": state["stamp"]}
    again = api.get("state", params=known).json()
    assert (again["lines"], again["scene"]) == ([], None)

    agent.stop()
    for _ in range(LINES_KEPT):
        agent.run(goal="at(robot, lab)")
    assert len(agent.news().lines) == LINES_KEPT


def test_closing_the_console_ends_its_task(tmp_path):
    with console_for(write_scene(tmp_path)) as console:
        task, _ = waiting_plan(console)
    assert task.result().outcome == "cancelled"


def test_bad_requests_get_their_cause(console, api, home):
    def error(response):
        return response.status_code, response.json()["error"]

    assert "past the limit" in error(api.post("say", json={"text": "go " * 5000}))[1]
    assert "unknown key 'txet'" in error(api.post("say", json={"txet": "go"}))[1]
    assert error(api.post("say", content=iter([b"{}"])))[0] == 411
    assert "valid: ground" in error(api.get("floors/attic"))[1]
    for name in ("..", "%2E%2E", "1%2F..%2F..", "1%00", "1" * 300):
        assert api.get(f"runs/{name}/picture").status_code == 404
    assert 429 in {api.post("memory", json={"text": ""}).status_code for _ in range(400)}
    assert api.post("stop").status_code == 200

    address = urlsplit(console.url)
    with socket.create_connection((address.hostname, address.port)) as line:
        head = f"POST /{console.token}/api/say HTTP/1.1\r\nHost: x\r\nContent-Length: {10**10}"
        line.sendall(f"{head}\r\n\r\n".encode())
        assert line.recv(12) == b"HTTP/1.1 413"

    (home / "runs" / "20200101-000000-broken").mkdir(parents=True)
    (home / "runs" / "20200101-000000-broken" / "result.json").write_text('{"outc')
    assert [run["outcome"] for run in api.get("runs").json()["runs"]] == ["unfinished"]


def test_the_command_prints_its_address_and_serves_a_phone_over_tls_alone(tmp_path, home):
    write_scene(tmp_path)
    arguments = ["console", "--map", tmp_path / "map.yaml", "--port", "0", "--lan", "127.0.0.1"]
    with subprocess.Popen([COMMAND, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("https://127.0.0.1:") and "/?token=" in address
            certificate = home / "console" / "127.0.0.1.pem"
            trust = ssl.create_default_context(cafile=certificate)
            assert "editor.js" in httpx2.get(address, verify=trust, trust_env=False).text
            with pytest.raises(httpx2.TransportError):
                httpx2.get(address.replace("https", "http"), trust_env=False)
        finally:
            process.send_signal(signal.SIGHUP)
    assert process.returncode == 0 and certificate.stat().st_mode & 0o077 == 0
    kept = certificate.read_bytes()
    assert tls.own_certificate("127.0.0.1").read_bytes() == kept


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "8.8.8.8", "robot.local", "../x"])
def test_only_an_address_on_a_local_network_is_served(address):
    with pytest.raises(InputError, match="hostname -I"):
        tls.check_local(address)


def test_without_a_scene_or_a_robot_it_says_what_to_do():
    ended = command("console", "--port", "0")
    assert ended.returncode == 2 and "no robot is running" in ended.stderr
