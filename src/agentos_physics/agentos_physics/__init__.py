"""A MuJoCo world and a walking robot, built from any scene."""
