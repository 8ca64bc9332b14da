<?xml version="1.0"?>
<package format="3">
  <name>agentos_sim</name>
  <version>0.1.0</version>
  <description>The simulated robot: ground truth, sensors and faults.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>agentos_core</exec_depend>
  <exec_depend>agentos_isaac</exec_depend>
  <exec_depend>agentos_planner</exec_depend>
  <exec_depend>agentos_robot</exec_depend>
  <exec_depend>agentos_ros</exec_depend>
  <exec_depend>agentos_physics</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
