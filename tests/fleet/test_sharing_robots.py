import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

import agentos
from agentos.graph import Graph
from agentos_cloud_sync import selection, syncing
from agentos_cloud_sync.client import HubClient
from agentos_cloud_sync.sync import Sync, hub_client
from agentos_core.errors import InputError
from agentos_core.settings import Settings
from support import (
    COMMAND,
    CRATE,
    DOOR,
    KEY,
    assert_done,
    command_here,
    eventually,
    tools,
    write_scene,
)

# Of two doorways, at y = 3.15 and y = 0.6, the first is the shorter way. Neither is in sight.
WALLS = [(3.95, 1.15, 4.05, 2.6), (3.95, 3.7, 4.05, 4), (1.9, 1.3, 2.0, 2.9)]
LAYOUT = {"walls": WALLS, "robot": {"at": [1.2, 2.3]}}
THINGS = {"desk": None, "user": {"kind": "person", "at": [0.4, 0.4]}}
BLOCKED = {"things": {"pallet": CRATE | {"at": [4, 3.15], "size": [0.5, 0.9, 0.5], "mass": 400}}}
GOAL = "at(robot, shelf)"


class Fleet:
    def __init__(self, hub, folder):
        self.hub, self.folder = hub, folder
        self.scene = self.write()

    def write(self, things=None, truth=BLOCKED, **fields):
        return write_scene(self.folder, THINGS | (things or {}), **LAYOUT, truth=truth, **fields)

    def options(self, name):
        token = self.folder / f"{name}.token"
        if not token.exists():
            token.write_text(self.hub.token(name) + "\r\n", "utf-8-sig")
        return {"name": name, "remember": True, "hub": self.hub.url, "hub_token": str(token)}

    def robot(self, name, **more):
        return agentos.simulate(self.scene, **self.options(name), **more)

    def run(self, name, goal=GOAL, **more):
        with self.robot(name, **more) as agent:
            return agent.run(goal=goal).as_json()

    def memory(self, name):
        return agentos.open_memory(self.scene, robot=name)

    def add(self, name, *records):
        with self.memory(name) as memory:
            lines = ({"text": each} if isinstance(each, str) else each for each in records)
            memory.add(
                {"id": f"{number}-{time.time()}"} | line for number, line in enumerate(lines)
            )

    def sync(self, name, simulated=True):
        settings = Settings(scene=str(self.scene), **self.options(name))
        with (
            closing(Sync(settings, simulated=simulated)) as sync,
            closing(hub_client(settings)) as to,
        ):
            return sync.now(to)

    def shared(self):
        return sorted(json.loads(row.knowledge)["text"] for row in self.hub.rows() if row.knowledge)


@pytest.fixture
def fleet(sqlite_hub, tmp_path, monkeypatch):
    monkeypatch.setattr(syncing, "PATIENCE_S", 120)  # a busy machine must not fail a test
    return Fleet(sqlite_hub, tmp_path)


def met_the_pallet(result):
    return not all(ok for _, ok in tools(result))


@pytest.mark.parametrize("ros", [False, True])
def test_the_second_robot_plans_around_what_only_the_first_has_seen(fleet, ros):
    first = fleet.run("first")
    assert_done(first)
    assert met_the_pallet(first)
    assert [text.split(" in ")[0] for text in fleet.shared()] == ["pallet blocks the way"]

    second = fleet.run("second", ros=ros, workers=1)
    assert_done(second)
    assert (met_the_pallet(second), second["failures"]) == (False, [])
    crossing = [y for _, x, y, _ in second["simulator"]["path"] if 3.7 < x < 4.3]
    assert max(crossing) < 1.2
    assert len(list(Path(second["run_dir"]).glob("plan-*.json"))) == 1
    with fleet.memory("second") as memory:
        (heard,) = [e for e in memory.search("pallet").evidence if e.kind == "shared"]
    assert heard.source == "fleet: first"


def test_its_own_sight_outranks_the_fleet_and_clears_the_way_for_the_rest(fleet):
    fleet.run("first")
    fleet.write(truth={})  # the pallet has been taken away
    with fleet.robot("second") as second:
        assert_done(second.run(goal=GOAL).as_json())
        back = second.run(goal="at(robot, user)").as_json()
    assert any("no longer blocks" in text for text in fleet.shared())
    assert_done(back)
    crossing = [y for _, x, y, _ in fleet.run("third")["simulator"]["path"] if 3.7 < x < 4.3]
    assert min(crossing) > 2.6


def test_a_lock_is_shared_once_it_has_been_felt(fleet):
    walls = [(3.95, 0, 4.05, 1.4), (3.95, 2.6, 4.05, 4)]
    things = {"lab_door": DOOR | {"key": "key"}, "key": KEY | {"at": [1, 3]}}
    truth = {"things": {"lab_door": {"state": "locked"}}}
    write_scene(
        fleet.folder,
        things | {"key": {"kind": "item"}},
        walls,
        truth=truth | {"things": truth["things"] | {"key": {"at": [7, 1]}}},
    )
    assert fleet.run("first", "at(robot, lab)")["outcome"] == "failed"
    assert fleet.shared() == ["lab_door is locked", "opening lab_door failed"]
    write_scene(fleet.folder, things, walls, truth=truth)
    second = fleet.run("second", "at(robot, lab)")
    assert_done(second)
    assert not met_the_pallet(second)


