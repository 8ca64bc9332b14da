"""Nav2 maps and masks, read as Nav2's map server reads them."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from pydantic import ConfigDict, Field, model_validator

from agentos_core.errors import InputError
from agentos_core.files import AnyCase, Schema, beside, read_yaml, validate
from agentos_core.geometry import Floats, Mask, Pose, rotate

MAX_MAP_CELLS = 25_000_000
_UNMAPPED = 205
_Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Grid:
    """Where cells lie in the map frame. A cell is (row, column); rows run along the map's y."""

    origin: Pose
    resolution: float
    shape: tuple[int, int]

    def coordinates(self, points: ArrayLike) -> Floats:
        """Fractional (row, column) of each point; whole numbers are cell centres."""
        matrix, offset = self._to_cells
        return np.asarray(points, dtype=np.float64) @ matrix - offset

    @cached_property
    def _to_cells(self) -> tuple[Floats, Floats]:
        matrix = rotate(np.eye(2), -self.origin.yaw)[:, ::-1] / self.resolution
        return matrix, self.origin.xy @ matrix + 0.5

    def centres(self, cells: ArrayLike) -> Floats:
        local = (np.asarray(cells, dtype=np.float64)[..., ::-1] + 0.5) * self.resolution
        return rotate(local, self.origin.yaw) + self.origin.xy

    @property
    def circle(self) -> tuple[tuple[float, float], float]:
        """The centre and the diameter of one that holds the whole grid."""
        x, y = self.centres((np.array(self.shape) - 1) / 2).tolist()
        return (x, y), float(np.hypot(*self.shape)) * self.resolution

    def contains(self, points: ArrayLike) -> Mask:
        cells = np.rint(self.coordinates(points))
        return np.asarray(((cells >= 0) & (cells < self.shape)).all(axis=-1))

    def index(self, points: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Rows and columns under the points; one outside the grid gets the nearest edge cell."""
        cells = np.maximum(np.rint(self.coordinates(points)), 0).astype(np.intp)
        rows, columns = self.shape
        return np.minimum(cells[..., 0], rows - 1), np.minimum(cells[..., 1], columns - 1)

    def window(self, outline: ArrayLike, margin: float) -> tuple[tuple[slice, slice], Floats]:
        """The block of cells within `margin` of an outline's points, and their centres."""
        cells = self.coordinates(outline).reshape(-1, 2)
        pad = margin / self.resolution
        low = np.floor(cells.min(axis=0) - pad).clip(0, self.shape).astype(int)
        high = np.ceil(cells.max(axis=0) + pad + 1).clip(0, self.shape).astype(int)
        block = slice(low[0], high[0]), slice(low[1], high[1])
        return block, self.centres(np.moveaxis(np.mgrid[block], 0, -1))

    def resampled(self, first: tuple[int, int], shape: tuple[int, int], stride: int = 1) -> "Grid":
        """The grid that starts centred on cell `first`, with cells `stride` times as wide."""
        x, y = self.centres(np.subtract(first, stride / 2))
        return Grid(Pose(float(x), float(y), self.origin.yaw), self.resolution * stride, shape)


@dataclass(frozen=True, eq=False)
class Occupancy:
    """A cell that is neither free nor occupied is unknown."""

    grid: Grid
    free: Mask
    occupied: Mask


class _MapFile(Schema):
    # The map server ignores keys that it does not know, and other tools add some.
    model_config = ConfigDict(extra="ignore")

    image: str
    resolution: Annotated[float, Field(ge=0.005, le=0.5)]
    origin: tuple[float, float, float]
    free_thresh: _Share
    occupied_thresh: _Share
    negate: bool
    mode: Annotated[Literal["trinary", "scale", "raw"], AnyCase] = "trinary"

    @model_validator(mode="after")
    def _thresholds_in_order(self) -> "_MapFile":
        if self.free_thresh >= self.occupied_thresh:
            raise ValueError("free_thresh must be below occupied_thresh")
        return self


def image_file(path: Path) -> Path:
    return beside(path, validate(_MapFile, read_yaml(path), path).image)


def read_occupancy(path: Path, *, doubt_grey: bool = False) -> Occupancy:
    """With `doubt_grey`, the shade that map savers give unmapped cells is never free."""
    spec = validate(_MapFile, read_yaml(path), path)
    grey, opaque = _read_image(beside(path, spec.image), path)
    if spec.mode == "raw":
        free, occupied = grey == 0, grey == 100
    else:
        shades = np.arange(256, dtype=np.float32) / np.float32(255)
        darkness = shades if spec.negate else 1 - shades
        free = (darkness <= spec.free_thresh)[grey] & opaque
        occupied = (darkness >= spec.occupied_thresh)[grey] & opaque
        if doubt_grey and (mapped := free & (grey != _UNMAPPED)).any():
            free = mapped
    grid = Grid(Pose(*spec.origin), spec.resolution, (grey.shape[0], grey.shape[1]))
    return Occupancy(grid, free, occupied)


def _read_image(path: Path, source: Path) -> tuple[NDArray[np.uint8], Mask]:
    """Grey levels and opacity, bottom row first."""
    too_large = InputError(f"{source}: image: more than the limit of {MAX_MAP_CELLS:,} cells")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            opened = Image.open(path)
        with opened as image:
            if image.width * image.height > MAX_MAP_CELLS:
                raise too_large
            # Pillow would clip sixteen-bit grey to white, and white is free.
            deep = image.mode.startswith("I")
            shallow = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if deep else image
            pixels = np.asarray(shallow.convert("RGBA").convert("LA"))[::-1]
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or f"not a whole PGM, PNG or BMP image ({error})"
        raise InputError(f"{source}: image: {path}: {cause}") from None
    return pixels[..., 0], pixels[..., 1] == 255
