"""What the launch files share. It needs ROS's launch packages."""
