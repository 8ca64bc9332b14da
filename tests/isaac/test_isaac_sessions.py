"""The client's logic and the script's director, with a direct call in the place of ROS."""

import os
import re
import subprocess
import sys
import threading
import time
from dataclasses import replace

import pytest
import yaml

import agentos
from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_core.isolation import loopback_environment
from agentos_core.settings import Settings
from agentos_eval.backends.cases import cases
from agentos_isaac.inside.director import Director
from agentos_isaac.starting import SCRIPT
from agentos_skills.catalogue import skills
from support import (
    ROOT,
    assert_done,
    check,
    command,
    command_here,
    eventually,
    move,
    run,
    write_scene,
)

pytest.importorskip("pxr", reason="usd-core has no build for this processor")
from pxr import Gf, Sdf, Usd, UsdGeom
from usd_physics import Physics

from agentos_isaac import session
from agentos_simgate.isaac import IsaacRollouts

ISAAC = {"gate": "isaac"}
TO_THE_LAB = [move("lab")], "at(robot, lab)"


class DirectLink:
    casts, numb = [], False

    def __init__(self, _domain):
        self.director = Director()

    def call(self, method, *arguments, deadline):
        return getattr(self, method)(*arguments)

    def close(self):
        pass

    def set_out(self, floor, copies):
        self.stage = Usd.Stage.CreateInMemory()
        self.stage.GetRootLayer().TransferContent(Sdf.Layer.OpenAsAnonymous(floor))
        for name, uri, x, y in copies:
            prim = self.stage.DefinePrim(name)
            prim.GetReferences().AddReference(uri)
            UsdGeom.Xformable(prim).AddTranslateOp().Set(Gf.Vec3d(x, y, 0))
        self.physics = Physics(self.stage)
        self.casts.append(len(copies))

    def play(self, ticks):
        self.director.order(ticks)
        for _ in ticks:
            self.director.between_frames(self.stage)
            for pair in self.physics.frame() * (not self.numb):
                self.director.touched(*pair)
            self.director.stepped()
        self.director.between_frames(self.stage)
        return self.director.collect()

    def states(self, pattern):
        paths = pattern.strip("^()$").split("|")
        assert all(re.search(pattern, path) for path in paths)
        return {p: self.physics.state(p).tolist() for p in paths if self.stage.GetPrimAtPath(p)}


@pytest.fixture
def direct(monkeypatch, tmp_path):
    monkeypatch.setattr(session, "isaac_folder", lambda: tmp_path / "stages")
    monkeypatch.setattr(session, "Link", DirectLink)
    monkeypatch.setattr(DirectLink, "casts", [])
    session.shared_session.cache_clear()
    yield DirectLink
    session.shared_session.cache_clear()


@pytest.mark.fresh_rollouts
def test_mujoco_keeps_the_contract():
    done = command_here("bench", "backend", "--quick")
    assert done.returncode == 0, done.stdout


def test_the_cases_use_every_tool():
    used = {step.tool for case in cases() if not case.fail for step in case.job.plan.steps}
    shipped = (skill for skill in skills() if skill.__module__.startswith("agentos_skills"))
    assert used == {skill.tool for skill in shipped}


def test_all_cases_keep_the_contract_side_by_side(direct, tmp_path):
    suite = list(cases())
    rollouts = IsaacRollouts(1, len(suite))
    begun = [rollouts.submit(case.job, case.site, threading.Event()) for case in suite]
    outcomes = zip(suite, (each.result() for each in begun), strict=True)
    assert {case.name: found.problem for case, found in outcomes if not case.kept_by(found)} == {}
    assert max(direct.casts) > 1
    rollouts.close()
    assert not list(tmp_path.glob("stages/*/copy*"))


def test_the_gate_and_the_robot_take_turns_on_one_stage(direct, tmp_path):
    settings, goal = ISAAC | {"simulator": "isaac"}, "at(robot, desk) then at(robot, user)"
    truth = {"things": {"bin": {"kind": "obstacle", "at": [1.6, 1.7], "size": [0.1, 0.1, 0.5]}}}
    result = run(tmp_path, goal, settings=settings, robot={"at": [3, 1.5]}, truth=truth)
    assert_done(result)
    assert result["timing"]["robot_s"] > 5
    assert len(direct.casts) >= 2


def test_a_robot_whose_copy_was_cleared_goes_on_from_where_it_stood(direct, tmp_path):

    with agentos.simulate(write_scene(tmp_path), simulator="isaac", **ISAAC) as agent:
        first, second = (agent.run(goal=f"at(robot, {to})").as_json() for to in ("desk", "user"))
    assert_done(second)
    ended, began = first["simulator"]["path"][-1], second["simulator"]["path"][0]
    assert began[1:3] == pytest.approx(ended[1:3], abs=0.03)


def test_a_simulator_that_reports_no_contacts_passes_nothing(direct, tmp_path, monkeypatch):
    monkeypatch.setattr(direct, "numb", True)
    verdict = check(tmp_path, *TO_THE_LAB, settings=ISAAC)
    assert (verdict.approved, verdict.layer) == (False, "physics")
    assert "no contacts" in verdict.reason


def test_a_body_that_isaac_cannot_read_is_not_believed(direct, tmp_path, monkeypatch):
    def without_the_box(link, pattern):
        found = states(link, pattern)
        return found | {path: [0, 0, 0, 1, *[0] * 9] for path in found if path.endswith("/box")}

    states = direct.states
    monkeypatch.setattr(direct, "states", without_the_box)
    assert re.search("has lost .*/box", check(tmp_path, settings=ISAAC).reason)


