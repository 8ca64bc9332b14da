"""Assets: what a robot has learned from use, as records in a small JSON language."""
