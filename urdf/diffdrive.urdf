<?xml version="1.0"?>
<!-- A generic differential-drive base: two driven wheels, and a ball caster at each end. -->
<robot name="diffdrive">
  <material name="shell"><color rgba="0.2 0.55 0.5 1"/></material>
  <material name="tyre"><color rgba="0.15 0.15 0.15 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.03"/>
      <mass value="20"/>
      <inertia ixx="0.3" iyy="0.45" izz="0.6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.11"/>
      <geometry><box size="0.5 0.38 0.26"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.11"/>
      <geometry><box size="0.5 0.38 0.26"/></geometry>
    </collision>
    <visual>
      <origin xyz="0.21 0 -0.029"/>
      <geometry><sphere radius="0.03"/></geometry>
      <material name="tyre"/>
    </visual>
    <collision>
      <origin xyz="0.21 0 -0.029"/>
      <geometry><sphere radius="0.03"/></geometry>
    </collision>
    <visual>
      <origin xyz="-0.21 0 -0.029"/>
      <geometry><sphere radius="0.03"/></geometry>
      <material name="tyre"/>
    </visual>
    <collision>
      <origin xyz="-0.21 0 -0.029"/>
      <geometry><sphere radius="0.03"/></geometry>
    </collision>
  </link>

  <joint name="left_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="left_wheel"/>
    <origin xyz="0 0.13 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="6" velocity="20"/>
  </joint>
  <link name="left_wheel">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="1"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.06"/></geometry>
      <material name="tyre"/>
    </visual>
    <collision>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.06"/></geometry>
    </collision>
  </link>

  <joint name="right_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="right_wheel"/>
    <origin xyz="0 -0.13 0"/>
    <axis xyz="0 1 0"/>
    <limit effort="6" velocity="20"/>
  </joint>
  <link name="right_wheel">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="1"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.06"/></geometry>
      <material name="tyre"/>
    </visual>
    <collision>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.06"/></geometry>
    </collision>
  </link>
</robot>
