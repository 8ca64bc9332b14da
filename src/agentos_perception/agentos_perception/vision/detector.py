"""Finding COCO's 80 kinds of thing in a picture, with DETR."""

from functools import lru_cache

import numpy as np
from PIL import Image

from agentos_core.files import parse_json, read_bytes
from agentos_models.embedder import load_session
from agentos_perception.vision import models
from agentos_perception.vision.boxes import MAYBE_A_PERSON, PERSON, SURE, Box, Floats, Pixels

# DETR was trained on shorter sides from 480 to 800 pixels. The least is a camera's usual.
_SHORTER, _LONGER_AT_MOST, _CELL = 480, 864, 32
_SAME_THING = 0.7
# COCO named these, and then labelled none.
_UNTRAINED = "N/A,street sign,hat,shoe,eye glasses,plate,mirror,window,desk,door,blender"


class Detector:
    """Thread-safe."""

    def __init__(self, threads: int = 1) -> None:
        converter = f"{__package__}.networks.detr:write_detr"
        self._session = load_session(
            models.converted(models.DETECTOR, "int8.onnx", converter), threads
        )
        config = models.copied(models.DETECTOR, "config.json")
        names = parse_json(read_bytes(config), config)["id2label"]
        known = {name: int(n) for n, name in names.items() if name not in _UNTRAINED.split(",")}
        self.labels: tuple[str, ...] = tuple(sorted(known))
        self._classes = [known[label] for label in self.labels]

    def detect(self, rgb: Pixels) -> list[Box]:
        """Surest first. Of the boxes that are not `is_sure`, only people are given."""
        chances, places = self.guesses(rgb)
        size = np.tile(rgb.shape[1::-1], 2)
        centres, halves = places[:, :2], places[:, 2:] / 2
        corners = np.hstack([centres - halves, centres + halves]).clip(0, 1) * size
        least = [MAYBE_A_PERSON if label == PERSON else SURE for label in self.labels]
        found = [
            Box(self.labels[kind], float(chances[guess, kind]), *corners[guess].tolist())
            for guess, kind in np.argwhere(chances >= least)
        ]
        kept: list[Box] = []
        for box in sorted(found, key=lambda box: -box.score):
            if not any(k.label == box.label and k.overlap(box) > _SAME_THING for k in kept):
                kept.append(box)
        return kept

    def guesses(self, rgb: Pixels) -> tuple[Floats, Floats]:
        """For each of 100, the chance of every label; and its centre and size, from 0 to 1."""
        height, width = rgb.shape[:2]
        scale = min(_SHORTER / min(height, width), _LONGER_AT_MOST / max(height, width))
        columns, rows = (max(round(side * scale / _CELL), 1) for side in (width, height))
        size = (columns * _CELL, rows * _CELL)
        pixels = models.standardised(Image.fromarray(rgb).resize(size, Image.Resampling.BILINEAR))
        inputs = {"pixels": pixels, "positions": _positions(rows, columns)}
        chances, places = self._session.run(None, inputs)
        return chances[0][:, self._classes], places[0]


@lru_cache(8)
def _positions(rows: int, columns: int) -> Floats:
    """Each cell's row and then its column, as 64 pairs of a sine and a cosine."""
    shares = (np.indices((rows, columns)).transpose(1, 2, 0) + 1) / (rows, columns)
    angles = 2 * np.pi * shares[..., None] / 10_000 ** (np.arange(64) / 64)
    waves = np.stack([np.sin(angles), np.cos(angles)], -1)
    return waves.reshape(1, rows * columns, -1).astype(np.float32)