@pytest.mark.parametrize("how", ["owned", "forgotten", "marked", "expired"])
def test_what_is_no_longer_public_leaves_the_hub_and_the_other_robots(fleet, how, monkeypatch):
    fleet.run("first")
    assert fleet.sync("second").downloaded == 1
    if how == "owned":
        fleet.add("first", "The pallet belongs to Mrs Okafor.")
    elif how == "forgotten":
        assert (
            command_here(
                "memory", "forget", "--period", "today", "--scene", fleet.scene, "--robot", "first"
            ).returncode
            == 0
        )
    elif how == "marked":
        rooms = {"lab": {"polygon": [[4, 0], [8, 0], [8, 4], [4, 4]], "share": False}}
        fleet.write(rooms=rooms)
    else:
        monkeypatch.setitem(selection.LIFETIMES_S, "roadblock", 0)
    assert fleet.sync("first").withdrawn == 1
    assert fleet.shared() == []
    fleet.sync("second")
    with fleet.memory("second") as memory:
        assert memory.search("pallet").evidence == ()
    assert met_the_pallet(fleet.run("second"))


MARKERS = ["zq7x4k9", "okonkwo", "hunter2tulip", "07700900461", "marguerite", "snug", "insulin"]
PUBLIC = ["The floor by the loading dock is cracked.", "The lift is out of order."]
PRIVATE = [
    {"text": "The corridor is blocked, zq7x4k9.", "speaker": "user"},
    "pothole at gate 3, reported by okonkwo",
    "The gate is broken and its password is hunter2tulip",
    "Shutter jammed, call 07700900461",
    {"text": "The ceiling is leaking.", "place": "marguerite's room"},
    {"text": "The window is cracked.", "place": "snug"},
    {"caption": "a wet floor sign by the insulin fridge", "image": "frame.png"},
    {"text": "Took zq7x4k9 to the stairs", "kind": "task"},
    {"text": "The ramp is icy.", "session": "talk"},
    {"text": "So it is, okonkwo.", "speaker": "user", "session": "talk"},
    "The box is torn.",
]


def test_nothing_private_is_in_the_bytes_that_the_hub_receives(fleet, monkeypatch):
    snug = {"polygon": [[0, 3], [1, 3], [1, 4], [0, 4]], "share": False}
    fleet.write({"zq7x4k9": {"kind": "item", "at": [1, 3.5]}}, rooms={"snug": snug})
    received, post = [], HubClient._post

    def overheard(client, path, message, reply):
        received.append(message.model_dump_json())
        return post(client, path, message, reply)

    monkeypatch.setattr(HubClient, "_post", overheard)
    fleet.add("first", *PUBLIC, *PRIVATE)
    fleet.run("first")
    assert fleet.shared() == sorted([*PUBLIC, "pallet blocks the way"])
    stored = b"".join(path.read_bytes() for path in fleet.folder.glob("hub.sqlite*"))
    everything = ("".join(received) + stored.decode(errors="replace")).lower()
    assert "loading dock" in everything
    assert [
        marker for marker in [*MARKERS, "user", str(fleet.folder)] if marker in everything
    ] == []


def test_what_the_fleet_says_is_quoted_with_its_origin_and_supersedes_nothing(fleet):
    fleet.add("first", "The lift is out of order.", "The fire door is blocked.")
    fleet.add("second", {"text": "The fire door is clear.", "time": time.time() - 7200})
    for name in ("first", "second"):
        fleet.sync(name)
    with fleet.memory("second") as memory:
        assert "Robot first reported" in memory.ask("what is wrong with the lift?").answer
        assert memory.ask("is the fire door blocked?").value == "clear"
        assert [line["text"] for line in memory.export()] == ["The fire door is clear."]
    assert len(fleet.shared()) == 3


def test_a_real_robot_takes_nothing_from_a_simulation(fleet):
    fleet.run("first")
    assert fleet.sync("hardware", simulated=False).downloaded == 1
    with agentos.open_memory(fleet.scene, robot="hardware", real=True) as memory:
        assert memory.search("pallet").evidence == ()


