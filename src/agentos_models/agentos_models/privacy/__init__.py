"""Whether a text may leave the robot."""

from agentos_models.privacy.gate import Judgement, TextGate, shared_gate

__all__ = ["Judgement", "TextGate", "shared_gate"]
