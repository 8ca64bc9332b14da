"""The table of nodes, which both the launch file and `agentos up` start from."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agentos_core.settings import Settings

MEMORY = "memory_node"
VERIFIER = "verifier_node"
RUNNER = "skill_runner"
GATE = "simgate_node"
PLANNER = "planner_node"
SIMULATOR = "sim_robot"
BRIDGE = "robot_bridge"
STAND_IN = "stand_in"
CLOUD_SYNC = "cloud_sync"
MARKERS = "markers"
PERCEPTION = "perception_node"
THE_ROBOT = "the robot"
"""In place of a node's name: SIMULATOR or BRIDGE, whichever the graph has."""

# The matrices here are small: more threads only spin, and take a core from the physics.
# With a heap for each thread, a node keeps what each has ever needed at once.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}

AGENT = {
    PLANNER: "agentos_planner",
    GATE: "agentos_simgate",
    RUNNER: "agentos_skills",
    VERIFIER: "agentos_verifier",
    MEMORY: "agentos_memory",
}
"""Each node's executable has the node's name, and runs `main` in its module's `node` module."""
PACKAGES = AGENT | {SIMULATOR: "agentos_sim"}
ON_HARDWARE = AGENT | {BRIDGE: "agentos_robot"}
WITH_A_STAND_IN = {STAND_IN: "agentos_sim.stand_in"}
"""No node watches it: the driver must notice its loss, as it would a real robot's."""

WITH_A_HUB = {CLOUD_SYNC: "agentos_cloud_sync"}
WITH_A_CAMERA = {PERCEPTION: "agentos_perception"}
WITH_MARKERS = {MARKERS: "agentos.markers"}
"""The robot works on without these: no node watches them, and they are started again."""
RESPAWN_S = 5.0


def helpers(settings: "Settings") -> dict[str, str]:
    """The nodes that the robot works on without."""
    wanted = (
        (WITH_A_HUB, settings.hub),
        (WITH_A_CAMERA, settings.camera_topic),
        (WITH_MARKERS, settings.markers or settings.rviz),
    )
    return {node: module for nodes, on in wanted if on for node, module in nodes.items()}


def watched(hardware: str) -> dict[str, str]:
    """The nodes that watch each other."""
    return PACKAGES if hardware == "none" else ON_HARDWARE
