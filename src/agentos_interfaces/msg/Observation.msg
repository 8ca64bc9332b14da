float64 time
PlanarPose pose
string floor
Thing[] things  # The latest sighting of each.
bool fallen
string posture
Fact[] facts
bool simulated  # Only then can approval be automatic.
string unready  # Why the robot cannot move now, or its pose cannot be trusted.
