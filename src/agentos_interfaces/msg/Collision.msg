# A contact that no step intended.
float64 time
string part  # The robot, or what it carries or pushes.
string other  # A thing's name, a wall or the ground.
