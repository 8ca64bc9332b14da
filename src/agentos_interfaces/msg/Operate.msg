string verb  # open, close, unlock, press, inspect, ride, sit, stand or look.
string target
string detail  # The key for unlock, and the floor for ride.
