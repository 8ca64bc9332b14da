"""What the robot believes and intends, drawn for rviz."""
