"""Benchmarks and their task generators."""
