"""An ONNX graph, written layer by layer from a checkpoint's weights."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors import safe_open

from agentos_perception.vision.boxes import Floats

Operand = str | NDArray[Any]
"""The name of a value in the graph, or a constant."""

_FUSED = "com.microsoft"
# Without VNNI, x86 adds pairs of products in 16 bits, which weights of a full byte overflow.
_LARGEST_WEIGHT = 63


def quantised(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    """With a scale for each output, which is the first axis."""
    largest = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
    scales = np.maximum(largest, np.float32(1e-12)) / np.float32(_LARGEST_WEIGHT)
    return np.rint(weights / scales).astype(np.int8), scales.ravel()


class Builder:
    """Each layer takes and returns the names of values. Tokens are [1, count, width]."""

    def __init__(self, folder: Path) -> None:
        self._checkpoint: Any = safe_open(folder / "model.safetensors", "np")
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._names = map("v{}".format, count())

    def weights(self, key: str) -> Floats:
        return np.asarray(self._checkpoint.get_tensor(key), np.float32)

    def layer(self, name: str) -> tuple[Floats, Floats]:
        return self.weights(f"{name}.weight"), self.weights(f"{name}.bias")

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def fused(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """One of ONNX Runtime's own operators."""
        return self.op(kind, *operands, domain=_FUSED, **attributes)

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, np.array(shape, np.int64))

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

    def norm(self, x: str, name: str, epsilon: float) -> str:
        return self.op("LayerNormalization", x, *self.layer(name), epsilon=epsilon)

    def attention(self, inputs: Sequence[str], layers: Sequence[str], heads: int) -> str:
        """The `layers` project the queries, the keys and the values, and last the result."""
        projected = map(self.linear, inputs, layers)
        return self.linear(self.fused("MultiHeadAttention", *projected, num_heads=heads), layers[3])

    def model(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        given, made = (
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in names]
            for names in (inputs, outputs)
        )
        graph = helper.make_graph(self._nodes, "network", given, made, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())

    def _constant(self, value: NDArray[Any]) -> str:
        name = next(self._names)
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
