<?xml version="1.0"?>
<package format="3">
  <name>agentos_planner</name>
  <version>0.1.0</version>
  <description>planner_node: language, plan search and the task loop.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_memory</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>agentos_skills</exec_depend>
  <exec_depend>agentos_verifier</exec_depend>
  <exec_depend>std_msgs</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
