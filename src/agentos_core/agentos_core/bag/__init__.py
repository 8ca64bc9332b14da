"""A run as a rosbag2, written and read without ROS."""
