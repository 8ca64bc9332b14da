"""A picture's pixels, and a thing that was found among them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green and blue."""
Floats = NDArray[np.float32]

PERSON = "person"
SURE = 0.9
MAYBE_A_PERSON = 0.2


@dataclass(frozen=True)
class Box:
    """In pixels, from the top left corner."""

    label: str
    score: float
    left: float
    top: float
    right: float
    bottom: float

    @property
    def is_sure(self) -> bool:
        """A doubtful person makes a frame private, and is no evidence that anyone was there."""
        return self.score >= SURE

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def overlap(self, other: "Box") -> float:
        """Intersection over union."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        shared = max(width, 0) * max(height, 0)
        return shared and shared / (self.area + other.area - shared)
