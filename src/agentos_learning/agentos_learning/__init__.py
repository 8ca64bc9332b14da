"""Training for the on-board models."""
