# A thing as believed or seen. Here and elsewhere, a sequence of at most one is an optional value.
string name
string kind
geometry_msgs/Vector3 size
geometry_msgs/Vector3[<=1] position  # Of the centre; empty if unknown.
float64 yaw
string floor
string at  # What holds or supports an item.
float64[<=1] mass
string[<=1] state
string key
string button
string[] floors
string[] aliases
string[] tags
float64 seen_at  # On the robot's clock; -1 if never.
bool moving
float64 friction
bool felt  # In a sighting, mass, friction and a lock are known only if this is set.
bool guessed  # Its mass is only a guess.
string[] looks  # What anyone would see, such as "red jacket".
string status  # What it can be seen to be for now, such as "on".
