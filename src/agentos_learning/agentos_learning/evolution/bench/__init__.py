"""Static against evolving, split by split."""

from agentos_learning.evolution.bench.findings import bench_evolve

__all__ = ["bench_evolve"]
