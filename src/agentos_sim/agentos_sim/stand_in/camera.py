"""A camera on the stand-in's body."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy.spatial.transform import Rotation

from agentos_core.errors import InputError
from agentos_core.geometry import Floats
from agentos_core.scene import Scene
from agentos_physics.model import TRUNK
from agentos_physics.world import World
from agentos_sim.imaging import Exposure, Pinhole, Pixels

_LARGEST_PICTURE = (640, 640)


class Camera:
    def __init__(self, pinhole: Pinhole, mount: Sequence[float], files: Mapping[str, Path]) -> None:
        self.pinhole, self._at = pinhole, np.array(mount[:3])
        self._turn = Rotation.from_euler("xyz", mount[3:]).as_matrix()
        self._pictures = {name: _photograph(name, path) for name, path in files.items()}

    def aim(self, world: World) -> tuple[Scene, Floats, Floats]:
        """All that an exposure needs, so that the world need not wait for it."""
        trunk = world.data.body(TRUNK)
        axes = trunk.xmat.reshape(3, 3)
        return world.scene(), trunk.xpos + axes @ self._at, axes @ self._turn

    def expose(self, aim: tuple[Scene, Floats, Floats]) -> Exposure:
        return self.pinhole.expose(*aim, self._pictures)


def jpeg(rgb: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "JPEG", quality=90)
    return file.getvalue()


def _photograph(name: str, path: Path) -> Pixels:
    try:
        with Image.open(path) as image:
            image.thumbnail(_LARGEST_PICTURE)
            return np.asarray((ImageOps.exif_transpose(image) or image).convert("RGB"))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "not a picture"
        raise InputError(f"truth.things.{name}.picture: {path}: {cause}") from None
