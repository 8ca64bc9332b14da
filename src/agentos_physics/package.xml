<?xml version="1.0"?>
<package format="3">
  <name>agentos_physics</name>
  <version>0.1.0</version>
  <description>A MuJoCo world and a walking robot, built from any scene.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
