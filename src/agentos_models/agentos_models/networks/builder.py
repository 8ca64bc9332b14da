"""The layers of a transformer, in 8 bits."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from agentos_models.networks.graph import Graph

# Without VNNI, x86 adds pairs of products in 16 bits, which weights of a full byte overflow.
_LARGEST_WEIGHT = 63


def quantised(weights: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """With a scale for each output, which is the first axis."""
    largest = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
    scales = np.maximum(largest, np.float32(1e-12)) / np.float32(_LARGEST_WEIGHT)
    return np.rint(weights / scales).astype(np.int8), scales.ravel()


class Builder(Graph):
    """Tokens are [1, count, width]."""

    def linear(self, x: str, name: str, *, exact: bool = False) -> str:
        """In 8 bits, unless it must be `exact`."""
        weights, bias = self.layer(name)
        if exact:
            return self.op("Add", self.op("MatMul", x, weights.T), bias)
        codes, scales = quantised(weights)
        return self.fused("DynamicQuantizeMatMul", x, codes.T, scales, "", bias)

    def levelled_linear(self, x: str, name: str) -> str:
        """For tokens of which a few are huge: at one scale, the rest would round to nothing."""
        (weights, bias), sizes = self.layer(name), self.op("ReduceL2", x, axes=[-1])
        codes, scales = quantised(weights)
        y = self.fused("DynamicQuantizeMatMul", self.op("Div", x, sizes), codes.T, scales)
        return self.op("Add", self.op("Mul", y, sizes), bias)

    def attention(self, inputs: Sequence[str], layers: Sequence[str], heads: int) -> str:
        """The `layers` project the queries, the keys and the values, and last the result."""
        projected = map(self.linear, inputs, layers)
        return self.linear(self.fused("MultiHeadAttention", *projected, num_heads=heads), layers[3])

    def model(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        for name in inputs:
            self.input(name)
        return self.serialised(outputs)
