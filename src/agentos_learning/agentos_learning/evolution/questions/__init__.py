"""Learning from what users say of the memory's answers."""
