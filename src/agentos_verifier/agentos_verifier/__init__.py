"""verifier_node: judges conditions from what the robot observes."""