def test_the_preview_is_what_is_sent_and_the_log_says_so(fleet):
    fleet.add("sim", PUBLIC[0], PRIVATE[0], PRIVATE[1])
    whose, options = ["--scene", fleet.scene, "--json"], fleet.options("sim")
    preview = json.loads(command_here("sync", "preview", *whose).stdout)
    assert (fleet.hub.rows(), len(preview["private"])) == ([], 2)
    hub = ["--hub", options["hub"], "--hub-token", options["hub_token"]]
    assert json.loads(command_here("sync", "now", *hub, *whose).stdout)["uploaded"] == 1
    (planned,), (row,) = preview["send"], fleet.hub.rows()
    sent = {name: value for name, value in json.loads(row.knowledge).items() if value is not None}
    assert (row.id, sent) == (planned["item"]["id"], planned["item"]["knowledge"])
    events = json.loads(command_here("sync", "log", *whose).stdout)["events"]
    assert (events[-1]["event"], events[-1]["text"]) == ("uploaded", PUBLIC[0])


def test_a_robot_works_while_its_hub_is_down_and_shares_later(fleet):
    fleet.options("first")
    fleet.hub.stop()
    assert_done(fleet.run("first"))
    fleet.hub._start({})
    assert fleet.sync("first").uploaded == 1


def test_the_robot_goes_on_if_cloud_sync_is_killed_and_the_node_comes_back(fleet):
    graph = Graph(
        Settings(scene=str(fleet.scene), speed=0, preload=False, **fleet.options("first"))
    )
    with graph.agent as agent:
        os.kill(graph.processes["cloud_sync"].pid, signal.SIGKILL)
        assert_done(agent.run(goal=GOAL).as_json())
        assert eventually(fleet.shared)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"remember": False}, "--remember"),
        ({"hub_token": ""}, "--hub-token"),
        ({"hub": "http://hub.invalid"}, "plain HTTP"),
    ],
)
def test_an_unsafe_or_useless_hub_setting_is_refused(fleet, change, complaint):
    with pytest.raises(InputError, match=complaint):
        agentos.simulate(fleet.scene, **fleet.options("first") | change)


def test_privacy_check_judges_each_line(tmp_path):
    lines = [{"text": text, "share": 1} for text in (PUBLIC[1], PRIVATE[1], "", "lift " * 5000)]
    (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, lines)))
    out = command_here("privacy", "check", "--batch", tmp_path / "texts.jsonl").stdout
    judged = [json.loads(line) for line in out.splitlines()]
    assert [each["share"] for each in judged] == [True, False, False, False]
    assert all(each["reason"] for each in judged)


def test_by_default_a_whole_run_needs_no_network_and_tries_to_reach_none(tmp_path):
    """In a network namespace with loopback alone, the kernel counts each try to leave it."""
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-ec"]
    if (
        not all(map(shutil.which, ["unshare", "ip"]))
        or subprocess.run([*isolated, "true"]).returncode
    ):
        pytest.skip("it needs unshare, ip and the right to make a network namespace")
    script = 'ip link set lo up; "$@"; cat /proc/net/snmp /proc/net/snmp6 >&2'
    run = [COMMAND, "run", "bring me the book", "--scene", "flat", "--ros", "--remember", "--json"]
    ended = subprocess.run(
        [*isolated, script, "sh", *run], capture_output=True, text=True, timeout=180
    )
    assert_done(json.loads(ended.stdout))
    names, counts = (line.split() for line in ended.stderr.splitlines() if line.startswith("Ip: "))
    assert counts[names.index("OutNoRoutes")] == "0"
    assert {line.split()[1] for line in ended.stderr.splitlines() if "Ip6OutNoRoutes" in line} <= {
        "0"
    }


SHUTTER = "The shutter in aisle 4 is jammed."
TIES = [
    ("The trolley is blocking the corridor.", "The trolley belongs to Mrs Okafor."),
    ("A bicycle blocks the ramp.", {"text": "I left my bicycle somewhere.", "speaker": "user"}),
    ("The boiler is leaking.", "The boiler is in the store room."),
    ("The storeroom ceiling is leaking.",),
    ({"text": "The ceiling is leaking.", "place": "Store-Room"},),
    ({"text": "The wall is cracked.", "detections": [{"name": "wall", "room": "store_room"}]},),
    ({"text": "The wall is cracked.", "detections": [{"name": "user"}]},),
    ({"text": "The wall is cracked.", "time": "2090-01-01"},),
]


@pytest.mark.parametrize("records", TIES, ids=range(len(TIES)))
def test_a_public_text_stays_if_the_graph_ties_it_to_something_private(fleet, records):
    fleet.write(rooms={"store_room": {"polygon": [[0, 3], [1, 3], [1, 4], [0, 4]], "share": False}})
    fleet.add("first", *records, SHUTTER, {"text": "Is the shutter open?", "speaker": "user"})
    fleet.sync("first")
    assert fleet.shared() == [SHUTTER]


def test_a_report_of_what_is_plainly_not_there_is_not_believed(fleet):
    pallet = {"things": {"pallet": CRATE | {"mass": 400}}}
    write_scene(fleet.folder, truth=pallet)
    assert fleet.run("first")["outcome"] != "done"
    write_scene(fleet.folder)
    assert_done(fleet.run("second"))
    assert any("no longer blocks" in text for text in fleet.shared())
