"""Gated self-evolution: diagnose, propose, compile, gate, and confirm the stack."""
