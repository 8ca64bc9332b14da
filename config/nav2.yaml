# Nav2 (Jazzy) for a Unitree Go2. AgentOS plans the routes and only ever calls FollowPath, so there is
# no planner, behaviour tree or global costmap. Launch sets the map file, footprint, topics and frames.

map_server:
  ros__parameters:
    frame_id: map

amcl:
  ros__parameters:
    base_frame_id: base_link
    odom_frame_id: odom
    scan_topic: /scan
    # Its transform is dated this far ahead, so a frozen AMCL is noticed this much later.
    transform_tolerance: 0.3
    # The bridge publishes /initialpose.
    set_initial_pose: false
    # Legs slip sideways even when told to walk straight.
    robot_model_type: nav2_amcl::OmniMotionModel
    # Less motion noise than the default 0.2, which spreads particles wider than the gap to a wall.
    alpha1: 0.05
    alpha2: 0.05
    alpha3: 0.05
    alpha4: 0.05
    alpha5: 0.05
    # Frequent updates keep each correction small.
    update_min_d: 0.05
    update_min_a: 0.05
    # Beams are picked evenly from all bins, and those behind the robot are NaN.
    max_beams: 180
    sigma_hit: 0.1
    z_hit: 0.9
    z_rand: 0.1

controller_server:
  ros__parameters:
    controller_frequency: 20.0
    odom_topic: /odom
    enable_stamped_cmd_vel: false
    # Stand and wait this long for a blocked path to clear before the goal fails.
    failure_tolerance: 2.0
    costmap_update_timeout: 1.0
    progress_checker_plugins: [progress_checker]
    goal_checker_plugins: [goal_checker]
    controller_plugins: [FollowPath]
    progress_checker:
      plugin: nav2_controller::SimpleProgressChecker
      required_movement_radius: 0.1
      movement_time_allowance: 15.0
    goal_checker:
      # PositionGoalChecker is missing from early Jazzy releases; a tolerance above pi does the same.
      plugin: nav2_controller::SimpleGoalChecker
      xy_goal_tolerance: 0.1
      yaw_goal_tolerance: 3.2
    FollowPath:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
      desired_linear_vel: 0.5
      allow_reversing: false
      transform_tolerance: 0.3
      # Routes pass 8 cm from walls. A short lookahead cuts corners less, but weaves at full speed.
      use_velocity_scaled_lookahead_dist: true
      lookahead_time: 0.7
      min_lookahead_dist: 0.15
      max_lookahead_dist: 0.35
      # Turn on the spot rather than swing wide.
      use_rotate_to_heading: true
      rotate_to_heading_min_angle: 0.35
      rotate_to_heading_angular_vel: 1.0
      # Each command is one step from the measured turn rate, and legs ignore very small ones.
      max_angular_accel: 6.0
      # Slowing down in curves is the only thing that keeps the turn rate under 1 rad/s.
      regulated_linear_scaling_min_radius: 0.9
      regulated_linear_scaling_min_speed: 0.1
      # Being near a wall is normal, and no reason to slow down.
      use_cost_regulated_linear_velocity_scaling: false
      approach_velocity_scaling_dist: 0.5
      min_approach_linear_velocity: 0.1
      # A turn on the spot is projected for all of this time, even past the heading that it ends at.
      max_allowed_time_to_collision_up_to_carrot: 0.5

local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      robot_base_frame: base_link
      footprint: "[[0.35, 0.155], [0.35, -0.155], [-0.35, -0.155], [-0.35, 0.155]]"
      footprint_padding: 0.0
      rolling_window: true
      width: 3
      height: 3
      # Rounding to 5 cm cells could use up the whole gap to a wall.
      resolution: 0.025
      update_frequency: 10.0
      plugins: [obstacle_layer, inflation_layer]
      filters: [keepout_filter]
      obstacle_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        # Heights are taken in odom, where a walking robot pitches and drifts: accept them all.
        min_obstacle_height: -100.0
        max_obstacle_height: 100.0
        observation_sources: scan
        scan:
          topic: /scan
          data_type: LaserScan
          min_obstacle_height: -100.0
          max_obstacle_height: 100.0
          marking: true
          clearing: true
          # An infinite range clears its ray; NaN means unknown and changes nothing.
          inf_is_valid: true
      inflation_layer:
        plugin: nav2_costmap_2d::InflationLayer
        # Just over the footprint's half diagonal.
        inflation_radius: 0.45
      keepout_filter:
        plugin: nav2_costmap_2d::KeepoutFilter
        # The bridge publishes this topic, and the mask that it names.
        filter_info_topic: /costmap_filter_info
        transform_tolerance: 0.3

collision_monitor:
  ros__parameters:
    base_frame_id: base_link
    odom_frame_id: odom
    cmd_vel_in_topic: cmd_vel_nav
    cmd_vel_out_topic: cmd_vel_checked
    enable_stamped_cmd_vel: false
    state_topic: collision_monitor_state
    transform_tolerance: 0.3
    # The robot stops when the newest scan is older than this.
    source_timeout: 0.5
    observation_sources: [scan]
    scan:
      type: scan
      topic: /scan
    polygons: [approach]
    approach:
      type: polygon
      action_type: approach
      # Shared with the costmap, so that the footprint is set in one place.
      footprint_topic: local_costmap/published_footprint
      time_before_collision: 1.0
      simulation_time_step: 0.05
      # A chair leg fills few bins, but one stray return should not stop the robot.
      min_points: 2
