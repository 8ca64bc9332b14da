"""A picture with its boxes drawn on it."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from agentos_perception.vision.boxes import PERSON, Box, Pixels

_THING, _PERSON, _DOUBT = "#00e676", "#ff8a80", "#e0e0e0"


def annotated(rgb: Pixels, boxes: Sequence[Box]) -> Image.Image:
    image = Image.fromarray(rgb).copy()
    pen, size = ImageDraw.Draw(image), max(12, max(image.size) // 40)
    font = ImageFont.load_default(size)
    for box in reversed(boxes):
        colour = _DOUBT if not box.is_sure else _PERSON if box.label == PERSON else _THING
        pen.rectangle((box.left, box.top, box.right, box.bottom), None, colour, size // 6)
        label = f" {box.label} {box.score:.2f} "
        width = pen.textlength(label, font)
        left = max(0, min(box.left, image.width - width))
        pen.rectangle((left, box.top, left + width, box.top + size * 1.3), colour)
        pen.text((left, box.top), label, "black", font)
    return image
