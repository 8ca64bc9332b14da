string name
geometry_msgs/Vector3[] corners
string floor
string[] aliases
bool keepout
string[] tags
