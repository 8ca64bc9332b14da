<?xml version="1.0"?>
<package format="3">
  <name>agentos_isaac</name>
  <version>0.1.0</version>
  <description>Isaac Sim as a physics back end, and scenes as USD.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_physics</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>simulation_interfaces</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
