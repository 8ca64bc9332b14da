"""The colours in a box, by the names that a scene or a sentence would use."""

from collections.abc import Iterable, Mapping

import numpy as np
from PIL import Image

from agentos_core.sight import COLOURS, SHADES
from agentos_perception.vision.boxes import Box, Pixels

_NAMES = (*COLOURS, *SHADES)
_LAST_HUES = {15: "red", 40: "orange", 70: "yellow", 170: "green", 260: "blue", 300: "purple"}
_LAST_HUES |= {340: "pink", 361: "red"}
# What another light can make of each.
_MAY_SEEM = {
    "red": "orange pink brown",
    "orange": "red yellow brown",
    "yellow": "orange",
    "purple": "blue pink",
    "pink": "red purple",
    "brown": "orange red",
    "black": "grey",
    "grey": "black white",
    "white": "grey",
}
_SIDE, _INSET, _MOSTLY, _HARDLY = 16, 0.2, 0.6, 0.15


def colours_in(rgb: Pixels, box: Box) -> dict[str, float]:
    """The share of each, in the middle of the box."""
    dx, dy = _INSET * (box.right - box.left), _INSET * (box.bottom - box.top)
    middle = box.left + dx, box.top + dy, box.right - dx, box.bottom - dy
    patch = Image.fromarray(rgb).resize((_SIDE, _SIDE), Image.Resampling.NEAREST, middle)
    hue, saturation, value = np.asarray(patch.convert("HSV")).reshape(-1, 3).T / 255
    hues = np.array([*_LAST_HUES.values()])[np.searchsorted([*_LAST_HUES], 360 * hue)]
    shades = np.array(SHADES)[np.searchsorted([0.25, 0.7], value)]
    names = np.where((hues == "orange") & (value < 0.65), "brown", hues)
    names = np.where((saturation < 0.25) | (value < 0.15), shades, names)
    return {name: float((names == name).mean()) for name in _NAMES}


def main_colour(shares: Mapping[str, float]) -> str:
    return next((name for name, share in shares.items() if share >= _MOSTLY), "")


def is_colour(word: str) -> bool:
    return word in _NAMES


def rules_out(shares: Mapping[str, float], words: Iterable[str]) -> bool:
    """Whether the words name colours, and the box has next to none of them."""
    said = set(filter(is_colour, words))
    allowed = said.union(*(_MAY_SEEM.get(word, "").split() for word in said))
    return bool(said) and sum(shares[name] for name in allowed) < _HARDLY
