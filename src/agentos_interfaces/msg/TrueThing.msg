string name
string at
geometry_msgs/Vector3[<=1] position
string floor
string state
float64 yaw
string status
