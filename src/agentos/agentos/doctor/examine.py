"""Which checks are made."""

from agentos.doctor import go2, machine
from agentos.doctor.check import Check, skipped
from agentos_core.files import validate
from agentos_core.registry import find, running
from agentos_core.settings import LOOPBACK, HardwareSettings


def examine(robot: str | None = None, interface: str | None = None) -> list[Check]:
    """No network is used but `interface`, and those that a running robot is on."""
    if interface is not None:
        validate(HardwareSettings, {"interface": interface}, "options")
    if robot or any(not entry.private for entry in running()):
        entry = find(robot)
        from agentos.doctor.robot import examine_running

        return [machine.models(), *examine_running(entry, interface)]
    return [
        machine.models(),
        machine.packages(needed=interface not in (None, LOOPBACK)),
        *go2.examine(interface),
        *skipped("none is running; its nodes, topics, tf and Nav2 are checked once it is", "robot"),
    ]
