"""BERT, from the ids of one text to a vector for each of its tokens."""

import json
from pathlib import Path

import numpy as np
from onnx import TensorProto

from agentos_models.networks.builder import Builder

_ATTENTION = ("self.query", "self.key", "self.value", "output.dense")


def write_bert(folder: Path, out: Path) -> None:
    net, config = Builder(folder), json.loads((folder / "config.json").read_bytes())
    epsilon = config["layer_norm_eps"]
    ids, positions = (net.input(name, TensorProto.INT64, 2) for name in ("ids", "positions"))
    words = net.weights("embeddings.word_embeddings.weight").astype(np.float16)
    places = net.weights("embeddings.position_embeddings.weight")
    places = places + net.weights("embeddings.token_type_embeddings.weight")[0]
    x = net.op("Cast", net.op("Gather", words, ids), to=TensorProto.FLOAT)
    x = net.op("Add", x, net.op("Gather", places, positions))
    x = net.norm(x, "embeddings.LayerNorm", epsilon)
    for number in range(config["num_hidden_layers"]):
        at = f"encoder.layer.{number}."
        layers = [f"{at}attention.{each}" for each in _ATTENTION]
        y = net.attention([x] * 3, layers, config["num_attention_heads"])
        x = net.norm(net.op("Add", x, y), f"{at}attention.output.LayerNorm", epsilon)
        y = net.fused("Gelu", net.linear(x, f"{at}intermediate.dense"))
        y = net.levelled_linear(y, f"{at}output.dense")
        x = net.norm(net.op("Add", x, y), f"{at}output.LayerNorm", epsilon)
    out.write_bytes(net.serialised([x]))
