"""From a camera's frames to things on the map, each under its own name."""
