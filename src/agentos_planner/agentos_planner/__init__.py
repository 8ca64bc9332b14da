"""planner_node: language, plan search and the task loop."""
