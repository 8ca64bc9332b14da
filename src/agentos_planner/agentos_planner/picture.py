"""A picture of a run: the map, the things as the robot knew them, and where it walked."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import scipy
import shapely
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from agentos_core.floor import Floor
from agentos_core.geometry import rotate, route_length
from agentos_core.protocols import Trail
from agentos_core.scene import Scene
from agentos_core.task import Result

_WIDTH, _TALLEST_MAP, _HEADER = 1200, 1100, 96
# Lines are drawn this many times too large, then shrunk, which smooths them.
_ZOOM = 2
_INK, _FAINT, _PAPER = "#1f2933", "#8a94a0", "#eef0f3"
_FLOOR_COLOURS = (255, 255, 255, 238, 240, 243, 82, 92, 105, 250, 214, 214)
_KIND_COLOURS = {"item": "#f08c00", "surface": "#b08968", "person": "#3b7dd8", "door": "#7a4a2b"}
_WALKING, _CARRYING = "#12a594", "#f08c00"
_MOST_LABELS = 60
OUTSIDE = 1


def floor_picture(floor: Floor) -> Image.Image:
    """A pixel for each cell, by a palette: free, OUTSIDE, the face of a wall, or keepout."""
    solid, reach = floor.walls | floor.rim, max(1, round(0.08 / floor.grid.resolution))
    near_free = scipy.ndimage.maximum_filter(~solid, size=2 * reach + 1)
    classes = np.select([solid & near_free, solid, floor.keepout], [2, OUTSIDE, 3])
    picture = Image.fromarray(classes.astype(np.uint8))
    picture.putpalette(_FLOOR_COLOURS)
    return picture


class _Canvas:
    def __init__(self, scene: Scene) -> None:
        grid, floor = scene.floor.grid, scene.floor
        rows, columns = grid.shape
        outline = grid.centres([(0, 0), (rows, 0), (0, columns), (rows, columns)])
        low, high = outline.min(axis=0), outline.max(axis=0)
        self.scale = _ZOOM * float(min(_WIDTH / (high - low)[0], _TALLEST_MAP / (high - low)[1]))
        size = _WIDTH * _ZOOM, round((high - low)[1] * self.scale)
        west = (low[0] + high[0]) / 2 - size[0] / 2 / self.scale
        self._corner = np.array([west, high[1]])

        # Pillow asks where in the source each output pixel comes from, as (column, row).
        probes = self._corner + np.array([(0, 0), (1, 0), (0, -1)]) / self.scale
        origin, across, down = grid.coordinates(probes)[:, ::-1] + 0.5
        affine = np.column_stack([across - origin, down - origin, origin]).ravel().tolist()
        cells = floor_picture(floor).transform(
            size, Image.Transform.AFFINE, affine, fillcolor=OUTSIDE
        )
        self.image = cells.convert("RGB")
        self.draw = ImageDraw.Draw(self.image)

    def pixels(self, points: ArrayLike) -> list[float]:
        scaled = np.subtract(points, self._corner) * (self.scale, -self.scale)
        return [float(value) for value in scaled.ravel()]

    def shape(self, polygon: shapely.Polygon, fill: str | None, outline: str) -> None:
        ring = self.pixels(shapely.get_coordinates(polygon))
        self.draw.polygon(ring, fill)
        self.draw.line(ring, outline, width=_ZOOM)

    def text(self, at: Sequence[float], text: str, size: int, colour: str, anchor: str) -> None:
        position = at[0], at[1]
        self.draw.text(
            position,
            text,
            colour,
            _font(size * _ZOOM),
            anchor,
            stroke_width=_ZOOM,
            stroke_fill="white",
        )


def draw_run(
    before: Scene, after: Scene, trails: Sequence[Trail], title: str, result: Result
) -> Image.Image:
    """One map for each floor that the robot was on, under a heading."""
    floors = dict.fromkeys([before.belief.floor, *(t.floor for t in trails), after.belief.floor])
    maps = [_draw_floor(floor, before, after, trails, result.goal) for floor in floors]
    picture = Image.new("RGB", (_WIDTH, _HEADER + sum(each.height for each in maps)), "white")
    top = _HEADER
    for each in maps:
        picture.paste(each, (0, top))
        top += each.height

    draw, verdict = ImageDraw.Draw(picture), f"{result.outcome}: {result.message}"
    for text, top, size, width in ((title, 14, 26, 80), (verdict, 52, 16, 150)):
        draw.text((20, top), textwrap.shorten(text, width, placeholder=" ..."), _INK, _font(size))
    legend = (
        ("walking", _WALKING, 20),
        ("carrying", _CARRYING, 90),
        ("outline: at the start", _FAINT, 160),
    )
    for label, colour, left in legend:
        draw.text((left, 76), label, colour, _font(13))
    return picture


def _draw_floor(
    floor: str, before: Scene, after: Scene, trails: Sequence[Trail], goal: str
) -> Image.Image:
    views = [Scene(scene.site, replace(scene.belief, floor=floor)) for scene in (before, after)]
    canvas = _Canvas(views[1])
    for room in after.site.rooms.values():
        if room.floor == floor:
            canvas.shape(room.polygon, None, "#d5dae1")
            canvas.text(canvas.pixels(room.middle), room.name.upper(), 13, _FAINT, "mm")
    for trail in trails:
        if trail.floor == floor and route_length(trail.poses) > 0.1:
            line = canvas.pixels([pose.xy for pose in trail.poses])
            colour = _CARRYING if trail.carrying else _WALKING
            canvas.draw.line(line, colour, width=3 * _ZOOM)
    for scene, fill in ((before, None), (after, _WALKING)):
        if scene.belief.floor == floor:
            _draw_robot(canvas, scene, fill)
    _draw_things(canvas, views[0], views[1], goal)
    if len(after.site.floors) > 1:
        canvas.text((20 * _ZOOM, 12 * _ZOOM), f"floor: {floor}", 18, _INK, "la")
    return canvas.image.reduce(_ZOOM)


def _draw_robot(canvas: _Canvas, scene: Scene, fill: str | None) -> None:
    pose, half = scene.belief.pose, scene.site.profile.length / 2
    canvas.shape(scene.body, fill, _INK if fill else _FAINT)
    nose = rotate([(half, 0), (half * 0.5, half * 0.3), (half * 0.5, -half * 0.3)], pose.yaw)
    canvas.draw.polygon(canvas.pixels(nose + pose.xy), _INK if fill else _FAINT)


def _draw_things(canvas: _Canvas, before: Scene, after: Scene, goal: str) -> None:
    """Labels that would overlap are dropped; the goal's things are labelled first."""
    for thing in sorted(after.present, key=lambda thing: thing.kind == "item"):
        colour = _KIND_COLOURS.get(thing.kind, _FAINT)
        canvas.shape(
            thing.footprint, colour if thing.solid or thing.kind == "button" else None, _INK
        )
    for thing in before.present:
        if thing.kind != "door" and thing.differs(after.things.get(thing.name), 0.1):
            canvas.shape(thing.footprint, "white" if thing.at else None, _FAINT)
    taken: list[shapely.Polygon] = []
    for thing in sorted(after.present, key=lambda thing: thing.name not in goal)[:_MOST_LABELS]:
        west, south, east, north = after.things.get(thing.at, thing).footprint.bounds
        below, above = (
            (((west + east) / 2, south - 0.05), "ma"),
            (((west + east) / 2, north + 0.05), "md"),
        )
        for point, anchor in (above, below) if thing.at else (below, above):
            x, y = canvas.pixels(point)
            box = shapely.box(*canvas.draw.textbbox((x, y), thing.name, _font(14 * _ZOOM), anchor))
            if not shapely.intersects(box, taken).any():
                taken.append(box)
                canvas.text((x, y), thing.name, 14, _INK, anchor)
                break


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