def test_a_cancelled_copy_halts_while_the_others_go_on(direct, monkeypatch):
    def cancelling(link, ticks):
        links.append(link)
        if link.physics.data.time > 5:
            cancelled.set()
        return play(link, ticks)

    links, play, cancelled = [], direct.play, threading.Event()
    monkeypatch.setattr(direct, "play", cancelling)
    case, rollouts = next(cases()), IsaacRollouts(1)
    # Neither is spawned until both are waiting.
    with session.shared_session(1).turn(session.Patience()):
        begun = [rollouts.submit(case.job, case.site, e) for e in (cancelled, threading.Event())]
        eventually(lambda: len(session.shared_session(1)._waiting) == 2)
    assert [each.result().problem for each in begun] == ["cancelled", ""]
    robots = [prim for prim in links[-1].stage.Traverse() if prim.GetName() == "Robot"]
    assert [list(robot.GetAttribute("agentos:walk").Get()) for robot in robots] == [[], []]


def test_while_another_process_has_the_stage_the_deadline_holds(direct):
    case, other = next(cases()), session.Session(1)
    with other.turn(session.Patience()):
        job = replace(case.job, deadline=time.monotonic() + 0.3)
        outcome = IsaacRollouts(1).submit(job, case.site, threading.Event()).result()
    assert "too busy for the deadline" in outcome.problem
    assert not direct.casts


def test_without_isaac_the_gate_says_no_and_why(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "isaac_folder", lambda: tmp_path / "stages")
    result = run(tmp_path, settings=ISAAC | {"isaac_domain": 41})
    assert (result["outcome"], result["timing"]["robot_s"]) == ("refused", 0)
    assert "Isaac Sim, in ROS domain 41" in result["message"]


def test_a_contact_in_a_frame_without_orders_is_not_lost():
    director = Director()
    director.touched("a", "b")
    director.stepped()
    director.order([{}])
    director.between_frames(None)
    director.between_frames(None)
    assert director.collect() == []
    director.stepped()
    director.between_frames(None)
    director.touched("c", "d")
    assert director.collect() == [[("a", "b"), ("c", "d")]]


def test_after_an_order_that_cannot_be_given_no_tick_counts():
    director, stage = Director(), Usd.Stage.CreateInMemory()
    director.order([{"/gone.agentos:walk": []}])
    for _ in range(2):
        director.between_frames(stage)
        director.stepped()
    assert (director.collect(), director.failure) == ([], "the stage has no /gone.agentos:walk")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"gate": "isaac", "isaac_domain": 7}, "your ROS_DOMAIN_ID"),
        ({"simulator": "Isaac", "isaac_domain": 7}, "your ROS_DOMAIN_ID"),
        ({"gate": "isaac", "hardware": "go2", "sdk_domain": 59}, "the Go2's"),
        ({"gate": "isaac", "isaac_domain": 0}, "isaac_domain"),
        ({"gate": "isaac", "isaac_domain": 60}, "isaac_domain"),
        ({"simulator": "isaac", "hardware": "go2"}, "simulator"),
        ({"gate": "gazebo"}, "mujoco"),
    ],
)
def test_isaac_never_shares_a_robots_domain(monkeypatch, settings, cause):
    monkeypatch.setenv("ROS_DOMAIN_ID", "7")
    with pytest.raises(InputError, match=cause):
        validate(Settings, {"scene": "flat"} | settings, "options")


def test_the_script_is_started_on_loopback_and_in_no_other_way(tmp_path):
    python = tmp_path / "python.sh"
    python.write_text('#!/bin/sh\necho "$@"; env')
    python.chmod(0o755)
    own = os.environ | {"ROS_DOMAIN_ID": "3", "PYTHONPATH": "/ros", "XDG_CACHE_HOME": str(tmp_path)}
    words, *variables = command("isaac", python, "--window", env=own).stdout.splitlines()
    assert words == f"{SCRIPT} --window"
    assert {f"{name}={value}" for name, value in loopback_environment(59).items()} <= {*variables}
    assert "PYTHONPATH=/ros" not in variables
    (tmp_path / "open.xml").write_text("<profiles/>")
    for name, value in (
        ("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp"),
        ("ROS_DOMAIN_ID", "0"),
        ("FASTRTPS_DEFAULT_PROFILES_FILE", str(tmp_path / "open.xml")),
        ("NOTHING_AMISS", ""),
    ):
        given = loopback_environment(59) | {name: value}
        ended = subprocess.run([sys.executable, SCRIPT], env=given, capture_output=True, text=True)
        assert ("agentos isaac" in ended.stderr) == bool(value), ended.stderr


def test_compose_confines_isaac_and_accepts_no_licence():
    isaac = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]["isaac"]
    environment, mounted = (
        isaac["environment"],
        {v["target"]: v["source"] for v in isaac["volumes"]},
    )
    assert environment["ACCEPT_EULA"] == "${ACCEPT_EULA:-}"
    assert isaac["entrypoint"][-1].startswith("./license.sh && ")
    assert {name for name, value in loopback_environment(59).items() if value} <= {*environment}
    profile = ROOT / "docker" / mounted[environment["FASTRTPS_DEFAULT_PROFILES_FILE"]]
    assert profile.samefile(loopback_environment(59)["FASTRTPS_DEFAULT_PROFILES_FILE"])
    assert isaac["entrypoint"][-1].endswith(str(SCRIPT.relative_to(SCRIPT.parents[2])))
