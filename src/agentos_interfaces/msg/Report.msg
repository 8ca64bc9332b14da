string status  # ok, failed, blocked, stopped or denied.
string message
PlanarPose[] trail
