"""Starting a user's own Isaac Sim with the script."""

import os
from pathlib import Path
from typing import NoReturn

from agentos_core.isolation import loopback_environment
from agentos_core.paths import isaac_folder

SCRIPT = Path(__file__).parent / "inside" / "script.py"
# A sourced ROS may be of another Python than Isaac Sim's, which brings a ROS of its own.
_OF_ROS = ("PYTHONPATH", "AMENT_PREFIX_PATH", "ROS_DISTRO", "LD_LIBRARY_PATH")


def start(python: Path, domain: int, *, window: bool) -> NoReturn:
    """It takes this process's place."""
    environment = {name: value for name, value in os.environ.items() if name not in _OF_ROS}
    homes = [python.parent, *python.parents[1].glob("lib/python*/site-packages/isaacsim")]
    libraries = os.pathsep.join(f"{home}/exts/isaacsim.ros2.core/jazzy/lib" for home in homes)
    environment |= {"ROS_DISTRO": "jazzy", "LD_LIBRARY_PATH": libraries}
    isaac_folder().mkdir(parents=True, exist_ok=True)
    words = [str(python), str(SCRIPT), *["--window"] * window]
    os.execve(python, words, environment | loopback_environment(domain))
