"""The benchmark of long tasks in a world that the robot cannot fully see."""
