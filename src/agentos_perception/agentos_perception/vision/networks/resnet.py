"""DETR's ResNet-50, in 8 bits from its first convolution to its last."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from agentos_models.embedder import load_session
from agentos_perception.vision.boxes import Floats
from agentos_perception.vision.models import standardised
from agentos_perception.vision.networks.builder import Builder, Operand, quantised

_PREFIX = "model.backbone.conv_encoder.model."
_BLOCKS = (3, 4, 6, 3)
_SAMPLES, _SAMPLE_SIDE = 6, 256
_HEADROOM = 1.0


def resnet(net: Builder, pixels: str, folder: Path) -> str:
    """The range of each activation is measured first, on a copy in floating point."""
    probe = _Measuring(Builder(folder))
    _layers(probe, "pixels")
    ranges = iter(probe.ranges())
    layers = _Quantised(net, ranges)
    return net.op("DequantizeLinear", *_layers(layers, pixels))


class _Value(NamedTuple):
    name: str
    scale: Operand = ""
    zero: Operand = ""


class _Measuring:
    def __init__(self, net: Builder) -> None:
        self._net, self._extremes = net, list[str]()

    def start(self, pixels: str) -> _Value:
        return self._measured(pixels, relu=False)

    def conv(self, x: _Value, conv: str, norm: str, stride: int, *, relu: bool) -> _Value:
        weights, bias, geometry = _folded(self._net, conv, norm, stride)
        return self._measured(self._net.op("Conv", x.name, weights, bias, **geometry), relu=relu)

    def add(self, one: _Value, other: _Value) -> _Value:
        return self._measured(self._net.op("Add", one.name, other.name), relu=True)

    def pool(self, x: _Value) -> _Value:
        return _pooled(self._net, x)

    def ranges(self) -> list[tuple[float, float]]:
        with NamedTemporaryFile(suffix=".onnx") as file:
            Path(file.name).write_bytes(self._net.model(["pixels"], self._extremes))
            session = load_session(Path(file.name))
        found = np.array([session.run(None, {"pixels": each}) for each in _samples()])
        return list(zip(found[:, ::2].min(0), found[:, 1::2].max(0), strict=True))

    def _measured(self, name: str, *, relu: bool) -> _Value:
        name = self._net.op("Relu", name) if relu else name
        self._extremes += [
            self._net.op(each, name, keepdims=0) for each in ("ReduceMin", "ReduceMax")
        ]
        return _Value(name)


class _Quantised:
    """A range that starts at zero does the work of a ReLU."""

    def __init__(self, net: Builder, ranges: Iterator[tuple[float, float]]) -> None:
        self._net, self._ranges = net, ranges

    def start(self, pixels: str) -> _Value:
        coding = self._next_coding()
        return _Value(self._net.op("QuantizeLinear", pixels, *coding), *coding)

    def conv(self, x: _Value, conv: str, norm: str, stride: int, *, relu: bool) -> _Value:
        weights, bias, geometry = _folded(self._net, conv, norm, stride)
        (codes, scales), coding = quantised(weights), self._next_coding()
        offsets = np.rint(bias / (scales.astype(float) * x.scale)).clip(-(2**30), 2**30)
        operands = (*x, codes, scales, np.zeros(len(scales), np.int8), *coding)
        name = self._net.op("QLinearConv", *operands, offsets.astype(np.int32), **geometry)
        return _Value(name, *coding)

    def add(self, one: _Value, other: _Value) -> _Value:
        coding = self._next_coding()
        return _Value(self._net.fused("QLinearAdd", *one, *other, *coding), *coding)

    def pool(self, x: _Value) -> _Value:
        return _pooled(self._net, x)

    def _next_coding(self) -> tuple[Operand, Operand]:
        low, high = next(self._ranges)
        scale = (high - min(low, 0)) / 255
        return np.array(scale * _HEADROOM, np.float32), np.array(
            round(-min(low, 0) / scale), np.uint8
        )


def _layers(make: _Measuring | _Quantised, pixels: str) -> _Value:
    x = make.pool(make.conv(make.start(pixels), "conv1", "bn1", 2, relu=True))
    for stage, blocks in enumerate(_BLOCKS, 1):
        for block in range(blocks):
            at, stride = f"layer{stage}.{block}.", 2 if stage > 1 and not block else 1
            y = make.conv(x, f"{at}conv1", f"{at}bn1", 1, relu=True)
            y = make.conv(y, f"{at}conv2", f"{at}bn2", stride, relu=True)
            y = make.conv(y, f"{at}conv3", f"{at}bn3", 1, relu=False)
            if not block:
                x = make.conv(x, f"{at}downsample.0", f"{at}downsample.1", stride, relu=False)
            x = make.add(x, y)
    return x


def _folded(
    net: Builder, conv: str, norm: str, stride: int
) -> tuple[Floats, Floats, dict[str, list[int]]]:
    """A convolution with its batch norm inside it."""
    weights, (gain, bias) = net.weights(f"{_PREFIX}{conv}.weight"), net.layer(_PREFIX + norm)
    mean, variance = (net.weights(f"{_PREFIX}{norm}.running_{each}") for each in ("mean", "var"))
    gain = gain / np.sqrt(variance + np.float32(1e-5))
    geometry = {"strides": [stride] * 2, "pads": [weights.shape[2] // 2] * 4}
    return weights * gain[:, None, None, None], bias - mean * gain, geometry


def _pooled(net: Builder, x: _Value) -> _Value:
    name = net.op("MaxPool", x.name, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    return x._replace(name=name)


def _samples() -> Iterator[Floats]:
    """Heaps of shapes of every size, whose edges and contrasts are much like a photograph's."""
    random = np.random.default_rng(0)
    for _ in range(_SAMPLES):
        image = Image.new("RGB", (_SAMPLE_SIDE, _SAMPLE_SIDE))
        pen = ImageDraw.Draw(image)
        for size in np.geomspace(_SAMPLE_SIDE, 2, 200):
            centre, half = random.uniform(0, _SAMPLE_SIDE, 2), random.uniform(0.1, 1, 2) * size
            colour = random.normal(random.uniform(0, 255), 40, 3).clip(0, 255).astype(int)
            shape = pen.ellipse if random.random() < 0.5 else pen.rectangle
            shape([*(centre - half), *(centre + half)], tuple(colour))
        yield standardised(image.filter(ImageFilter.GaussianBlur(0.5)))
