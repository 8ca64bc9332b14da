"""Finding out what a goal depends on: where things are, and how they are."""
