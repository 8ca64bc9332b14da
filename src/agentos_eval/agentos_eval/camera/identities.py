"""Whether a thing's looks match its own in another view, and no other thing's."""

from dataclasses import dataclass

import numpy as np

from agentos_eval.camera.photographs import PHOTOGRAPHS, another_view, loosened
from agentos_perception.vision import Appearance

_COLOURFUL = ("cup", "motorcycle", "bin", "carton")


@dataclass(frozen=True)
class Likenesses:
    """Cosines with the things as first seen."""

    own: np.ndarray
    rival: np.ndarray
    """Beside each of `own`, the best with any other thing."""
    recoloured: np.ndarray
    """Of a twin that has red and blue exchanged."""


def likenesses(appearance: Appearance, seed: int, views: int) -> Likenesses:
    random = np.random.default_rng(seed)
    first = np.vstack([appearance.embed(each.rgb, each.things) for each in PHOTOGRAPHS])
    own, rival, recoloured = list[float](), list[float](), list[float]()
    for _ in range(views):
        numbers = iter(range(len(first)))
        for photograph in (each for each in PHOTOGRAPHS if each.things):
            rgb, boxes = another_view(photograph, random)
            for box, number in zip((loosened(b, random) for b in boxes), numbers, strict=False):
                cosines = first @ appearance.embed(rgb, [box])[0]
                own.append(cosines[number])
                rival.append(np.delete(cosines, number).max())
                if box.label in _COLOURFUL:
                    recoloured.append(first[number] @ appearance.embed(rgb[..., ::-1], [box])[0])
    return Likenesses(np.array(own), np.array(rival), np.array(recoloured))
