string status  # ok, failed, collided, blocked, stopped or denied.
string message
PlanarPose[] trail
