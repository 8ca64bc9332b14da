"""Runs Isaac Sim for AgentOS. `agentos isaac` and the compose file start it, on loopback."""

import argparse
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

_EXTENSIONS = (
    "isaacsim.ros2.bridge",
    "isaacsim.ros2.sim_control",
    "isaacsim.robot.policy.examples",
)


def _is_confined() -> bool:
    profile = Path(os.environ.get("FASTRTPS_DEFAULT_PROFILES_FILE", ""))
    return (
        os.environ.get("RMW_IMPLEMENTATION") == "rmw_fastrtps_cpp"
        and os.environ.get("ROS_DOMAIN_ID") in [str(domain) for domain in range(1, 60)]
        and profile.is_file()
        and {each.text for each in ElementTree.parse(profile).iterfind(".//{*}address")}
        == {"127.0.0.1"}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="Show the stage.")
    window = parser.parse_known_args()[0].window
    if not _is_confined():
        sys.exit("Isaac Sim must be kept from the robot's network: start it with `agentos isaac`")

    from isaacsim import SimulationApp

    app = SimulationApp({"headless": not window, "disable_viewport_updates": not window})
    from isaacsim.core.experimental.utils.app import enable_extension

    for name in _EXTENSIONS:
        enable_extension(name)
        app.update()
    # Last, so that the libraries beside this package do not replace Isaac Sim's own.
    sys.path.append(str(Path(__file__).parents[2]))
    from agentos_isaac.inside.simulation import Simulation

    simulation = Simulation()
    print(f"AgentOS: ready in ROS domain {os.environ['ROS_DOMAIN_ID']}", flush=True)
    while app.is_running():
        simulation.between_frames()
        app.update()
    app.close()


if __name__ == "__main__":
    main()
