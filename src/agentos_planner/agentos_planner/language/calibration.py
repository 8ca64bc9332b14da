"""How likely a reading is to be right: a logistic model that can go on learning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from agentos_core.files import Schema, read_json

VERSION = 1
FILE = "router.json"
_NEWTON_STEPS = 25

Features = Mapping[str, float]


@dataclass(frozen=True)
class Sample:
    features: Features
    right: bool
    weight: float = 1.0


class Calibration(Schema):
    """A Gaussian belief about the weights, so that new samples count by how much was known."""

    version: Annotated[int, Field(ge=1, le=VERSION)] = VERSION
    features: list[str]
    weights: list[float]
    precision: list[list[float]]

    @model_validator(mode="after")
    def _square(self) -> "Calibration":
        if {len(self.weights), len(self.precision), *map(len, self.precision)} != {
            len(self.features)
        }:
            raise ValueError("weights and precision need one entry for each feature")
        return self

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        return read_json(cls, path)

    def probability(self, features: Features) -> float:
        return float(_logistic(self._rows([features]) @ self.weights)[0])

    def updated(self, samples: Sequence[Sample], keep: float = 1.0) -> "Calibration":
        """The belief after the samples. `keep` scales how firmly the result is held."""
        if not samples:
            return self
        rows, prior = self._rows([each.features for each in samples]), np.array(self.precision)
        right, counts = np.array([(each.right, each.weight) for each in samples], float).T
        weights = np.array(self.weights)
        for _ in range(_NEWTON_STEPS):
            chances = _logistic(rows @ weights)
            slope = rows.T @ (counts * (chances - right)) + prior @ (weights - self.weights)
            curvature = (rows.T * counts * chances * (1 - chances)) @ rows
            step = np.linalg.solve(curvature + prior, slope)
            weights -= step / max(1.0, np.abs(step).max())  # a full step can overshoot
        return Calibration(
            features=self.features,
            weights=weights.round(4).tolist(),
            precision=(prior + keep * curvature).round(4).tolist(),
        )

    def _rows(self, each: Sequence[Features]) -> NDArray[np.float64]:
        return np.array([[one.get(name, 0.0) for name in self.features] for one in each])


def _logistic(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray((1 + np.tanh(values / 2)) / 2, np.float64)
