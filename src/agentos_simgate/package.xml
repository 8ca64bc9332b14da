<?xml version="1.0"?>
<package format="3">
  <name>agentos_simgate</name>
  <version>0.1.0</version>
  <description>simgate_node: checks a plan in layers, ending with a physics rollout.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_isaac</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>agentos_physics</exec_depend>
  <exec_depend>agentos_skills</exec_depend>
  <exec_depend>agentos_verifier</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
