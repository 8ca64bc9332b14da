# A pose in the map frame: metres and radians.
float64 x
float64 y
float64 yaw
