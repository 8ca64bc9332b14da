"""Pictures, made small enough to keep in the file."""

import io
from pathlib import Path

import numpy as np

from agentos_core.errors import InputError
from agentos_core.files import read_bytes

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


def as_jpeg(path: Path) -> bytes:
    """Upright, and without the camera's notes, which may say where it was."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    out = io.BytesIO()
    try:
        with Image.open(io.BytesIO(read_bytes(path, MAX_IMAGE_BYTES))) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(f"more than the limit of {MAX_PIXELS // 10**6} megapixels")
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith(("I", "F")):  # depth, in more than 8 bits
                depths = np.nan_to_num(np.asarray(upright, float), posinf=0, neginf=0)
                upright = Image.fromarray((depths * 255 / (depths.max() or 1)).astype(np.uint8))
            upright = upright.convert("RGB")
            upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright.info.clear()
            upright.save(out, "JPEG", quality=85)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = "not a known format" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(f"{path}: cannot read the picture: {cause}") from None
    return out.getvalue()
