"""`agentos up`, the commands that talk to it, and what happens when something dies."""

import json
import signal
import subprocess
from contextlib import closing, suppress

import httpx2
import psutil
import pytest

import agentos
from agentos_cli.desk import Desk
from agentos_core.nodes import PACKAGES
from support import COMMAND, command, command_here, eventually, write_scene


@pytest.fixture
def start():
    """Starts a command; whatever is left of it afterwards is killed."""
    started = []

    def popen(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        started.append(subprocess.Popen([COMMAND, *map(str, arguments)], text=True, **pipes))
        return started[-1]

    yield popen
    for process in started:
        if process.poll() is None:
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
            process.kill()
        process.communicate()


def read_until(stream, text):
    assert any(text in line for line in stream), f"it never said {text!r}"


def nodes_of(process):
    children = psutil.Process(process.pid).children()
    return {
        node: next(child for child in children if f"{package}.node" in child.cmdline())
        for node, package in PACKAGES.items()
    }


def gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def walking(start, tmp_path, workers=1):
    """`agentos run --ros` in real time, caught during its first walk."""
    scene = write_scene(tmp_path)
    arguments = "--goal", "at(box, user)", "--scene", scene, "--workers", workers, "--json"
    run = start("run", *arguments, "--ros", "--speed", 1)
    read_until(run.stderr, "m to go")
    return run, nodes_of(run)


def test_a_day_with_a_running_robot(start, tmp_path):
    up = start("up", "--scene", write_scene(tmp_path), "--approval", "manual", "--speed", 0)
    read_until(up.stdout, "is up")
    nodes = nodes_of(up).values()
    addresses = {each.laddr.ip for node in nodes for each in node.net_connections()}
    assert addresses == {"127.0.0.1"}
    assert command("status").stdout.split() == ["SIM", "sim:", "idle"]
    assert command_here("approve").returncode == 2
    assert command_here("send", "--goal", "at(bax, user)").returncode == 2

    send = start("send", "bring me the box", "--json")
    read_until(send.stderr, "approval")
    status = json.loads(command_here("status", "--json").stdout)
    assert (status["state"], status["goal"]) == ("awaiting_approval", "at(box, user)")
    assert command_here("approve").returncode == 0
    assert json.loads(send.communicate()[0])["simulator"]["things"]["box"]["at"] == "user"

    send = start("send", "go to the lab", "--json")
    read_until(send.stderr, "approval")
    assert command("stop").returncode == 0
    assert json.loads(send.communicate()[0])["timing"]["robot_s"] == 0
    assert send.returncode == 130
    assert command_here("send", "go to the lab").returncode == 4
    assert "resumed" in command_here("resume").stdout
    assert "idle" in command_here("status").stdout
    with agentos.connect() as agent:
        assert agent.run("this is the den").outcome == "done"
        assert agent.scene().site.rooms["office"].aliases == ("den",)

    up.send_signal(signal.SIGINT)
    assert up.wait() == 0
    assert gone(nodes)
    assert "no robot is running" in command_here("status").stderr


def test_a_reply_and_a_change_of_mind_reach_a_running_robot(start, tmp_path):
    boxes = {"box": None, "red_box": {"kind": "item", "at": "shelf"}}
    scene = write_scene(tmp_path, boxes | {"blue_box": {"kind": "item", "at": "desk"}})
    up = start("up", "--scene", scene, "--approval", "manual", "--speed", 0)
    read_until(up.stdout, "is up")
    assert command_here("reply", "yes").returncode == 2
    assert command_here("send", "bring me the box").returncode == 5
    assert "red_box" in json.loads(command_here("status", "--json").stdout)["question"]

    first = start("reply", "the red one", "--json")
    read_until(first.stderr, "at(red_box, user), waits")
    assert command_here("send", "--goal", "at(robot, lab)").returncode == 4
    second = start("send", "no, the blue one", "--json")
    read_until(second.stderr, "at(blue_box, user), waits")
    assert command_here("approve").returncode == 0
    results = [json.loads(each.communicate()[0]) for each in (first, second)]
    assert results[0] == results[1]
    assert (results[0]["outcome"], results[0]["goal"]) == ("done", "at(blue_box, user)")

    chat = start("chat", stdin=subprocess.PIPE)
    chat.stdin.write("put it back\n")
    chat.stdin.flush()
    read_until(chat.stdout, "/approve lets it start")
    chat.send_signal(signal.SIGINT)
    assert "cancelled" in chat.communicate()[0]
    assert "idle" in command_here("status").stdout


def test_a_console_follows_and_decides_the_tasks_of_another_client(start, tmp_path):
    up = start("up", "--scene", write_scene(tmp_path), "--approval", "manual", "--speed", 0)
    read_until(up.stdout, "is up")
    address, token = start("console", "--port", 0).stdout.readline().strip().split("?token=")
    api = httpx2.Client(base_url=f"{address}{token}/api", trust_env=False, timeout=60)
    with api, agentos.connect() as agent, closing(Desk(agent)) as desk:
        for decision, outcome in (("reject", "cancelled"), ("approve", "done")):
            task = desk.submit(goal="at(box, user)")
            plan = eventually(lambda: api.get("state").json()["status"]["plan_id"])
            assert api.post(decision, json={"plan": plan}).status_code == 200
            assert task.result().outcome == outcome
        state = api.get("state").json()
        assert [line["outcome"] for line in state["lines"] if line["outcome"]] == [
            "cancelled",
            "done",
        ]
        assert all(line["verdict"]["rollout"] for line in state["lines"] if line["verdict"])
        assert {thing["name"]: thing["at"] for thing in state["scene"]["things"]}["box"] == "user"
        assert "with you" in api.post("memory", json={"text": "where is the box?"}).json()["answer"]
        api.post("stop")
        assert agent.status().state == "stopped"
        up.send_signal(signal.SIGINT)
        up.wait()
        eventually(lambda: api.get("state").json().get("status", {}).get("state") == "degraded")
        assert api.post("stop").status_code == 503


def test_several_robots_need_a_name_but_a_bare_stop_stops_all(start, tmp_path):
    scene = write_scene(tmp_path)
    for up in [
        start("up", "--scene", scene, "--name", name, "--workers", 1) for name in ("ada", "bob")
    ]:
        read_until(up.stdout, "is up")
    assert "--robot: ada, bob" in command_here("status").stderr
    assert command_here("stop").stdout.count("stopped") == 2
    assert "stopped" in command_here("status", "--robot", "bob").stdout


def test_ctrl_c_halts_the_robot_and_ends_every_node(start, tmp_path):
    run, nodes = walking(start, tmp_path)
    run.send_signal(signal.SIGINT)
    result = json.loads(run.communicate()[0])
    assert (result["outcome"], run.returncode) == ("cancelled", 130)
    assert [step["ok"] for step in result["steps"]] == [False]
    assert gone(nodes.values())


@pytest.mark.parametrize("node", PACKAGES)
def test_killing_a_node_stops_the_robot_and_says_why(start, tmp_path, home, node):
    with_a_worker = node in ("simgate_node", "planner_node")
    run, nodes = walking(start, tmp_path, workers=2 if with_a_worker else 1)
    workers = nodes["simgate_node"].children()
    nodes[node].kill()
    output, errors = run.communicate()
    result = json.loads(output)
    assert (result["outcome"], run.returncode) == ("failed", 6)
    assert node in result["message"]
    assert not any(step["ok"] for step in result["steps"])
    assert "Traceback" not in errors
    assert gone(nodes.values())
    assert eventually(lambda: gone(workers))
    (run_dir,) = (home / "runs").iterdir()
    assert agentos.verify_audit(run_dir).state == (
        "interrupted" if node == "planner_node" else "intact"
    )


def test_a_frozen_planner_stops_the_robot(start, tmp_path):
    run, nodes = walking(start, tmp_path)
    nodes["planner_node"].suspend()
    assert "planner_node stopped answering" in json.loads(run.communicate()[0])["message"]
    assert gone(nodes.values())


def test_nodes_do_not_outlive_a_killed_command(start, tmp_path):
    run, nodes = walking(start, tmp_path)
    run.kill()
    assert eventually(lambda: gone(nodes.values()))
