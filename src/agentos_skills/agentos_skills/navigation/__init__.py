"""Routes for the robot's real footprint, and where to stand at their end."""
