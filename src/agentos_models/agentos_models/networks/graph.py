"""An ONNX graph, written operator by operator from a checkpoint's weights."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Operand = str | list[int] | NDArray[Any]
"""The name of a value in the graph, or a constant."""

_FUSED = "com.microsoft"


class Graph:
    """Each method takes and returns the names of values. `prefix` begins the checkpoint's keys."""

    opset, prefix = 17, ""

    def __init__(self, folder: Path) -> None:
        self._checkpoint: Any = safe_open(folder / "model.safetensors", "np")
        self._graph = helper.make_graph([], "network", [], [])
        self._names = map("v{}".format, count())

    def has(self, key: str) -> bool:
        return self.prefix + key in set(self._checkpoint.keys())

    def weights(self, key: str) -> NDArray[np.float32]:
        return np.asarray(self._checkpoint.get_tensor(self.prefix + key), np.float32)

    def layer(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.weights(f"{name}.weight"), self.weights(f"{name}.bias")

    def input(self, name: str, kind: int = TensorProto.FLOAT, rank: int = 0) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * rank or None))
        return name

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        output = next(self._names)
        self._graph.node.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def fused(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """One of ONNX Runtime's own operators."""
        return self.op(kind, *operands, domain=_FUSED, **attributes)

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, list(shape))

    def norm(self, x: str, name: str, epsilon: float = 1e-5) -> str:
        return self.op("LayerNormalization", x, *self.layer(name), epsilon=epsilon)

    def serialised(self, outputs: Sequence[str]) -> bytes:
        made = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs)
        self._graph.output.extend(made)
        versions = [helper.make_opsetid("", self.opset), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(self._graph, opset_imports=versions, ir_version=9)
        return bytes(model.SerializeToString())

    def _constant(self, value: list[int] | NDArray[Any]) -> str:
        name = next(self._names)
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
