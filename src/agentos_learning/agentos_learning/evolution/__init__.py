"""Gated self-evolution: diagnose, propose, compile, gate, and confirm the stack."""

from agentos_learning.evolution.rounds import Report, evolve

__all__ = ["Report", "evolve"]
