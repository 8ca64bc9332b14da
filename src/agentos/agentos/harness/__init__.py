"""The model-driven harness: a main model plans, delegates subgoals and answers to the verifier."""

from agentos.harness.harness import Harness

__all__ = ["Harness"]
