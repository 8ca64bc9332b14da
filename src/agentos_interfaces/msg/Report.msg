string status  # ok, failed, collided, blocked, stopped, denied or declined.
string message
PlanarPose[] trail
