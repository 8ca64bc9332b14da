"""The simulated robot: ground truth, sensors and faults."""
