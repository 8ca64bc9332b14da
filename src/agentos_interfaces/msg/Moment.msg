# Of a rollout in the gate.
float64 time
uint32 step
PlanarPose pose
string floor
Thing[] moved  # At the end of a step: the things that the plan acts on.
