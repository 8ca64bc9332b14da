# What the robot asks a person: whether a favour or a ride has been done, or a claim holds.
string text  # Empty when no question waits.
Ask[<=1] favour
Operate[<=1] ride
Condition[<=1] claim
