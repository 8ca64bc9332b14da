"""People who walk and answer, a robot that gives way to them, and timed events."""

import itertools
import json
import math
from contextlib import closing
from dataclasses import replace

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from agentos_core.errors import InputError
from agentos_core.geometry import Pose, bearing
from agentos_core.goal import Condition, described
from agentos_core.robot import Ask, Follow, Grasp, Operate
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.task import Cancellation
from agentos_memory.belief import BeliefStore
from agentos_memory.experience import RobotMemory
from agentos_sim.robot import SimulatedRobot
from agentos_sim.sequel import as_left
from agentos_sim.truth import load_truth
from agentos_verifier.monitors import MotionMonitor
from support import DIVIDER, DOOR, assert_done, run, where, write_scene

# A corridor 1.2 m wide, from x = 2.5 to 5.5.
CORRIDOR = [(2.5, 0, 5.5, 1.4), (2.5, 2.6, 5.5, 4)]
BARE = {"desk": None, "user": None}
WEST = {"at": [1, 2]}


class Trial:
    """A simulated robot that is driven by hand, and the truth at each tenth of a second."""

    def __init__(self, folder, people=None, events=(), things=None, remember=False, **scene):
        truth = {"things": people or {}, "events": list(events)}
        self.path = write_scene(folder, things, truth=truth, **scene)
        self.settings = Settings(scene=str(self.path), remember=remember, speed=0)
        self.frames, self.stalls = [], []
        self.robot = SimulatedRobot(self.settings, self._record)
        self.robot.grant("lease")

    def _record(self, world, _settled):
        self.world = world
        self.frames.append((world.time, world.scene()))

    def do(self, command):
        monitor = isinstance(command, Follow) and MotionMonitor(command, self.world.profile)

        def watch(progress):
            self.stalls += filter(None, [monitor.problem(progress)])

        report = self.robot.execute("lease", command, watch, Cancellation())
        assert not self.world.collisions
        return report

    def walk(self, *points, target=""):
        route = [self.world.pose]
        for point in points:
            route.append(Pose(*point, bearing(route[-1].xy, point)))
        return self.do(Follow(tuple(route), 0.5, target, self.world.floor))

    def wait(self, seconds):
        for _ in range(seconds):
            self.do(Operate("look"))

    def thing(self, name):
        return self.world.scene().things[name]

    def track(self, name):
        return [scene.things[name].centre.xy for _, scene in self.frames]

    def closest(self, name):
        return min(scene.body.distance(scene.things[name].footprint) for _, scene in self.frames)

    def said(self, about):
        began = self.world.time
        self.do(Ask("user", "Where is it?", about=about))
        facts = [fact.condition for fact in self.robot.observe().facts if fact.time > began]
        assert facts == [] or facts[0] == Condition("asked", ("user", about))
        return facts and facts[1].args[1]


def person(at, *walks, **fields):
    return {"kind": "person", "at": at, "walks": list(walks), **fields}


def test_a_round_is_walked_again_and_again_with_what_is_held(tmp_path):
    people = {"sam": person([6, 1], [1, 3], "shelf", pause=1, pace=1.5), "box": {"at": "sam"}}
    trial = Trial(tmp_path, people, robot={"at": [6.8, 0.6]})
    trial.wait(24)
    track = trial.track("sam")
    sides = [west for west, _ in itertools.groupby(x < 1.2 for x, _ in track)]
    assert sides[:4] == [False, True, False, True]
    assert max(itertools.starmap(math.dist, itertools.pairwise(track))) < 0.151
    assert max(map(math.dist, track, trial.track("box"))) < 0.4
    solids = [trial.thing(name).footprint for name in ("shelf", "desk", "user")]
    solids = shapely.union_all([*solids, *itertools.starmap(shapely.box, DIVIDER)])
    assert shapely.LineString(track).distance(solids) > 0.19


