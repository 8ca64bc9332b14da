"""A thing's looks as a vector, to know it again: its form by DINOv2, and its colours."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np
from PIL import Image

from agentos_models.embedder import load_session
from agentos_perception.vision import models
from agentos_perception.vision.boxes import Box, Floats, Pixels

SAME_LOOK = 0.8
"""From this cosine on, two views are taken to be of one thing."""

_FORMS, _HUES = 384, 12
# DINOv2 hardly tells a red cup from a blue one.
_COLOUR_SHARE = 0.4
_VIVID, _DARK = 0.4, 20


class Appearance:
    """Thread-safe."""

    def __init__(self, threads: int = 1) -> None:
        converter = f"{__package__}.networks.vit:write_dino"
        file = models.converted(models.APPEARANCE, "int8.onnx", converter)
        self._session = load_session(file, threads)

    def embed(self, rgb: Pixels, boxes: Sequence[Box]) -> Floats:
        """A unit row for each box."""
        rows = np.zeros((len(boxes), _FORMS + _HUES + 1), np.float32)
        for row, box in zip(rows, boxes, strict=True):
            crop = _crop(rgb, box)
            form = self._session.run(None, {"pixels": models.standardised(crop)})[0][0]
            row[:_FORMS] = form / np.linalg.norm(form) * (1 - _COLOUR_SHARE) ** 0.5
            row[_FORMS:] = np.sqrt(_colours(crop) * _COLOUR_SHARE)
        return rows


def _crop(rgb: Pixels, box: Box) -> Image.Image:
    """At least one pixel, wherever the box is."""
    height, width = rgb.shape[:2]
    top, left = min(max(floor(box.top), 0), height - 1), min(max(floor(box.left), 0), width - 1)
    part = rgb[top : max(ceil(box.bottom), top + 1), left : max(ceil(box.right), left + 1)]
    return Image.fromarray(part).resize((models.CROP_SIDE,) * 2, Image.Resampling.BICUBIC)


def _colours(crop: Image.Image) -> Floats:
    """The share of each hue, and last of grey. The middle counts most, and brightness little."""
    hue, saturation, value = np.moveaxis(np.asarray(crop.convert("HSV"), np.float32), 2, 0)
    window = np.hanning(models.CROP_SIDE)
    weights = np.outer(window, window)
    vivid = np.minimum(saturation / 255 / _VIVID, 1) ** 2 * np.minimum(value / _DARK, 1)
    apart = np.abs(hue[..., None] / 255 * _HUES - np.arange(_HUES))
    nearness = np.maximum(1 - np.minimum(apart, _HUES - apart), 0)
    counts = np.append(np.tensordot(weights * vivid, nearness), (weights * (1 - vivid)).sum())
    shares: Floats = (counts / counts.sum()).astype(np.float32)
    return shares
