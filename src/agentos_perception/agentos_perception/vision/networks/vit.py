"""Two vision transformers: DINOv2 for a thing's looks, and the SigLIP that SmolVLM sees with."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.ndimage import zoom

from agentos_models.networks.builder import Builder
from agentos_perception.vision.models import CAPTION_SIDE, CROP_SIDE

_LAYERS, _EPSILON = 12, 1e-6
_MERGED = 4  # SmolVLM makes one token of each square of this many patches a side


class _Block(NamedTuple):
    """What a checkpoint calls the parts of a layer, and how its layers differ."""

    norms: tuple[str, str]
    attention: list[str]
    heads: int
    gelu: str
    gains: tuple[str, ...] = ()


_DINO = _Block(
    ("norm1", "norm2"),
    [f"attention.attention.{each}" for each in ("query", "key", "value")]
    + ["attention.output.dense"],
    6,
    "Gelu",
    ("layer_scale1.lambda1", "layer_scale2.lambda1"),
)
_SIGLIP = _Block(
    ("layer_norm1", "layer_norm2"),
    [f"self_attn.{each}_proj" for each in ("q", "k", "v", "out")],
    12,
    "FastGelu",
)


def write_dino(folder: Path, out: Path) -> None:
    """From a crop to its class token."""
    net = Builder(folder)
    patches, side = _patches(net, "embeddings.patch_embeddings.projection", CROP_SIDE)
    positions = net.weights("embeddings.position_embeddings")[0]
    trained = round((len(positions) - 1) ** 0.5)
    grid = positions[1:].reshape(trained, trained, -1)
    grid = zoom(grid, (side / trained, side / trained, 1), order=1, grid_mode=True, mode="nearest")
    patches = net.op("Add", patches, grid.reshape(side * side, -1))
    x = net.op("Concat", net.weights("embeddings.cls_token") + positions[0], patches, axis=1)
    x = net.norm(_encoded(net, x, "encoder.layer", _DINO), "layernorm", _EPSILON)
    out.write_bytes(net.model(["pixels"], [net.op("Gather", x, np.array(0, np.int64), axis=1)]))


def write_siglip(folder: Path, out: Path) -> None:
    """From a picture to the 64 tokens that stand for it in the language model."""
    net, at = Builder(folder), "model.vision_model"
    x, side = _patches(net, f"{at}.embeddings.patch_embedding", CAPTION_SIDE)
    x = net.op("Add", x, net.weights(f"{at}.embeddings.position_embedding.weight"))
    x = _encoded(net, x, f"{at}.encoder.layers", _SIGLIP)
    x, squares = net.norm(x, f"{at}.post_layernorm", _EPSILON), side // _MERGED
    x = net.op("Transpose", net.reshape(x, squares, _MERGED, squares, -1), perm=[0, 2, 1, 3])
    projection = net.weights("model.connector.modality_projection.proj.weight")
    x = net.op("MatMul", net.reshape(x, squares * squares, -1), projection.T)
    out.write_bytes(net.model(["pixels"], [x]))


def _patches(net: Builder, name: str, pixels: int) -> tuple[str, int]:
    """As tokens, and how many there are to a side."""
    weights, bias = net.layer(name)
    x = net.op("Conv", "pixels", weights, bias, strides=weights.shape[2:])
    tokens = net.op("Transpose", net.reshape(x, 1, len(bias), -1), perm=[0, 2, 1])
    return tokens, pixels // weights.shape[2]


def _encoded(net: Builder, x: str, prefix: str, block: _Block) -> str:
    for number in range(_LAYERS):
        at = f"{prefix}.{number}."
        for half, norm in enumerate(block.norms):
            y = net.norm(x, at + norm, _EPSILON)
            if half == 0:
                y = net.attention([y] * 3, [at + each for each in block.attention], block.heads)
            else:
                y = net.fused(block.gelu, net.linear(y, f"{at}mlp.fc1"))
                y = net.levelled_linear(y, f"{at}mlp.fc2")
            y = net.op("Mul", y, net.weights(at + block.gains[half])) if block.gains else y
            x = net.op("Add", x, y)
    return x
