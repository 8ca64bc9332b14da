"""The table of nodes, which both the launch file and `agentos up` start from."""

MEMORY = "memory_node"
VERIFIER = "verifier_node"
RUNNER = "skill_runner"
GATE = "simgate_node"
PLANNER = "planner_node"
SIMULATOR = "sim_robot"

PACKAGES = {
    PLANNER: "agentos_planner",
    SIMULATOR: "agentos_sim",
    GATE: "agentos_simgate",
    RUNNER: "agentos_skills",
    VERIFIER: "agentos_verifier",
    MEMORY: "agentos_memory",
}
"""Each node's executable has the node's name, and runs `main` in its package's `node` module."""
