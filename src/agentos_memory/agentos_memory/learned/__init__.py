"""What a memory has learned from use: its feedback, its assets, and their effect."""