def test_a_shut_door_holds_a_walker_until_it_opens(tmp_path):
    events = [{"time": 6, "thing": "door", "state": "open"}]
    trial = Trial(tmp_path, {"sam": person([6, 1], [1, 3])}, events, {"door": DOOR})
    trial.wait(6)
    assert min(x for x, _ in trial.track("sam")) > 4.2
    trial.wait(12)
    assert math.dist(trial.thing("sam").centre.xy, (1, 3)) < 0.2


def test_walkers_pass_each_other_in_a_doorway(tmp_path):
    people = {"sam": person([6, 2], [1, 2]), "kim": person([2, 2], [7, 2])}
    trial = Trial(tmp_path, people, robot={"at": [7, 0.5]})
    trial.wait(16)
    assert trial.track("sam")[-1][0] < 1.2
    assert trial.track("kim")[-1][0] > 6.8
    assert min(map(math.dist, trial.track("sam"), trial.track("kim"))) > 0.3


@pytest.mark.parametrize("profile", ["go2_arm", "diffdrive"])
def test_meeting_head_on_in_a_corridor_ends_with_both_through(tmp_path, profile):
    people, robot = {"sam": person([7.4, 2], [0.6, 0.6], pace=0.6)}, WEST | {"profile": profile}
    trial = Trial(tmp_path, people, things=BARE, walls=CORRIDOR, robot=robot)
    assert trial.walk((7.2, 2)).status == "ok"
    assert not trial.stalls
    trial.wait(19)
    assert math.dist(trial.thing("sam").centre.xy, (0.6, 0.6)) < 0.2
    assert trial.closest("sam") >= 0.2


def test_the_robot_waits_for_someone_who_moves_on_and_is_slow_near_them(tmp_path):
    people = {"sam": person([4, 2], [4, 2], [4, 0.3], pause=16)}
    trial = Trial(tmp_path, people, things=BARE, walls=(), robot=WEST)
    trial.wait(1)
    assert trial.walk((7, 2)).status == "ok"
    assert not trial.stalls
    poses = [scene.belief.pose.xy for _, scene in trial.frames]
    assert math.dist(poses[80], poses[155]) < 0.03
    assert max(abs(y - 2) for _, y in poses) < 0.1
    assert trial.closest("sam") >= 0.2
    for (_, scene), here, later in zip(trial.frames, poses, poses[10:], strict=False):
        if scene.body.distance(scene.things["sam"].footprint) < 0.7:
            assert math.dist(here, later) < 0.33


def test_someone_who_stays_blocks_the_walk_after_the_wait(tmp_path):
    people = {"sam": person([4, 2], [4, 2])}
    trial = Trial(tmp_path, people, things=BARE, walls=(), robot=WEST)
    trial.wait(1)
    report = trial.walk((7, 2))
    assert (report.status, report.message) == ("blocked", "sam is in the way")
    assert 17 < trial.world.time < 24
    assert trial.world.pose.x > 2


def test_a_stall_is_still_caught_among_walkers(tmp_path):
    truth = {
        "things": {"sam": person([6, 1], [6, 1], [6, 3])},
        "faults": [{"tool": "move_to_pose", "symptom": "stall"}],
    }
    result = run(tmp_path, "at(robot, desk)", truth=truth)
    assert "no headway" in json.dumps(result)


@settings(max_examples=6)
@given(st.randoms(use_true_random=False))
def test_walkers_and_the_robot_never_touch_or_hold_each_other_up(tmp_path_factory, chance):
    stops = [[0.5, 3.5], [3.3, 0.5], [7.4, 0.6], [5, 3.4]]
    people = {
        name: person(
            stops[index],
            *chance.sample(stops, 3),
            pause=chance.uniform(0, 4),
            pace=chance.uniform(0.4, 2),
        )
        for index, name in enumerate(["sam", "kim", "lee"])
    }
    trial = Trial(tmp_path_factory.mktemp("crowd"), people, things=BARE, robot=WEST)
    assert trial.walk((6.5, 2)).status == "ok"
    assert not trial.stalls
    assert min(map(trial.closest, people)) >= 0.19


