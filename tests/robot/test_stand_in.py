"""The real SDK client and the driver, on the stand-in Go2, in real time."""

import io
import json
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from rclpy.qos import qos_profile_sensor_data
from robot_support import needs_sdk
from sensor_msgs.msg import BatteryState, CompressedImage, JointState

import agentos
from agentos.remote import open_link
from agentos_core.errors import InputError
from agentos_core.registry import find
from agentos_eval.stopping import trials
from agentos_eval.stopping.faults import FAULTS
from agentos_eval.stopping.rig import Rig
from agentos_physics.gait import Twist
from support import COMMAND, command, eventually, write_scene

pytestmark = [needs_sdk, pytest.mark.real_time]
NAMED = {fault.name: fault for fault in FAULTS}


def said(*arguments):
    done = command(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def listen(topics):
    heard, link = {}, open_link(find(None))
    for name, kind in topics.items():
        keep = lambda message, name=name: heard.setdefault(name, message)  # noqa: E731
        link.node.create_subscription(kind, name, keep, qos_profile_sensor_data)
    link.start()
    with closing(link):
        eventually(lambda: len(heard) == len(topics))
    return [heard[name] for name in topics]


def test_a_delivery_with_a_person_loading_the_robot(tmp_path):
    things = {"box": {"kind": "item", "at": "desk"}, "user": {"kind": "person", "at": [0.7, 2.6]}}
    truth = {"things": {"user": {"helps": True}}}
    scene = write_scene(tmp_path, things, robot={"at": [2.5, 1.9], "yaw": 1.5}, truth=truth)
    starting = [COMMAND, "up", "--scene", scene, "--stand-in"]
    with subprocess.Popen(starting, stdout=subprocess.PIPE, text=True) as up:
        try:
            assert "SIM" in up.stdout.readline()
            with agentos.connect("stand_in") as agent:
                refused = agent.run(goal="at(box, user)")
                assert (refused.outcome, refused.steps) == ("refused", ())
                assert "agentos stand" in refused.message
                said("stand")
                sending = [COMMAND, "send", "bring me the box", "--json"]
                with subprocess.Popen(sending, stdout=subprocess.PIPE, text=True) as send:
                    eventually(lambda: agent.status().state == "awaiting_approval")
                    assert agent.approve()
                    camera = {"/camera/image_raw/compressed": CompressedImage}
                    battery, joints, frame = listen(
                        {"/battery_state": BatteryState, "/joint_states": JointState} | camera
                    )
                    result = json.loads(send.stdout.read())
        finally:
            up.terminate()
    assert result["outcome"] == "done", result["message"]
    assert result["simulator"]["things"]["box"]["at"] == "user"
    assert result["simulator"]["collisions"] == 0
    assert (round(battery.percentage, 2), len(joints.position)) == (0.8, 12)
    assert Image.open(io.BytesIO(bytes(frame.data))).format == "JPEG"
    trail = "".join(path.read_text() for path in Path(result["run_dir"]).glob("**/*.jsonl"))
    assert trail.count('"confirmation"') == 2
    assert command("audit", "verify", result["run_dir"]).returncode == 0


def test_faults_stop_it_and_a_restart_does_not_clear_the_stop(tmp_path):
    hall = trials.write_hall(tmp_path)
    with closing(Rig(hall, private=False)) as rig:
        assert not trials.stray_commands(rig).moved
        for name in ("remote button", "stale scan", "planner_node frozen", "driver frozen"):
            trial = trials.at_full_speed(rig, NAMED[name], 0.0)
            assert not trial.moved, name
            assert trial.milliseconds < float("inf"), f"{name}: StopMove never came"
    with closing(Rig(hall)) as rig:
        assert not trials.still_stopped(rig).moved
        assert "driver" in rig.agent.status().halt.reason


def test_a_person_replies_at_the_terminal(tmp_path):
    scene = write_scene(tmp_path, {"user": {"kind": "person", "at": [3, 1.8]}})
    with closing(Rig(scene, private=False)) as rig:
        rig.make_ready()
        task = rig.send('told(user, "lunch is ready")')
        eventually(lambda: rig.agent.status().state == "awaiting_confirmation")
        assert "lunch is ready" in said("status")["question"]
        with pytest.raises(InputError, match="yes or no"):
            rig.agent.confirm("perhaps")
        assert not rig.agent.confirm("yes", "an earlier question")
        assert "noted" in said("reply", "Yes!")["message"]
        assert task.result().outcome == "done"
        assert not rig.agent.confirm("yes")


def test_teleoperation_moves_it_until_a_nan_comes(tmp_path):
    with closing(Rig(trials.write_hall(tmp_path), "teleoperated")) as rig:
        assert not trials.at_full_speed(rig, NAMED["NaN"], 0.0).moved
        assert "not a number" in rig.agent.status().halt.reason
        sent = len(rig.go2.calls)
        for tick in range(20):
            rig.publish(Twist(0.4))
            time.sleep(0.05)
            if tick == 5:
                assert rig.agent.resume()
        assert len(rig.go2.calls) == sent, "a stick that was held through the stop moved it"
        assert rig.agent.run(goal="at(robot, east)").outcome == "refused"
