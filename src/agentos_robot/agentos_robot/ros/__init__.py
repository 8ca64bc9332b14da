"""The bridge's side of ROS. tf2_ros and Nav2 are imported only by the settings that need them."""
