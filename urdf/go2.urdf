<?xml version="1.0"?>
<!--
  A mesh-free Unitree Go2. Hip positions, link lengths, joint limits and the total mass of 16.1 kg
  are the published ones; shapes, and the split of mass and inertia among links, are estimates.
-->
<robot name="go2">
  <material name="shell"><color rgba="0.72 0.74 0.78 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="7.3"/>
      <inertia ixx="0.026" iyy="0.11" izz="0.12" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0"/>
      <geometry><box size="0.56 0.19 0.12"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0" rpy="0 0 0"/>
      <geometry><box size="0.56 0.19 0.12"/></geometry>
    </collision>
    <visual>
      <origin xyz="0.305 0 -0.005" rpy="0 0 0"/>
      <geometry><box size="0.09 0.12 0.12"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0.305 0 -0.005" rpy="0 0 0"/>
      <geometry><box size="0.09 0.12 0.12"/></geometry>
    </collision>
  </link>

  <joint name="FL_hip_joint" type="revolute">
    <parent link="base_link"/>
    <child link="FL_hip"/>
    <origin xyz="0.1934 0.0465 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.0472" upper="1.0472" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="FL_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0005" iyy="0.0009" izz="0.0006" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.07 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.046" length="0.04"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <joint name="FL_thigh_joint" type="revolute">
    <parent link="FL_hip"/>
    <child link="FL_thigh"/>
    <origin xyz="0 0.0955 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.5708" upper="3.4907" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="FL_thigh">
    <inertial>
      <origin xyz="0 -0.02 -0.035"/>
      <mass value="1.25"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
    </collision>
  </link>
  <joint name="FL_calf_joint" type="revolute">
    <parent link="FL_thigh"/>
    <child link="FL_calf"/>
    <origin xyz="0 0 -0.213"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7227" upper="-0.83776" effort="45.43" velocity="15.7"/>
  </joint>
  <link name="FL_calf">
    <inertial>
      <origin xyz="0 0 -0.13"/>
      <mass value="0.25"/>
      <inertia ixx="0.0015" iyy="0.0015" izz="5e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="FR_hip_joint" type="revolute">
    <parent link="base_link"/>
    <child link="FR_hip"/>
    <origin xyz="0.1934 -0.0465 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.0472" upper="1.0472" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="FR_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0005" iyy="0.0009" izz="0.0006" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.07 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.046" length="0.04"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <joint name="FR_thigh_joint" type="revolute">
    <parent link="FR_hip"/>
    <child link="FR_thigh"/>
    <origin xyz="0 -0.0955 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.5708" upper="3.4907" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="FR_thigh">
    <inertial>
      <origin xyz="0 0.02 -0.035"/>
      <mass value="1.25"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
    </collision>
  </link>
  <joint name="FR_calf_joint" type="revolute">
    <parent link="FR_thigh"/>
    <child link="FR_calf"/>
    <origin xyz="0 0 -0.213"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7227" upper="-0.83776" effort="45.43" velocity="15.7"/>
  </joint>
  <link name="FR_calf">
    <inertial>
      <origin xyz="0 0 -0.13"/>
      <mass value="0.25"/>
      <inertia ixx="0.0015" iyy="0.0015" izz="5e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="RL_hip_joint" type="revolute">
    <parent link="base_link"/>
    <child link="RL_hip"/>
    <origin xyz="-0.1934 0.0465 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.0472" upper="1.0472" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="RL_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0005" iyy="0.0009" izz="0.0006" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.07 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.046" length="0.04"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <joint name="RL_thigh_joint" type="revolute">
    <parent link="RL_hip"/>
    <child link="RL_thigh"/>
    <origin xyz="0 0.0955 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.5236" upper="4.5379" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="RL_thigh">
    <inertial>
      <origin xyz="0 -0.02 -0.035"/>
      <mass value="1.25"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
    </collision>
  </link>
  <joint name="RL_calf_joint" type="revolute">
    <parent link="RL_thigh"/>
    <child link="RL_calf"/>
    <origin xyz="0 0 -0.213"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7227" upper="-0.83776" effort="45.43" velocity="15.7"/>
  </joint>
  <link name="RL_calf">
    <inertial>
      <origin xyz="0 0 -0.13"/>
      <mass value="0.25"/>
      <inertia ixx="0.0015" iyy="0.0015" izz="5e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>

  <joint name="RR_hip_joint" type="revolute">
    <parent link="base_link"/>
    <child link="RR_hip"/>
    <origin xyz="-0.1934 -0.0465 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.0472" upper="1.0472" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="RR_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.7"/>
      <inertia ixx="0.0005" iyy="0.0009" izz="0.0006" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.07 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.046" length="0.04"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <joint name="RR_thigh_joint" type="revolute">
    <parent link="RR_hip"/>
    <child link="RR_thigh"/>
    <origin xyz="0 -0.0955 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.5236" upper="4.5379" effort="23.7" velocity="30.1"/>
  </joint>
  <link name="RR_thigh">
    <inertial>
      <origin xyz="0 0.02 -0.035"/>
      <mass value="1.25"/>
      <inertia ixx="0.006" iyy="0.006" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.1065" rpy="0 0 0"/>
      <geometry><box size="0.04 0.026 0.213"/></geometry>
    </collision>
  </link>
  <joint name="RR_calf_joint" type="revolute">
    <parent link="RR_thigh"/>
    <child link="RR_calf"/>
    <origin xyz="0 0 -0.213"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.7227" upper="-0.83776" effort="45.43" velocity="15.7"/>
  </joint>
  <link name="RR_calf">
    <inertial>
      <origin xyz="0 0 -0.13"/>
      <mass value="0.25"/>
      <inertia ixx="0.0015" iyy="0.0015" izz="5e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.085" rpy="0 0 0"/>
      <geometry><box size="0.018 0.018 0.17"/></geometry>
    </collision>
    <visual>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.213" rpy="0 0 0"/>
      <geometry><sphere radius="0.022"/></geometry>
    </collision>
  </link>
</robot>