def test_a_walker_stops_for_a_delivery_and_goes_on_with_it(tmp_path):
    truth = {"things": {"user": {"at": [5, 1], "walks": [[5, 1], [7, 0.7]], "pause": 1}}}
    result = run(tmp_path, 'at(box, user) then told(user, "Here.")', truth=truth)
    assert_done(result)
    assert where(result) == "user"


def test_someone_who_is_addressed_stands_and_then_goes_on(tmp_path):
    trial = Trial(tmp_path, {"sam": person([5, 2], [7.5, 0.5])}, (), BARE, walls=(), robot=WEST)
    assert trial.walk((4.1, 2), target="sam").status == "ok"
    trial.do(Ask("sam", "Hello."))
    assert set(trial.track("sam")) == {(5, 2)}
    assert trial.robot.observe().facts[0].condition.predicate == "told"
    trial.wait(10)
    assert math.dist(trial.thing("sam").centre.xy, (7.5, 0.5)) < 0.2


def test_someone_last_seen_passing_a_doorway_is_not_believed_to_bar_it(tmp_path):
    trial = Trial(
        tmp_path, {"sam": person([3, 2.2], [4.4, 0.4])}, robot={"at": [1, 0.5]}, things=BARE
    )
    belief = BeliefStore(load_scene(trial.path))
    trial.walk((3, 0.5))
    sighting = {thing.name: thing for thing in trial.robot.observe().things}["sam"]
    assert math.dist(sighting.centre.xy, (4, 2)) < 1.2
    belief.record(trial.robot.observe())
    assert belief.scene.things["sam"].position is None


def test_events_change_things_at_their_times(tmp_path):
    things = {"crate": {"kind": "obstacle", "at": [6, 0.6]}, "door": DOOR | {"state": "open"}}
    events = [
        {"time": 1, "thing": "box", "at": "desk"},
        {"time": 2, "thing": "shelf", "status": "empty"},
        {"time": 2, "thing": "crate", "at": [7, 1]},
        {"time": 1, "thing": "user", "at": "lab"},
        {"time": 3, "thing": "box", "at": "user"},
        {"time": 10, "thing": "door", "state": "locked"},
    ]
    trial = Trial(tmp_path, events=events, things=things, robot={"at": [0.8, 3.2]})
    trial.wait(2)
    assert (trial.frames[8][1].things["box"].at, trial.thing("box").at) == ("shelf", "desk")
    trial.wait(10)
    assert trial.thing("shelf").status == "empty"
    assert trial.thing("crate").centre.xy == (7, 1)
    assert trial.thing("door").state == "locked"
    assert trial.thing("box").at == "user"
    assert math.dist(trial.thing("box").centre.xy, (6, 2)) < 0.6


def test_a_door_that_shuts_ahead_stops_the_robot_and_none_shuts_on_it(tmp_path):
    things, events = {"door": DOOR | {"state": "open"}}, [{"thing": "door", "state": "closed"}]
    early = Trial(tmp_path, events=[events[0] | {"time": 1}], things=things, robot=WEST)
    assert early.walk((7, 2)).message == "door is in the way"
    late = Trial(tmp_path, events=[events[0] | {"time": 6}], things=things, robot=WEST)
    assert late.walk((7, 2)).status == "ok"
    shut = next(scene for _, scene in late.frames if scene.things["door"].solid)
    assert shut.belief.pose.x > 5


def test_no_event_takes_from_the_gripper(tmp_path):
    things = {"box": {"kind": "item", "at": [2.6, 1.8]}}
    trial = Trial(tmp_path, events=[{"time": 0.5, "thing": "box", "at": "shelf"}], things=things)
    assert trial.do(Grasp("box")).status == "ok"
    trial.wait(1)
    assert trial.thing("box").at == "robot"


