float64 time
PlanarPose pose
string floor
Thing[] things  # The latest sighting of each.
bool fallen
