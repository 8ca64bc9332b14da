"""The benchmark's scenes. Each is kept as a compact plan, and drawn into the cache when needed."""
