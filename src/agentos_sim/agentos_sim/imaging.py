"""Colour and depth images of a scene, by rays against its boxes. It needs no OpenGL."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from agentos_core.geometry import Floats, Vector
from agentos_core.scene import Scene
from agentos_physics.model import COLOURS
from agentos_physics.walls import wall_boxes

Pixels = NDArray[np.uint8]
Depths = NDArray[np.float32]

RANGE = 10.0
_FLOOR, _WALL, _SKY = (219, 214, 204), (196, 200, 206), (245, 245, 245)
_SHADES = np.array([0.9, 0.8, 1.0], np.float32)
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
_EDGES = np.array([(a, b) for a in range(8) for b in range(a) if (a ^ b).bit_count() == 1])
_NEAREST = 0.01


@dataclass(frozen=True, eq=False)
class Exposure:
    rgb: Pixels
    depth: Depths
    """Metres ahead; NaN where nothing is in range."""
    shown: NDArray[np.int16]
    """For each pixel, the index of its thing in the scene's `solids`, or -1."""


class Pinhole:
    def __init__(self, width: int, height: int, fov: float) -> None:
        self.width, self.height, self.focal = width, height, width / 2 / math.tan(fov / 2)
        down, right = np.mgrid[:height, :width] + 0.5
        left, up = (width / 2 - right) / self.focal, (height / 2 - down) / self.focal
        self._rays = np.stack([np.ones_like(up), left, up]).astype(np.float32)

    def expose(
        self, scene: Scene, eye: Floats, axes: Floats, pictures: Mapping[str, Pixels]
    ) -> Exposure:
        """`axes` has ahead, left and up as columns. A thing's picture always faces the camera."""
        falling = -np.tensordot(axes[2].astype(np.float32), self._rays, 1)
        depth = (np.float32(eye[2]) / np.maximum(falling, 1e-6)).clip(max=RANGE)
        rgb = np.array([_SKY, _FLOOR], np.uint8).take(depth < RANGE, axis=0)
        exposure = Exposure(rgb, depth, np.full(depth.shape, -1, np.int16))
        for index, centre, yaw, size, skin in _boxes(scene, pictures):
            if math.dist(centre.xy, eye[:2]) < RANGE + max(size):
                turn = Rotation.from_euler("z", yaw).as_matrix()
                self._draw(exposure, (eye - centre) @ turn, turn.T @ axes, size, skin, index)
        depth[depth >= RANGE] = np.nan
        return exposure

    def _draw(
        self, onto: Exposure, eye: Floats, axes: Floats, size: Vector, skin: Pixels, index: int
    ) -> None:
        """`eye` and `axes` are in the box's own frame."""
        first, last = self._bounds((_CORNERS * size - eye) @ axes)
        low, high = (np.clip(each, 0, onto.depth.shape).astype(int) for each in (first, last))
        if (high <= low).any():
            return
        window = slice(low[0], high[0]), slice(low[1], high[1])
        rays = np.tensordot(axes.astype(np.float32), self._rays[:, window[0], window[1]], 1)
        rays[rays == 0] = 1e-9
        start, half = (np.float32(each).reshape(3, 1, 1) for each in (eye, np.divide(size, 2)))
        middle, spread = -start / rays, half / np.abs(rays)
        entries = middle - spread
        entry = entries.max(axis=0)
        met = (entry < (middle + spread).min(axis=0)) & (entry > 0) & (entry < onto.depth[window])
        if skin.size > 3:
            spots = (np.argwhere(met) + low - first) / (last - first) * skin.shape[:2]
            onto.rgb[window][met] = skin[tuple(spots.astype(int).T)]
        else:
            onto.rgb[window][met] = skin[0] * _SHADES[entries[:, met].argmax(axis=0), None]
        onto.depth[window][met], onto.shown[window][met] = entry[met], index

    def _bounds(self, corners: Floats) -> tuple[Floats, Floats]:
        """A box's first and last row and column, given its corners in the camera's frame."""
        ahead = corners[:, 0] > _NEAREST
        if not ahead.any():
            return np.zeros(2), np.zeros(2)
        first, last = corners[_EDGES[ahead[_EDGES].sum(axis=1) == 1].T]
        cuts = first + (last - first) * (_NEAREST - first[:, :1]) / (last - first)[:, :1]
        points, shape = np.vstack([corners[ahead], cuts]), (self.height, self.width)
        pixels = np.divide(shape, 2) - self.focal * points[:, :0:-1] / points[:, :1]
        return np.floor(pixels.min(axis=0)), np.ceil(pixels.max(axis=0))


def as_measured(depth: Depths, chance: np.random.Generator) -> Depths:
    """As a stereo camera gives it: an error that grows as the square, in patches, and holes.

    The error's deviation is 4 mm at 1 m, and 6 cm at 4 m. Beside an edge, a depth lies anywhere
    between the two sides.
    """
    height, width = depth.shape
    coarse = chance.standard_normal((height // 8 + 1, width // 8 + 1), np.float32)
    patches = np.asarray(Image.fromarray(coarse).resize((width, height), Image.Resampling.NEAREST))
    grain, luck = chance.standard_normal(depth.shape, np.float32), chance.random(depth.shape, "f")
    mixed = depth + luck * np.nan_to_num(np.roll(depth, 1, axis=1) - depth)
    noisy = mixed + 0.0028 * mixed**2 * (patches + grain)
    return np.where((luck < 0.05) | (mixed < 0.2), np.float32("nan"), noisy)


def _boxes(
    scene: Scene, pictures: Mapping[str, Pixels]
) -> Iterator[tuple[int, Vector, float, Vector, Pixels]]:
    for index, thing in enumerate(scene.solids):
        plain = np.multiply([[COLOURS[thing.kind][:3]]], 255).astype(np.uint8)
        yield index, thing.centre, thing.yaw, thing.size, pictures.get(thing.name, plain)
    for pose, size, _ in wall_boxes(scene.floor):
        yield -1, Vector(*pose.xy, size.z / 2), pose.yaw, size, np.array([[_WALL]], np.uint8)
