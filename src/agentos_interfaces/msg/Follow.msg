PlanarPose[] route  # For each pose after the first: turn to its yaw, then walk straight to it.
float64 speed
string target
string floor
bool pushing  # The first leg pushes the target, and the second backs away.
