"""Training and measuring the language adapter."""

from agentos_learning.language.train import train_language

__all__ = ["train_language"]
