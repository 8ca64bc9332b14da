<?xml version="1.0"?>
<package format="3">
  <name>agentos_perception</name>
  <version>0.1.0</version>
  <description>Speech and camera: hearing, speaking, and perception_node.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_memory</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_planner</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>tf2_ros_py</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
