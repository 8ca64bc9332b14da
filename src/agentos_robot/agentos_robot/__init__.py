"""Real robots: the Go2 driver, and the bridge that makes any Nav2 base the agent's robot."""