def test_a_person_answers_from_what_they_know(tmp_path):
    people = {"user": {"knows": {"box": "lab", "desk": "shelf"}}, "box": {"looks": ["blue parcel"]}}
    trial = Trial(tmp_path, people, robot={"at": [1.6, 1]})
    assert "the lab" in trial.said("box")
    assert "the lab" in trial.said(described("the blue parcel"))
    assert "the shelf" in trial.said("desk")
    for about in ("shelf", described("the red parcel")):
        assert any(words in trial.said(about) for words in ("know", "no idea"))
    assert not Trial(tmp_path, people, robot={"at": [3, 2]}).said("box")


@pytest.mark.parametrize(
    ("truth", "complaint"),
    [
        ({"things": {"user": {"knows": {"bx": "lab"}}}}, "user.knows: .*bx"),
        ({"things": {"user": {"knows": {"box": "attic"}}}}, "knows.box: .*attic"),
        ({"things": {"user": {"walks": ["lab", "attic"]}}}, "walks.1: .*attic"),
        ({"things": {"user": {"walks": [[4, 0.5]]}}}, "walks.0: .* is in a wall"),
        ({"things": {"user": {"walks": [[1]]}}}, "walks.0: expected"),
        ({"things": {"user": {"walks": ["lab"] * 65}}}, "at most 64"),
        ({"things": {"user": {"pace": 9}}}, "user.pace"),
        ({"things": {"box": {"walks": ["lab"]}}}, "belongs to the kind person"),
        ({"events": [{"time": 1, "thing": "bx", "at": "lab"}]}, "events.0.thing: .*bx"),
        ({"events": [{"time": 1, "thing": "box", "at": "attic"}]}, "events.0.at: .*attic"),
        ({"events": [{"time": 1, "thing": "box", "at": "robot"}]}, "not to the robot"),
        ({"events": [{"time": 1, "thing": "desk", "at": "lab"}]}, "moves an item"),
        ({"events": [{"time": 1, "thing": "box", "state": "open"}]}, "belongs to the kind door"),
        ({"events": [{"time": 1, "thing": "box"}]}, "give 'at'"),
    ],
)
def test_mistakes_in_the_truth_are_named(tmp_path, truth, complaint):
    with pytest.raises(InputError, match=complaint):
        load_truth(write_scene(tmp_path, truth=truth))


def test_looks_and_status_are_seen_believed_and_remembered(tmp_path):
    things = {"oven": {"kind": "obstacle", "at": [3, 0.6], "status": "off", "looks": "steel"}}
    events = [{"time": 1, "thing": "oven", "status": "on"}]
    trial = Trial(tmp_path, {"user": {"looks": "red jacket"}}, events, things, remember=True)
    scene = load_scene(trial.path)
    with (
        closing(trial.robot),
        closing(RobotMemory(scene, trial.settings, simulated=True)) as memory,
    ):
        trial.wait(2)
        seen = trial.robot.observe()
        bare = (replace(t, looks=()) if t.name == "oven" else t for t in seen.things)
        believed = {t.name: t for t in memory.record(replace(seen, things=tuple(bare))).things}
        assert (believed["oven"].status, believed["oven"].looks) == ("on", ("steel",))
        assert believed["user"].looks == ("red jacket",)
        assert memory.ask("Is the oven on?").answer.startswith("Yes")
    with closing(RobotMemory(scene, trial.settings, simulated=True)) as memory:
        assert {t.name: t.status for t in memory.snapshot().things}["oven"] == "on"
    with closing(SimulatedRobot(trial.settings)) as robot:
        assert {t.name: t.status for t in robot.observe().things}["oven"] == "on"


def test_a_sequel_keeps_a_status(tmp_path):
    scene = load_truth(write_scene(tmp_path, truth={"things": {"box": {"status": "full"}}})).scene
    left = {"desk": {"floor": "ground", "status": "dusty"}, "box": {"floor": "ground"}}
    (tmp_path / "result.json").write_text(json.dumps({"simulator": {"things": left}}))
    things = as_left(scene, tmp_path).things
    assert (things["desk"].status, things["box"].status) == ("dusty", "full")
