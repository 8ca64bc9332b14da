"""Training of the privacy gate's reader."""

from agentos_learning.privacy.train import train_privacy

__all__ = ["train_privacy"]
