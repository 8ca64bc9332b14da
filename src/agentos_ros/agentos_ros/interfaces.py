"""The workspace's generated interfaces, usable whether or not the workspace has been sourced."""

import ctypes
from pathlib import Path

from agentos_core.errors import UnavailableError

try:
    import agentos_interfaces
    import rclpy  # noqa: F401
except ImportError as error:
    raise UnavailableError(
        f"ROS nodes need the built workspace ({error}): run `make setup` in a checkout and use "
        "its .venv/bin/agentos, with your ROS install sourced if you built against one"
    ) from None

# ROS opens these by bare name, which finds them off the library path once they are loaded.
for _library in Path(agentos_interfaces.__file__).parents[3].glob("libagentos_interfaces__*.so"):
    ctypes.CDLL(str(_library))

from agentos_interfaces import action, msg, srv  # noqa: E402

__all__ = ["action", "msg", "srv"]
