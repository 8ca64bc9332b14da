geometry_msgs/Vector3 position
float64 yaw
string target
