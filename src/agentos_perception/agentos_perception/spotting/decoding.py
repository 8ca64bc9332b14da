"""The contents of sensor_msgs' Image, CompressedImage and CameraInfo. Faults raise InputError."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from agentos_core.errors import InputError, unknown
from agentos_perception.spotting.optics import Lens
from agentos_perception.vision.boxes import Pixels

MAX_PIXELS = 16_000_000
# The type of a value, their number in a pixel, and which of them are red, green and blue.
_PLAIN = {
    name + bits: (kind, count, order)
    for bits, kind in (("8", "u1"), ("16", "u2"))
    for name, count, order in (
        ("rgb", 3, [0, 1, 2]),
        ("bgr", 3, [2, 1, 0]),
        ("rgba", 4, [0, 1, 2]),
        ("bgra", 4, [2, 1, 0]),
        ("mono", 1, [0, 0, 0]),
    )
}
_PLAIN |= {"8UC1": _PLAIN["mono8"], "8UC3": _PLAIN["bgr8"], "8UC4": _PLAIN["bgra8"]}
_LUMA_AT = {"yuv422": 1, "uyvy": 1, "yuv422_yuy2": 0, "yuyv": 0}
_MOSAICS = {f"bayer_{order}8": order for order in ("rggb", "bggr", "gbrg", "grbg")}
# BT.601, with luma from 16 to 235.
_FROM_YUV = np.array([[1.164, 1.164, 1.164], [0, -0.392, 2.017], [1.596, -0.813, 0]], np.float32)
_METRES = {"16UC1": ("u2", 0.001), "mono16": ("u2", 0.001), "32FC1": ("f4", 1.0)}
_FISHEYE = {"": False, "plumb_bob": False, "rational_polynomial": False, "equidistant": True}


def colour(image: Any) -> Pixels:
    if hasattr(image, "format"):
        return _unpacked(bytes(image.data))
    encoding = image.encoding
    if encoding in _PLAIN:
        kind, count, order = _PLAIN[encoding]
        values = _values(image, kind, count)[..., order]
        return np.ascontiguousarray(values >> 8 * (kind == "u2"), np.uint8)
    if encoding not in (*_LUMA_AT, *_MOSAICS):
        raise InputError(unknown("encoding", encoding, [*_PLAIN, *_LUMA_AT, *_MOSAICS]))
    if image.width % 2 or (encoding in _MOSAICS and image.height % 2):
        raise InputError(f"a {encoding} image cannot be {image.width} by {image.height}")
    if encoding in _LUMA_AT:
        return _from_yuv(_values(image, "u1", 2), _LUMA_AT[encoding])
    cells = _values(image, "u1", 1)
    spots = (divmod(_MOSAICS[encoding].index(each), 2) for each in "rgb")
    half = np.dstack([cells[row::2, column::2] for row, column in spots])
    return half.repeat(2, axis=0).repeat(2, axis=1)


def metres(image: Any) -> NDArray[np.float32]:
    """NaN where there is no reading."""
    if image.encoding not in _METRES:
        raise InputError(unknown("depth encoding", image.encoding, _METRES))
    kind, unit = _METRES[image.encoding]
    depth = _values(image, kind, 1)[..., 0].astype(np.float32) * np.float32(unit)
    return np.where(np.isfinite(depth) & (depth > 0), depth, np.float32("nan"))


def lens(info: Any, size: tuple[int, int], *, rectified: bool) -> Lens:
    """For pictures of that size, which may have been scaled since the calibration."""
    matrix = np.reshape(info.p, (3, 4))[:, :3] if rectified else np.reshape(info.k, (3, 3))
    focal, centre, roi = matrix.diagonal()[:2], matrix[:2, 2] + 0.5, info.roi
    covered = (roi.width or info.width, roi.height or info.height)
    if not (np.isfinite([*matrix.flat, *info.d]).all() and min(*focal, *covered) > 0):
        raise InputError("the camera is not calibrated: its CameraInfo has no focal length")
    if info.distortion_model not in _FISHEYE:
        raise InputError(unknown("distortion model", info.distortion_model, filter(None, _FISHEYE)))
    scale = np.divide(size, covered)
    if abs(scale[0] / scale[1] - 1) > 0.02:
        raise InputError(
            f"the CameraInfo is for {covered[0]} by {covered[1]} pixels, "
            f"and the image has {size[0]} by {size[1]}"
        )
    (fx, fy), (cx, cy) = (focal * scale).tolist(), (centre - (roi.x_offset, roi.y_offset)) * scale
    bending = () if rectified else tuple(info.d)
    return Lens(
        size, (fx, fy), (cx, cy), bending, bool(bending) and _FISHEYE[info.distortion_model]
    )


def _values(image: Any, kind: str, count: int) -> NDArray[Any]:
    """Rows, columns and values, without the padding at the end of each row."""
    value = np.dtype(kind).newbyteorder(">" if image.is_bigendian else "<")
    height, width, step, pixel = image.height, image.width, image.step, count * value.itemsize
    if not 0 < width * height <= MAX_PIXELS:
        raise InputError(f"an image is empty, or past the limit of {MAX_PIXELS:,} pixels")
    if step < width * pixel or len(image.data) < height * step:
        raise InputError(
            f"a {image.encoding} image of {width} by {height} cannot have {len(image.data)} bytes "
            f"in rows of {step}"
        )
    return np.ndarray((height, width, count), value, image.data, 0, (step, pixel, value.itemsize))


def _from_yuv(values: Pixels, luma_at: int) -> Pixels:
    chroma = values[..., 1 - luma_at].reshape(len(values), -1, 2).repeat(2, axis=1)
    yuv = np.dstack([values[..., luma_at], chroma]) - np.array([16, 128, 128], np.float32)
    return np.asarray((yuv @ _FROM_YUV).round().clip(0, 255), np.uint8)


def _unpacked(data: bytes) -> Pixels:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise InputError(f"an image is past the limit of {MAX_PIXELS:,} pixels")
            return np.asarray(image.convert("RGB"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("a compressed image is not a whole JPEG or PNG") from None
