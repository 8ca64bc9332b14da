# An event, and when it last happened on the robot's clock.
Condition condition
float64 time
