"""What must be installed: the models, ROS's packages and Unitree's SDK."""

import os
import sys
from importlib import metadata
from pathlib import Path

from agentos.bringup.nav2 import LIFECYCLE
from agentos.doctor.check import Check
from agentos_core.errors import UnavailableError
from agentos_core.settings import LOOPBACK
from agentos_models import store
from agentos_models.sources import FOLDER_VARIABLE
from agentos_robot.go2.sdk import require_sdk

_PACKAGES = (
    *("agentos", "ros2launch", "launch_ros", "tf2_ros_py", "robot_state_publisher"),
    *LIFECYCLE.values(),
    *("nav2_lifecycle_manager", "nav2_regulated_pure_pursuit_controller", "nav2_simple_commander"),
)
_FOR_MAPPING = "slam_toolbox"


def models() -> Check:
    files = [store.language_model_file(), store.language_tokenizer_file()]
    files += [store.embedder_file(), store.embedder_tokenizer_file()]
    if missing := [file.name for file in files if not file.is_file()]:
        fix = f"{sys.executable} -m agentos_models; offline, first set {FOLDER_VARIABLE}"
        return Check("models", "fail", f"{files[0].parent} lacks {', '.join(missing)}", fix)
    return Check("models", "ok", f"the language model and the embedder are in {files[0].parent}")


def packages(*, needed: bool) -> Check:
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    index = "share/ament_index/resource_index/packages/*"
    found = {marker.name for prefix in prefixes for marker in Path(prefix).glob(index)}
    fix = "source ROS 2 Jazzy, run `rosdep install -i --from-paths src`, source install/setup.bash"
    if missing := [name for name in _PACKAGES if name not in found]:
        detail = f"the launch files need {', '.join(missing)}; `agentos up` does not"
        return Check("packages", "fail" if needed else "warn", detail, fix)
    if _FOR_MAPPING not in found:
        return Check("packages", "warn", f"making a map needs {_FOR_MAPPING}", fix)
    return Check("packages", "ok", "this shell has all that the launch files need")


def sdk(interface: str | None) -> Check:
    """Without an interface there may be no Go2, so nothing fails."""
    try:
        require_sdk(interface or "")
    except UnavailableError as error:
        detail, _, fix = str(error).partition(": ")
        if interface != LOOPBACK:
            detail += "; a real Go2 needs it, and the stand-in's copy does not count"
        return Check("sdk", "fail" if interface else "warn", detail, fix)
    cyclone, own = _version("cyclonedds"), _version("unitree_sdk2py")
    if not cyclone.startswith("0.10."):
        detail = f"the SDK needs cyclonedds 0.10.x, and has {cyclone or 'an unknown version'}"
        return Check("sdk", "fail" if interface else "warn", detail, "make clean setup sdk")
    if not own and interface != LOOPBACK:
        detail = "unitree_sdk2py was not installed from Unitree's own package"
        return Check("sdk", "warn", detail, "remove that copy, then make sdk")
    which = f"unitree_sdk2py {own}" if own else "the stand-in's copy"
    return Check("sdk", "ok", f"{which}, with cyclonedds {cyclone}")


def _version(distribution: str) -> str:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""
