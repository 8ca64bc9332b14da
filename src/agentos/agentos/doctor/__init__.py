"""What `agentos doctor` checks. Nothing here commands a robot."""
