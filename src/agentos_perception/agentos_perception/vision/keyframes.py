"""Choosing the frames of a stream that show something new."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from agentos_perception.vision.boxes import Floats, Pixels

_COLUMNS, _ROWS = 48, 36
_PAN_COLUMNS, _PAN_ROWS = 12, 6
_BLANK = 3.0  # grey levels
_CHANGED, _NEW_SHARE = 0.1, 0.003


class Keyframes:
    """A frame is wanted unless the last wanted one, shifted a little and lit anew, matches it."""

    def __init__(self) -> None:
        self._last: Floats | None = None

    def wanted(self, rgb: Pixels) -> bool:
        small = Image.fromarray(rgb).resize((_COLUMNS, _ROWS), Image.Resampling.BOX)
        sketch = np.asarray(small.filter(ImageFilter.GaussianBlur(1)), np.float32)
        if np.ptp(sketch, axis=(0, 1)).max() < _BLANK:
            return False
        if self._last is not None and _changed(self._last, sketch) < _NEW_SHARE:
            return False
        self._last = sketch
        return True


def _changed(last: Floats, now: Floats) -> float:
    """The share of the frame that differs, where the two overlap best."""
    middle = now[_PAN_ROWS:-_PAN_ROWS, _PAN_COLUMNS:-_PAN_COLUMNS].mean(2)
    windows = sliding_window_view(last.mean(2), middle.shape)
    gains = (middle.mean() + 1) / (windows.mean((2, 3), keepdims=True) + 1)
    misfits = np.abs(windows * gains - middle).mean((2, 3))
    row, column = np.unravel_index(misfits.argmin(), misfits.shape)
    down, right = int(row) - _PAN_ROWS, int(column) - _PAN_COLUMNS
    before, after = _overlapping(last, down, right), _overlapping(now, -down, -right)
    before, after = before / (before.mean() + 1), after / (after.mean() + 1)
    return float((np.maximum(_beyond(before, after), _beyond(after, before)) > _CHANGED).mean())


def _beyond(one: Floats, other: Floats) -> Floats:
    """How far each cell is from all that lies around it in the other, so a tremor is no change."""
    inner, around = one[1:-1, 1:-1], sliding_window_view(other, (3, 3), (0, 1))
    outside: Floats = np.maximum(around.min((3, 4)) - inner, inner - around.max((3, 4))).max(2)
    return outside


def _overlapping(sketch: Floats, down: int, right: int) -> Floats:
    return sketch[max(down, 0) : _ROWS + min(down, 0), max(right, 0) : _COLUMNS + min(right, 0)]
