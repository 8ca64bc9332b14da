"""A generated month of robot life, and questions about it."""
