<?xml version="1.0"?>
<package format="3">
  <name>agentos_cli</name>
  <version>0.1.0</version>
  <description>The agentos command.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos</exec_depend>
  <exec_depend>agentos_cloud_sync</exec_depend>
  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_isaac</exec_depend>
  <exec_depend>agentos_eval</exec_depend>
  <exec_depend>agentos_learning</exec_depend>
  <exec_depend>agentos_memory</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_perception</exec_depend>
  <exec_depend>agentos_planner</exec_depend>
  <exec_depend>agentos_simgate</exec_depend>
  <exec_depend>agentos_skills</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
