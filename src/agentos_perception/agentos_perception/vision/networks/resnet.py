"""DETR's ResNet-50, in 8 bits from its second stage on."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from agentos_models.embedder import load_session
from agentos_models.networks.builder import Builder, quantised
from agentos_models.networks.graph import Operand
from agentos_perception.vision.boxes import Floats
from agentos_perception.vision.models import standardised

_PREFIX = "model.backbone.conv_encoder.model."
_BLOCKS = (3, 4, 6, 3)
_SAMPLES, _SAMPLE_SIDE = 6, 256
_HEADROOM = 1.3


def resnet(net: Builder, pixels: str, folder: Path) -> str:
    """The range of each activation is measured first, on a copy in floating point."""
    probe = _Exact(Builder(folder))
    start = _first_stage(probe, "pixels")
    probe.made = [start.name]
    _later_stages(probe, start)
    layers = _Quantised(net, iter(_ranges(probe.net, probe.made)))
    x = layers.start(_first_stage(_Exact(net), pixels))
    return net.op("DequantizeLinear", *_later_stages(layers, x))


class _Value(NamedTuple):
    name: str
    scale: Operand = ""
    zero: Operand = ""


class _Exact:
    def __init__(self, net: Builder) -> None:
        self.net, self.made = net, list[str]()

    def conv(self, x: _Value, conv: str, norm: str, stride: int, *, relu: bool) -> _Value:
        weights, bias, geometry = _folded(self.net, conv, norm, stride)
        return self._finish(self.net.op("Conv", x.name, weights, bias, **geometry), relu=relu)

    def add(self, one: _Value, other: _Value) -> _Value:
        return self._finish(self.net.op("Add", one.name, other.name), relu=True)

    def _finish(self, name: str, *, relu: bool) -> _Value:
        self.made.append(self.net.op("Relu", name) if relu else name)
        return _Value(self.made[-1])


class _Quantised:
    """A range that starts at zero does the work of a ReLU."""

    def __init__(self, net: Builder, ranges: Iterator[tuple[float, float]]) -> None:
        self._net, self._ranges = net, ranges

    def start(self, x: _Value) -> _Value:
        coding = self._next_coding()
        return _Value(self._net.op("QuantizeLinear", x.name, *coding), *coding)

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

    def _next_coding(self) -> tuple[Operand, Operand]:
        low, high = next(self._ranges)
        step = (high - low) / 255
        return np.array(step * _HEADROOM, np.float32), np.array(round(-low / step), np.uint8)


def _first_stage(make: _Exact, pixels: str) -> _Value:
    """Faint edges are lost if this is in 8 bits too, which doubles the error of the whole."""
    x = make.conv(_Value(pixels), "conv1", "bn1", 2, relu=True)
    pooled = make.net.op("MaxPool", x.name, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    return _stage(make, _Value(pooled), 1)


def _later_stages(make: _Exact | _Quantised, x: _Value) -> _Value:
    for stage in (2, 3, 4):
        x = _stage(make, x, stage)
    return x


def _stage(make: _Exact | _Quantised, x: _Value, stage: int) -> _Value:
    for block in range(_BLOCKS[stage - 1]):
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


def _ranges(net: Builder, values: list[str]) -> list[tuple[float, float]]:
    """The least and the greatest of each value, with zero between them."""
    ends = [net.op(end, name, keepdims=0) for name in values for end in ("ReduceMin", "ReduceMax")]
    with NamedTemporaryFile(suffix=".onnx") as file:
        Path(file.name).write_bytes(net.model(["pixels"], ends))
        session = load_session(Path(file.name))
    found = np.array([session.run(None, {"pixels": each}) for each in _samples()])
    return list(zip(found[:, ::2].min(0, initial=0), found[:, 1::2].max(0), strict=True))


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
