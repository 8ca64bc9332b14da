"""robot_bridge: a Go2 or any Nav2 base, as the agent's robot."""

import sys
from collections.abc import Callable

from agentos_core.errors import InputError, UnavailableError
from agentos_core.geometry import Pose
from agentos_core.nodes import BRIDGE
from agentos_core.robot import Question
from agentos_core.scene import Scene
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.stopping import Halt, KeptLatch
from agentos_robot.evidence import Evidence
from agentos_robot.go2.base import Go2
from agentos_robot.parts import Base, Navigator, Parts
from agentos_robot.robot import RealRobot
from agentos_robot.ros.devices import PluggedDevices
from agentos_robot.ros.listening import sensor_node
from agentos_robot.ros.locating import Transforms, reckon, take_scans
from agentos_robot.ros.maps import Maps
from agentos_robot.ros.nav2 import Nav2
from agentos_robot.ros.telemetry import start_go2
from agentos_robot.ros.topic_base import TopicBase
from agentos_robot.senses import Senses
from agentos_robot.sweep import Sweep
from agentos_robot.velocity import lasting
from agentos_ros import clients, endpoints
from agentos_ros.conversions import fields, fill
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.pulse import Pulses
from agentos_ros.robots import enrol, serve_brake, serve_robot
from agentos_ros.serving import serve
from agentos_ros.topics import LATCHED, QUESTION

Navigation = tuple[Senses, Navigator | None, tuple[Callable[[], str], ...]]


def set_up(link: Link, settings: Settings) -> None:
    if settings.hardware == "none":
        raise InputError("hardware: say what the bridge drives: go2 or base")
    enrol(link, settings)
    # The walk's ticks must not queue behind the other threads.
    sys.setswitchinterval(0.001)
    scene, latch = scene_for(settings), KeptLatch(settings.name)
    for floor in scene.site.floors.values():
        _ = floor.unrestricted.clearance  # Too slow to work out during a walk.
    navigation = _with_nav2 if settings.navigation == "nav2" else _direct
    senses, navigator, checks = navigation(link, settings, scene)
    base: Base = (
        start_go2(link, settings, scene.site.profile, latch)
        if settings.hardware == "go2"
        else TopicBase(link, settings)
    )
    questions = link.node.create_publisher(msg.Question, QUESTION, LATCHED)

    def announce(question: Question) -> None:
        questions.publish(fill(msg.Question(), fields(question)))

    memory, devices, pulses = clients.MemoryClient(link), PluggedDevices(link), Pulses(link)
    checks = (*checks, pulses.problem)
    parts = Parts(base, senses, Evidence(), latch, memory, devices, announce, navigator, checks)
    robot = RealRobot(parts, simulated=settings.simulated)

    def stand(up: bool) -> None:
        if not isinstance(base, Go2):
            raise InputError("only a Go2 stands up or lies down")
        if not robot.acting.acquire(blocking=False):
            raise UnavailableError("the robot is in the middle of a step")
        try:
            base.stand(up)
        finally:
            robot.acting.release()

    def on_lost(why: str) -> None:
        # Nodes also go in an orderly shutdown, which must leave no stop for the next start.
        if robot.acting.locked():
            latch.stop(Halt(why, by_person=False))

    link.on_lost = on_lost
    link.before_closing.callback(robot.close)
    serve_robot(link, robot)
    serve_brake(link, latch, lambda: lasting(base.fault) or lasting(pulses.problem))
    serve(link, endpoints.STAND, stand)
    if settings.camera_topic:
        serve(link, endpoints.OUTLOOK, robot.outlook)
        serve(link, endpoints.SEE, robot.see)
    serve(link, endpoints.ANSWER, lambda said, asked: robot.favours.answer(asked, said == "yes"))


def _with_nav2(link: Link, settings: Settings, scene: Scene) -> Navigation:
    node = sensor_node(link)
    nav2, maps = Nav2(node, settings), Maps(link, settings, scene.site, scene.belief.floor)

    def restart(pose: Pose, floor: str) -> None:
        maps.show(floor)
        nav2.localise(pose, maps.files[floor])

    transforms = Transforms(node, settings, restart)
    senses = Senses(scene, transforms, settings.stale_s)
    take_scans(node, settings, transforms, senses.take)
    if settings.nav2:
        nav2.localise(scene.belief.pose)
    return senses, nav2, (maps.problem,)


def _direct(link: Link, settings: Settings, scene: Scene) -> Navigation:
    node = sensor_node(link)
    reckoning = reckon(node, settings, scene.belief.pose)
    senses = Senses(scene, reckoning, settings.stale_s)
    # Our own scan is in the body's frame. Another lidar's place on the body is known to tf alone.
    own_scan = settings.hardware == "go2" and settings.scan
    transforms = None if own_scan else Transforms(node, settings, reckoning.restart)

    def take(sweep: Sweep) -> None:
        reckoning.take_sweep(sweep, senses.scene)
        senses.take(sweep)

    take_scans(node, settings, transforms, take)
    return senses, None, ()


def main() -> None:
    run_node(BRIDGE, set_up)


if __name__ == "__main__":
    main()
