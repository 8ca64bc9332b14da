string reason
bool by_person
uint32 number  # Set by the robot, which counts its stops.
bool cleared
