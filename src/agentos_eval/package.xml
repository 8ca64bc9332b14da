<?xml version="1.0"?>
<package format="3">
  <name>agentos_eval</name>
  <version>0.1.0</version>
  <description>Benchmarks and their task generators.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos</exec_depend>
  <exec_depend>agentos_cloud_sync</exec_depend>
  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_isaac</exec_depend>
  <exec_depend>agentos_memory</exec_depend>
  <exec_depend>agentos_models</exec_depend>
  <exec_depend>agentos_perception</exec_depend>
  <exec_depend>agentos_physics</exec_depend>
  <exec_depend>agentos_robot</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>agentos_sim</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>agentos_planner</exec_depend>
  <exec_depend>agentos_simgate</exec_depend>
  <exec_depend>agentos_skills</exec_depend>
  <exec_depend>agentos_verifier</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
