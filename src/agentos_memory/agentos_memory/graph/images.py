"""Pictures, made small enough to keep in the file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from agentos_core.errors import InputError
from agentos_core.files import read_bytes
from agentos_memory.graph.nodes import Graph

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 640
MAX_IMAGE_BYTES = 50_000_000
MAX_PIXELS = 80_000_000


def locate(reference: str, folder: Path | None) -> Path | None:
    """None unless it is a file on this machine: an address is never fetched."""
    path = (folder or Path()) / reference.replace("\\", "/")
    try:
        return path.expanduser() if reference and path.expanduser().is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def as_jpeg(path: Path, longest: int = LONGEST_SIDE) -> bytes:
    """Upright, and without the camera's notes, which may say where it was."""
    with opened(path) as image:
        image.draft("RGB", (longest, longest))
        return jpeg_of(upright(image), longest)


@contextmanager
def opened(path: Path) -> Iterator["Image"]:
    """Its pixels are read on use, so a fault in them is an InputError too."""
    from PIL import Image, UnidentifiedImageError

    try:
        with Image.open(io.BytesIO(read_bytes(path, MAX_IMAGE_BYTES))) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(f"more than the limit of {MAX_PIXELS // 10**6} megapixels")
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = "not a known format" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(f"{path}: cannot read the picture: {cause}") from None


def upright(image: "Image") -> "Image":
    """In RGB."""
    from PIL import Image, ImageOps

    turned = ImageOps.exif_transpose(image) or image
    if turned.mode.startswith(("I", "F")):  # depth, in more than 8 bits
        depths = np.nan_to_num(np.asarray(turned, float), posinf=0, neginf=0)
        turned = Image.fromarray((depths * 255 / (depths.max() or 1)).astype(np.uint8))
    if turned.has_transparency_data:  # what is clear is mostly stored as black
        paper = Image.new("RGBA", turned.size, "white")
        turned = Image.alpha_composite(paper, turned.convert("RGBA"))
    return turned.convert("RGB")


def jpeg_of(image: "Image", longest: int = LONGEST_SIDE) -> bytes:
    small, out = image.copy(), io.BytesIO()
    small.thumbnail((longest, longest))
    small.info.clear()
    small.save(out, "JPEG", quality=85)
    return out.getvalue()


def kept(graph: Graph) -> set[tuple[str, str, int]]:
    """Each picture's record id, its place, and the `hash` of its JPEG."""
    query = "SELECT json_extract(info, '$.id'), coalesce(json_extract(info, '$.place'), ''), jpeg "
    query += "FROM images JOIN nodes ON id = node"
    with graph.store.reading():
        return {(id, place, hash(jpeg)) for id, place, jpeg in graph.store.run(query)}
