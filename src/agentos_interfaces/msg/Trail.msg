PlanarPose[] poses
string floor
bool carrying
