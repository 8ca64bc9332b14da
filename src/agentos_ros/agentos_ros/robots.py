"""What every robot's node serves, whether the robot is simulated or real."""

from collections.abc import Callable
from dataclasses import replace

from agentos_core.errors import UnavailableError
from agentos_core.registry import Entry, enrolled
from agentos_core.robot import Brake, Robot
from agentos_core.settings import Settings
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.serving import serve, serve_action


def enrol(link: Link, settings: Settings, *, teleoperated: bool = False) -> None:
    """First of all, so that a second robot of the same name never gets as far as its driver."""
    entry = Entry.of(settings, link.node.context.get_domain_id())
    link.resources.enter_context(enrolled(replace(entry, teleoperated=teleoperated)))


def serve_brake(link: Link, brake: Brake, fault: Callable[[], str] = str) -> None:
    """A stop cannot be cleared while there is a `fault`."""

    def resume() -> bool:
        for why in filter(None, (*link.lost.values(), fault())):
            raise UnavailableError(f"cannot resume: {why}")
        return brake.resume()

    serve(link, endpoints.STOP, brake.stop)
    serve(link, endpoints.STOPPED, brake.stopped)
    serve(link, endpoints.RESUME, resume)


def serve_robot(link: Link, robot: Robot) -> None:
    for endpoint in endpoints.COMMANDS.values():
        serve_action(link, endpoint, robot.execute, lambda report: report.status == "ok")
    serve(link, endpoints.OBSERVE, robot.observe)
    serve(link, endpoints.GRANT, robot.grant)
