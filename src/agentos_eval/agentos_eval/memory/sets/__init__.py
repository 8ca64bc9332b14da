"""Readers of the public memory sets, each in the format that its authors publish."""
