"""What the planner notes of each task, and its use of the assets that come of that."""
