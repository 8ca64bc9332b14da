# slam_toolbox (Jazzy, online asynchronous mapping) for a Unitree Go2. Keys left out keep the node's
# built-in defaults, among them the frames odom and map, the topic /scan and 5 cm cells.

slam_toolbox:
  ros__parameters:
    base_frame: base_link
    # Far returns are sparse, and the robot's pitch moves them most.
    max_laser_range: 10.0
    # Scans cover only the front half, so they must be taken close together to overlap.
    minimum_time_interval: 0.2
    minimum_travel_distance: 0.2
    minimum_travel_heading: 0.2
    # Otherwise a turn on the spot adds no scan. Releases without this key ignore it.
    check_min_dist_and_heading_precisely: true
    # These two count scans: keep the 5 m that they span at the default spacing.
    scan_buffer_size: 25
    loop_match_minimum_chain_size: 25
    map_update_interval: 2.0
