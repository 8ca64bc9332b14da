<?xml version="1.0"?>
<package format="3">
  <name>agentos_learning</name>
  <version>0.1.0</version>
  <description>Training for the on-board models, and gated self-evolution.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos</exec_depend>
  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_eval</exec_depend>
  <exec_depend>agentos_memory</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_planner</exec_depend>
  <exec_depend>agentos_skills</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
