"""Between a camera's pixels and points on the map."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from agentos_core.geometry import Floats, Mask
from agentos_perception.vision.boxes import Pixels

# A camera's optical frame has z ahead and y down.
_OPTICAL_AXES = np.array([[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]])
_UNDISTORTING_ROUNDS = 12


def placement(position: ArrayLike, turn: Rotation) -> Floats:
    """The 4 by 4 matrix that takes a point from a frame to its parent."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn.as_matrix(), position
    return matrix


def mounted(numbers: ArrayLike) -> Floats:
    """The optical frame of a camera at x, y, z, roll, pitch and yaw. At zero it looks ahead."""
    position, angles = np.reshape(numbers, (2, 3))
    turn = Rotation.from_euler("xyz", angles) * Rotation.from_matrix(_OPTICAL_AXES)
    return placement(position, turn)


@dataclass(frozen=True)
class Lens:
    """Pixels are counted from the picture's corner, so the first one's middle is at 0.5."""

    size: tuple[int, int]
    focal: tuple[float, float]
    centre: tuple[float, float]
    distortion: tuple[float, ...] = ()
    """OpenCV's coefficients."""
    fisheye: bool = False

    @classmethod
    def ideal(cls, size: tuple[int, int], fov: float) -> "Lens":
        focal = size[0] / 2 / math.tan(fov / 2)
        return cls(size, (focal, focal), (size[0] / 2, size[1] / 2))

    @property
    def fov(self) -> float:
        left, right = self.rays([(0, self.centre[1]), (self.size[0], self.centre[1])])[:, 0]
        return math.atan(right) - math.atan(left)

    def rays(self, pixels: ArrayLike) -> Floats:
        """In the optical frame, each as long as it takes to get 1 m ahead."""
        flat = bent = (np.asarray(pixels, dtype=np.float64) - self.centre) / self.focal
        for _ in range(_UNDISTORTING_ROUNDS if self.fisheye or any(self.distortion) else 0):
            scale, shift = self._bending(flat)
            flat = (bent - shift) / scale
        return np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1)

    def pixels(self, points: Floats) -> Floats:
        """NaN for a point that is not in the picture."""
        flat = points[..., :2] / np.maximum(points[..., 2:], 1e-6)
        # Far outside the picture, a distortion's polynomial folds back into it.
        widest = np.abs(self.rays([(0, 0), self.size])[:, :2]).max(axis=0)
        scale, shift = self._bending(flat.clip(-widest, widest))
        pixels = (flat * scale + shift) * self.focal + self.centre
        inside = ((np.abs(flat) <= widest) & (pixels >= 0) & (pixels < self.size)).all(axis=-1)
        return np.where((inside & (points[..., 2] > 0))[..., None], pixels, np.nan)

    def _bending(self, flat: Floats) -> tuple[Floats, Floats]:
        k = (*self.distortion, *[0.0] * 8)
        x, y = flat[..., :1], flat[..., 1:]
        square, series = x * x + y * y, np.polynomial.polynomial.polyval
        if self.fisheye:
            radius = np.sqrt(square) + 1e-12
            angle = np.arctan(radius)
            return angle * series(angle**2, (1, *k[:4])) / radius, np.zeros_like(flat)
        scale = series(square, (1, k[0], k[1], k[4])) / series(square, (1, *k[5:8]))
        across = 2 * k[2] * x * y + k[3] * (square + 2 * x * x)
        down = 2 * k[3] * x * y + k[2] * (square + 2 * y * y)
        return scale, np.concatenate([across, down], axis=-1)


@dataclass(frozen=True, eq=False)
class Shot:
    """One frame, with all that places it on the map."""

    rgb: Pixels
    lens: Lens
    camera: Floats
    """The optical frame's placement on the map."""
    depth: NDArray[np.float32] | None = None
    """Metres ahead, NaN where unknown. It may have fewer pixels than the picture."""
    hits: Floats | None = None
    """The lidar's, on the map."""

    @property
    def eye(self) -> Floats:
        return self.camera[:3, 3]

    def rays(self, pixels: ArrayLike) -> Floats:
        """On the map; a depth times its pixel's ray leads from the eye to the point."""
        return self.lens.rays(pixels) @ self.camera[:3, :3].T

    def project(self, points: Floats) -> tuple[Floats, Floats, Mask]:
        """Each point's pixel, how far ahead it is, and whether it is in the picture."""
        local = (points - self.eye) @ self.camera[:3, :3]
        pixels = self.lens.pixels(local)
        return pixels, local[..., 2], ~np.isnan(pixels[..., 0])

    def depth_at(self, pixels: Floats) -> Floats:
        """NaN outside the picture, and everywhere without a depth image."""
        found = np.full(pixels.shape[:-1], np.nan)
        if self.depth is not None:
            shares = pixels / self.lens.size
            inside = ((shares >= 0) & (shares < 1)).all(axis=-1)
            columns, rows = (shares[inside] * self.depth.shape[::-1]).astype(int).T
            found[inside] = self.depth[rows, columns]
        return found
