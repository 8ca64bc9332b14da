PlanarPose pose
string floor
Thing[] things
uint64 version  # Changes when the robot or a thing is found to have changed.
string posture  # standing or sitting.
Fact[] facts
float64 time  # Of the latest observation, on the robot's clock.
