<?xml version="1.0"?>
<package format="3">
  <name>agentos_core</name>
  <version>0.1.0</version>
  <description>Scenes, maps, goals, plans, skill declarations and the protocols between the parts.</description>
  <maintainer email="maintainers@agentos.invalid">AgentOS maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-shapely</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-yaml</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
