"""A scene as messages, so that a bag needs none of the files that it was recorded with."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from agentos_core.bag.topics import Outline, Setting
from agentos_core.contracts import Contracts
from agentos_core.floor import Floor
from agentos_core.geometry import Pose, Vector, yaw_of
from agentos_core.occupancy import Grid
from agentos_core.profile import Profile
from agentos_core.scene import Room, Scene, Site

# A cell is the sum of these, which is at most a map's 100.
_WALL, _RIM, _KEEPOUT = 64, 32, 4


def setting_of(scene: Scene) -> Setting:
    site = scene.site
    return Setting(
        str(site.source),
        tuple(site.floors),
        tuple(map(_outline, site.rooms.values())),
        site.detector,
        site.profile.model_dump_json(),
        site.contracts.model_dump_json(),
        scene.belief,
    )


def map_of(floor: Floor) -> dict[str, Any]:
    cells = np.zeros(floor.grid.shape, np.int8)
    for mask, value in ((floor.walls, _WALL), (floor.rim, _RIM), (floor.keepout, _KEEPOUT)):
        cells[mask] += value
    (x, y, yaw), (height, width) = floor.grid.origin, floor.grid.shape
    turn = {"z": math.sin(yaw / 2), "w": math.cos(yaw / 2)}
    info = {"resolution": floor.grid.resolution, "height": height, "width": width}
    origin = {"position": {"x": x, "y": y}, "orientation": turn}
    return {"header": {"frame_id": "map"}, "info": info | {"origin": origin}, "data": cells.ravel()}


def scene_from(setting: Setting, maps: Sequence[dict[str, Any]]) -> Scene:
    site = Site(
        Path(setting.source),
        Profile.model_validate_json(setting.profile),
        dict(zip(setting.floors, map(_floor, maps), strict=True)),
        {outline.name: _room(outline) for outline in setting.rooms},
        Contracts.model_validate_json(setting.contracts),
        setting.detector,
    )
    return Scene(site, setting.belief)


def _outline(room: Room) -> Outline:
    corners = tuple(Vector(x, y, 0.0) for x, y in room.polygon.exterior.coords[:-1])
    return Outline(room.name, corners, room.floor, room.aliases, room.keepout, room.tags)


def _room(outline: Outline) -> Room:
    polygon = shapely.Polygon([corner.xy for corner in outline.corners])
    shapely.prepare(polygon)
    return Room(
        outline.name, polygon, outline.floor, outline.aliases, outline.keepout, outline.tags
    )


def _floor(message: dict[str, Any]) -> Floor:
    info = message["info"]
    at, turn = info["origin"]["position"], info["origin"]["orientation"]
    origin = Pose(at["x"], at["y"], yaw_of(turn["w"], 0.0, 0.0, turn["z"]))
    # The shortest decimal undoes the rounding to 32 bits.
    resolution = float(str(np.float32(info["resolution"])))
    grid = Grid(origin, resolution, (info["height"], info["width"]))
    cells = message["data"].reshape(grid.shape)
    return Floor(grid, cells & _WALL > 0, cells & _RIM > 0, cells & _KEEPOUT > 0)
