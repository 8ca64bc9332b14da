<?xml version="1.0"?>
<package format="3">
  <name>agentos_memory</name>
  <version>0.1.0</version>
  <description>memory_node: the one writer of the robot's belief, and its lifelong memory.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
