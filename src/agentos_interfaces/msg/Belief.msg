PlanarPose pose
string floor
Thing[] things
uint64 version  # Changes when the robot or a thing is found to have changed.
