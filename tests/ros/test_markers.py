"""What rviz is sent."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import shapely
import yaml
from rclpy.qos import DurabilityPolicy, QoSProfile
from visualization_msgs.msg import Marker, MarkerArray

from agentos.graph import Graph
from agentos.markers import world
from agentos.markers.messages import Painter
from agentos.markers.plans import GREEN, RED, Plans
from agentos.remote import open_link
from agentos_core.geometry import Pose
from agentos_core.plan import Plan, Step
from agentos_core.registry import Entry
from agentos_core.robot import Follow
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.skill import Motion
from agentos_core.verdict import Verdict
from agentos_ros.interfaces import msg
from agentos_ros.topics import LATCHED
from support import ROOMS, ROOT, eventually, move, write_plan, write_scene

WORKS = ROOT / "maps" / "works.yaml"
WALK = Follow((Pose(2, 2, 0), Pose(2, 2, 1), Pose(3, 3, 1)), 0.5, "desk", "ground")
PLAN = Plan((Step("move_to_pose", {"target": "desk"}),))
APPROVED = Verdict(True, PLAN, (), motions=(Motion((WALK,)),))
REJECTED = replace(APPROVED, approved=False, layer="physics", step=1, reason="it hits the café")


def within(picture, group):
    return [marker for marker in picture.markers if marker.ns == group]


def texts(picture, group):
    return [marker.text.replace("\n", " ") for marker in within(picture, group) if marker.text]


def colour(marker):
    return pytest.approx((marker.color.r, marker.color.g, marker.color.b, marker.color.a))


def covered(points):
    return shapely.union_all(shapely.polygons(np.reshape(points, (-1, 3, 2))))


def test_only_the_robots_floor_is_drawn():
    scene, plans, paint = load_scene(WORKS), Plans(), Painter()
    plans.judged(APPROVED, 1)
    ground, first = paint(scene, plans), paint(scene.with_pose(Pose(5, 7, 0), "first"), plans)
    assert {"lift", "crate"} <= set(texts(ground, "names"))
    assert set(texts(first, "names")) == {"lift", "archive_door", "door_button", "shelf"}
    assert texts(first, "rooms") == ["archive"]
    assert within(ground, "approved")
    assert not within(first, "approved")
    assert colour(*within(ground, "things/door")) == world.DOORS["locked"]
    assert colour(*within(first, "things/door")) == world.DOORS["closed"]
    assert ground.markers[0].action == Marker.DELETEALL
    assert len({(marker.ns, marker.id) for marker in ground.markers}) == len(ground.markers)


def test_walls_and_keepout_zones_cover_their_cells(tmp_path):
    rooms = ROOMS | {"pit": {"polygon": [[5, 0.5], [6, 0.5], [6, 1], [5, 1]], "keepout": True}}
    floor = load_scene(write_scene(tmp_path, rooms=rooms)).floor
    for shape, cells in zip(world.ground(floor), (floor.walls, floor.keepout), strict=True):
        area = covered(shape.points)
        assert area.area == pytest.approx(cells.sum() * floor.grid.resolution**2)
        assert shapely.intersects_xy(area, floor.grid.centres(np.argwhere(cells))).all()


def test_a_speckled_map_is_drawn_coarser_and_loses_no_wall():
    floor = load_scene(WORKS).floor
    specks = np.random.default_rng(0).random(floor.walls.shape) < 0.15
    (walls,) = world.ground(replace(floor, walls=specks))
    assert len(walls.points) <= 6 * world.MOST_RECTANGLES
    centres = floor.grid.centres(np.argwhere(specks))
    assert shapely.intersects_xy(covered(walls.points), centres).all()


def test_routes_reasons_and_the_step():
    plans = Plans()
    for sent, verdict in enumerate((REJECTED, REJECTED, APPROVED), 1):
        plans.judged(verdict, sent)
    plans.stepped("1/1 move_to_pose(desk)", 4)
    picture = Painter()(load_scene(WORKS), plans)
    assert [colour(marker) for marker in within(picture, "rejected")] == [RED, RED]
    (route,) = within(picture, "approved")
    assert (colour(route), [(at.x, at.y) for at in route.points]) == (GREEN, [(2, 2), (3, 3)])
    assert texts(picture, "reasons") == [
        "rejected by the physics layer at step 1, move_to_pose(desk): it hits the cafe"
    ]
    assert texts(picture, "step") == ["1/1 move_to_pose(desk)"]
    assert within(picture, "step")[0].points == route.points


def test_a_new_approval_replaces_the_last_and_a_finished_task_leaves_nothing():
    plans, again = Plans(), replace(APPROVED, robot_s=1)
    plans.judged(REJECTED, 1)
    plans.judged(APPROVED, 2)
    assert plans.current() == ([REJECTED], APPROVED)
    plans.judged(again, 3)
    assert plans.current() == ([], again)
    plans.stepped("", 4)
    assert plans.current() == ([], None)


def test_why_a_task_failed_stays_until_the_next_even_if_its_end_arrives_early():
    plans = Plans()
    plans.judged(REJECTED, 1)
    plans.stepped("", 3)
    plans.judged(REJECTED, 2)
    assert plans.current() == ([REJECTED, REJECTED], None)
    plans.judged(APPROVED, 4)
    assert plans.current() == ([], APPROVED)


def test_a_task_on_running_nodes(tmp_path):
    """The suggested route is too narrow for the load, which only physics sees."""
    narrow = [(3.9, 0, 4.1, 1.7), (3.9, 2.3, 4.1, 4)]
    panel = {"kind": "item", "at": "robot", "size": [0.8, 0.8, 0.03]}
    scene = write_scene(tmp_path, walls=narrow, things={"box": panel})
    detour = write_plan(tmp_path, [move("lab"), move("desk")])
    quiet = {"preload": False, "learn": False, "remember": False, "private": True}
    settings = Settings(scene=str(scene), markers=True, approval="manual", speed=0, **quiet)
    graph, pictures, verdicts = Graph(settings), [], []
    with ThreadPoolExecutor(1) as worker, graph.agent as agent:
        task = worker.submit(agent.run, goal="at(robot, desk)", suggestions=[detour])
        eventually(lambda: task.done() or agent.status().state == "awaiting_approval")
        assert not task.done(), task.result().message
        late = open_link(Entry.of(settings, graph.domain))
        agent.resources.callback(late.close)
        kept = QoSProfile(depth=2, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        late.node.create_subscription(msg.Verdict, "gate/verdicts", verdicts.append, kept)
        late.node.create_subscription(MarkerArray, "markers", pictures.append, LATCHED)
        late.start()
        eventually(lambda: len(verdicts) == 2 and pictures and within(pictures[-1], "approved"))
        assert [(each.approved, each.ticket) for each in verdicts] == [(False, ""), (True, "")]
        waiting = pictures[-1]
        assert within(waiting, "walls")
        assert within(waiting, "rejected")
        assert re.search("physics layer.*box hit a wall", *texts(waiting, "reasons"))

        assert agent.approve()
        assert task.result().outcome == "done"
        plans = {"approved", "rejected", "reasons", "step"}
        eventually(lambda: plans.isdisjoint(marker.ns for marker in pictures[-1].markers))
        eventually(lambda: within(pictures[-1], "robot") != within(waiting, "robot"))


def test_the_rviz_config_has_no_tool_that_moves_the_robot():
    config = yaml.safe_load((ROOT / "config" / "agentos.rviz").read_text())["Visualization Manager"]
    tools = {tool["Class"].partition("/")[2] for tool in config["Tools"]}
    assert tools == {"MoveCamera", "Select", "Measure", "PublishPoint", "SetInitialPose"}
    topics = {display["Name"]: display.get("Topic") for display in config["Displays"]}
    assert topics["AgentOS"]["Value"] == "/markers"
    assert topics["AgentOS"]["Durability Policy"] == "Transient Local"
