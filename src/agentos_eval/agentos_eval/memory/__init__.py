"""Benchmarks of the lifelong memory."""
