"""The table of nodes, which both the launch file and `agentos up` start from."""

MEMORY = "memory_node"
VERIFIER = "verifier_node"
RUNNER = "skill_runner"
GATE = "simgate_node"
PLANNER = "planner_node"
SIMULATOR = "sim_robot"
CLOUD_SYNC = "cloud_sync"

# The matrices here are small: more threads only spin, and take a core from the physics.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}

PACKAGES = {
    PLANNER: "agentos_planner",
    SIMULATOR: "agentos_sim",
    GATE: "agentos_simgate",
    RUNNER: "agentos_skills",
    VERIFIER: "agentos_verifier",
    MEMORY: "agentos_memory",
}
"""Each node's executable has the node's name, and runs `main` in its package's `node` module."""

WITH_A_HUB = {CLOUD_SYNC: "agentos_cloud_sync"}
"""The robot works on without these: no node watches them, and they are started again."""
RESPAWN_S = 5.0
