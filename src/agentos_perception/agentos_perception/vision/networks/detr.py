"""DETR: from pixels and the positions of their cells to 100 guesses, each with its box."""

from pathlib import Path

from agentos_models.networks.builder import Builder
from agentos_perception.vision.networks.resnet import resnet

_LAYERS, _HEADS, _WIDTH, _EPSILON = 6, 8, 256, 1e-5


def write_detr(folder: Path, out: Path) -> None:
    net = Builder(folder)
    x = net.op("Conv", resnet(net, "pixels", folder), *net.layer("model.input_projection"))
    x = net.op("Transpose", net.reshape(x, 1, _WIDTH, -1), perm=[0, 2, 1])
    for number in range(_LAYERS):
        at, placed = f"model.encoder.layers.{number}", net.op("Add", x, "positions")
        x = _feed(net, _attend(net, x, [placed, placed, x], f"{at}.self_attn"), at)
    cells, placed = x, net.op("Add", x, "positions")
    slots = net.weights("model.query_position_embeddings.weight")[None]
    x = net.op("Identity", slots * 0)
    for number in range(_LAYERS):
        at, asking = f"model.decoder.layers.{number}", net.op("Add", x, slots)
        x = _attend(net, x, [asking, asking, x], f"{at}.self_attn")
        x = _attend(net, x, [net.op("Add", x, slots), placed, cells], f"{at}.encoder_attn")
        x = _feed(net, x, at)
    x = box = net.norm(x, "model.decoder.layernorm", _EPSILON)
    for number, squash in enumerate(("Relu", "Relu", "Sigmoid")):
        box = net.op(squash, net.linear(box, f"bbox_predictor.layers.{number}", exact=True))
    chances = net.op("Softmax", net.linear(x, "class_labels_classifier", exact=True))
    out.write_bytes(net.model(["pixels", "positions"], [chances, box]))


def _attend(net: Builder, x: str, inputs: list[str], at: str) -> str:
    layers = [f"{at}.{each}_proj" for each in ("q", "k", "v", "out")]
    x = net.op("Add", x, net.attention(inputs, layers, _HEADS))
    return net.norm(x, f"{at}_layer_norm", _EPSILON)


def _feed(net: Builder, x: str, at: str) -> str:
    y = net.linear(net.op("Relu", net.linear(x, f"{at}.fc1")), f"{at}.fc2")
    return net.norm(net.op("Add", x, y), f"{at}.final_layer_norm", _EPSILON)
