"""A floor's map, as the pages draw it."""

import io

from agentos_core.floor import Floor
from agentos_planner.picture import OUTSIDE, floor_picture


def floor_png(floor: Floor) -> bytes:
    """Its first row is the one at the grid's origin."""
    out = io.BytesIO()
    floor_picture(floor).save(out, "PNG", transparency=OUTSIDE, compress_level=3)
    return out.getvalue()
