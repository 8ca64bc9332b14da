"""The photographs in scikit-image's wheel, what is in them, and seeded other views of them.

The things and their boxes are model-labelled. docs/pictures.md credits the photographers.
"""

import io
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image

from agentos_perception.vision import Box, Pixels


@dataclass(frozen=True)
class Photograph:
    file: str
    subjects: tuple[str, ...]
    """What someone might ask after. A fair caption names the first, or one of its `synonyms`."""
    things: tuple[Box, ...] = ()
    synonyms: tuple[str, ...] = ()
    background: tuple[str, ...] = ()
    """Labels that are true of it, though the detector need not find them."""

    @property
    def path(self) -> Path:
        return Path(str(files("skimage"))) / "data" / self.file

    @property
    def rgb(self) -> Pixels:
        with Image.open(self.path) as image:
            return np.asarray(image.convert("RGB"))

    @property
    def has_people(self) -> bool:
        return any(thing.label == "person" for thing in self.things)


def _things(**corners: tuple[int, int, int, int]) -> tuple[Box, ...]:
    return tuple(Box(label, 1, *each) for label, each in corners.items())


PHOTOGRAPHS = (
    Photograph("chelsea.png", ("cat",), _things(cat=(0, 0, 420, 300))),
    Photograph(
        "coffee.png",
        ("cup", "spoon", "saucer", "coffee"),
        _things(cup=(172, 18, 412, 310), spoon=(322, 65, 425, 330)),
        background=("dining table",),
    ),
    Photograph(
        "astronaut.png",
        ("woman", "helmet", "flag"),
        _things(person=(20, 15, 365, 512), helmet=(278, 342, 505, 512), shuttle=(355, 0, 468, 285)),
        ("person", "astronaut"),
    ),
    Photograph(
        "rocket.jpg",
        ("rocket", "tower"),
        _things(rocket=(295, 125, 350, 415), mast=(0, 0, 90, 427)),
    ),
    Photograph(
        "camera.png",
        ("camera", "tripod"),
        _things(person=(0, 60, 335, 512), camera=(255, 135, 335, 195)),
    ),
    Photograph(
        "motorcycle_left.png",
        ("motorcycle", "bench"),
        _things(
            motorcycle=(115, 72, 690, 452),
            bench=(40, 101, 282, 308),
            carton=(612, 192, 688, 285),
            bin=(525, 182, 605, 255),
        ),
        ("motorbike", "bike"),
        ("bicycle", "bottle"),
    ),
    Photograph("coins.png", ("coins",)),
    Photograph("clock_motion.png", ("clock",), _things(clock=(135, 95, 285, 215))),
    Photograph("brick.png", ("wall",), synonyms=("brick",)),
    Photograph("grass.png", ("grass",)),
)
NEVER_SEEN = (
    "dog", "horse", "car", "laptop", "umbrella", "pizza", "sofa", "keys", "oven", "banana",
    "book", "bird", "elephant", "suitcase", "guitar", "ladder", "mouse", "carrot", "bed", "phone",
)  # fmt: skip


def another_view(photograph: Photograph, random: np.random.Generator) -> tuple[Pixels, list[Box]]:
    """Shifted, smaller or larger, in other light, with noise and JPEG's losses; and its things."""
    image = Image.fromarray(photograph.rgb)
    scale, size = random.uniform(0.5, 1.1), np.array(image.size)
    shift = size * ((1 - scale) / 2 + random.uniform(-0.08, 0.08, 2))
    moved = Image.new("RGB", image.size, tuple(random.integers(60, 200, 1).repeat(3)))
    moved.paste(image.resize(tuple(np.rint(size * scale).astype(int))), tuple(shift.astype(int)))
    light = random.uniform(0.5, 1.3) * random.uniform(0.94, 1.06, 3)
    lit = 255 * (np.asarray(moved) / 255) ** random.uniform(0.8, 1.25) * light
    file = io.BytesIO()
    noisy = random.normal(lit, 3).clip(0, 255).astype(np.uint8)
    Image.fromarray(noisy).save(file, "JPEG", quality=80)
    boxes = [
        _moved(thing, scale, np.tile(shift, 2), np.tile(size, 2)) for thing in photograph.things
    ]
    return np.asarray(Image.open(file)), boxes


def loosened(box: Box, random: np.random.Generator) -> Box:
    """As a detector might give it: each side is out by about 4%."""
    sides = np.tile([box.right - box.left, box.bottom - box.top], 2)
    return _moved(box, 1, random.normal(0, 0.04, 4) * sides, np.full(4, np.inf))


def _moved(box: Box, scale: float, shift: np.ndarray, most: np.ndarray) -> Box:
    corners = np.array([box.left, box.top, box.right, box.bottom]) * scale + shift
    left, top, right, bottom = corners.clip(0, most).tolist()
    return replace(box, left=left, top=top, right=right, bottom=bottom)
