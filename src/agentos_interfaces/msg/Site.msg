# The scene as its file has the robot believe it. A bag has one map for each floor, in this order.
string source
string[] floors
Room[] rooms
bool detector
string profile  # The robot's profile and the safety contracts, as their files would have them.
string contracts
Belief belief
