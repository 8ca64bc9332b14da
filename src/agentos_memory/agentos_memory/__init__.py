"""memory_node: the one writer of the robot's belief, and its lifelong memory."""
