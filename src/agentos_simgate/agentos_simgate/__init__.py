"""simgate_node: checks a plan in layers, ending with a physics rollout."""
