"""Scores from a recorded trace alone, so that a live run and its bag cannot disagree."""
