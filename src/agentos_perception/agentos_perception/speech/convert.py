"""Whisper's published weights as two 8-bit ONNX graphs that take sound of any length.

The usual exports encode 30 s whatever was said, which is most of the time that an order takes.
"""

import json
from pathlib import Path

import numpy as np
import onnx

from agentos_models.networks.graph import Graph

_BLOCK = 128
_HEAD_WIDTH = 64
_FLOAT, _INTEGER = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64


def write_encoder(folder: Path, out: Path) -> None:
    """From `mel` [1, 80, frames] to the keys and values that each layer of the decoder hears."""
    graph = _Graph(folder)
    x = graph.input("mel", _FLOAT, 3)
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        x = graph.op("Gelu", graph.op("Conv", x, *graph.layer(name), pads=[1, 1], strides=[stride]))
    x = graph.op("Squeeze", graph.op("Transpose", x, perm=[0, 2, 1]), [0])
    length = graph.op("Shape", x, end=1)
    places = graph.op("Slice", graph.weights("encoder.embed_positions.weight"), [0], length)
    x = graph.op("Add", x, places)
    for layer in graph.layers("encoder"):
        name = f"{layer}.self_attn"
        normal = graph.norm(x, f"{name}_layer_norm")
        x = graph.op("Add", x, graph.attend(normal, name, *graph.keys_and_values(normal, name)))
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")
    heard = (graph.keys_and_values(x, f"{layer}.encoder_attn") for layer in graph.layers("decoder"))
    out.write_bytes(graph.serialised([each for pair in heard for each in pair]))


def write_decoder(folder: Path, out: Path) -> None:
    """From more tokens to the logits after those `wanted`, and the keys and values so far."""
    graph = _Graph(folder)
    tokens, places, wanted = (graph.input(n, _INTEGER, 1) for n in ("tokens", "places", "wanted"))
    mask, layers = graph.input("mask", _FLOAT, 2), graph.layers("decoder")
    heard, past = (
        [[graph.input(f"{kind}.{layer}.{part}", _FLOAT, 3) for part in "kv"] for layer in layers]
        for kind in ("heard", "past")
    )
    table = graph.weights("decoder.embed_tokens.weight")
    x = graph.op(
        "Add",
        graph.op("Cast", graph.op("Gather", table.astype(np.float16), tokens), to=_FLOAT),
        graph.op("Gather", graph.weights("decoder.embed_positions.weight"), places),
    )
    present = []
    for layer, sound, (old_keys, old_values) in zip(layers, heard, past, strict=True):
        name = f"{layer}.self_attn"
        normal = graph.norm(x, f"{name}_layer_norm")
        keys, values = graph.keys_and_values(normal, name)
        keys = graph.op("Concat", old_keys, keys, axis=2)
        values = graph.op("Concat", old_values, values, axis=1)
        present += [keys, values]
        x = graph.op("Add", x, graph.attend(normal, name, keys, values, mask))
        name = f"{layer}.encoder_attn"
        x = graph.op("Add", x, graph.attend(graph.norm(x, f"{name}_layer_norm"), name, *sound))
        x = graph.feed_forward(x, layer)
    x = graph.norm(graph.op("Gather", x, wanted), "decoder.layer_norm")
    out.write_bytes(graph.serialised([graph.linear(x, "decoder.embed_tokens"), *present]))


class _Graph(Graph):
    opset, prefix = 20, "model."

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._config = json.loads((folder / "config.json").read_bytes())

    def layers(self, half: str) -> list[str]:
        return [f"{half}.layers.{index}" for index in range(self._config[f"{half}_layers"])]

    def linear(self, x: str, name: str, gain: float = 1.0) -> str:
        """Weights and activations are scaled by blocks, as a few of Whisper's are very large."""
        weight = self.weights(f"{name}.weight")
        rows, columns = weight.shape
        blocks = weight.reshape(rows, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        y = self.fused("MatMulNBits", x, packed, gain * scales[..., 0], **shape)
        bias = f"{name}.bias"
        return self.op("Add", y, gain * self.weights(bias)) if self.has(bias) else y

    def keys_and_values(self, x: str, name: str) -> tuple[str, str]:
        """[heads, width, length] and [heads, length, width]."""
        keys, values = (self.linear(x, f"{name}.{part}_proj") for part in "kv")
        return self._heads(keys, [1, 2, 0]), self._heads(values, [1, 0, 2])

    def attend(self, x: str, name: str, keys: str, values: str, mask: str = "") -> str:
        queries = self._heads(self.linear(x, f"{name}.q_proj", _HEAD_WIDTH**-0.5), [1, 0, 2])
        scores = self.op("MatMul", queries, keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.linear(self.reshape(mixed, 0, -1), f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", x, self.linear(self.op("Gelu", wide), f"{layer}.fc2"))

    def _heads(self, x: str, order: list[int]) -> str:
        return self.op("Transpose", self.reshape(x, 0, -1, _HEAD_WIDTH), perm=order)
