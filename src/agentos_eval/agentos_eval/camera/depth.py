"""How far from the truth things are placed, from simulated depth.

No detector runs here. Each box is the bounding box of the thing's visible pixels, with each side
moved at random by 5% of its size.
"""

import math
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from agentos_core.geometry import Pose, Vector, bearing
from agentos_core.paths import find_scene
from agentos_core.reach import unobstructed
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_core.spots import floor_spots, surface_spots
from agentos_core.thing import Thing
from agentos_perception.spotting.optics import Lens, Shot, mounted
from agentos_perception.spotting.placing import locate
from agentos_perception.vision.boxes import Box
from agentos_sim.imaging import Pinhole, as_measured

_SIZE, _FOV = (320, 240), math.radians(69)
_NEAREST, _FARTHEST = 0.7, 4.0
_BOX_ERROR, _LEAST_SHOWN, _FEWEST_PIXELS = 0.05, 0.5, 36
_POSE_ERROR = (0.02, 0.02, 0.005, 0.005, 0.01, 0.01)


def position_errors(seed: int, quick: bool) -> list[float]:
    """Metres between true and measured centres, or NaN for a thing that is given no place.

    Every third thing is partly hidden.
    """
    chance, errors = np.random.default_rng(seed), list[float]()
    scenes = [load_scene(find_scene(name)) for name in ("flat", "works")]
    pinhole = Pinhole(*_SIZE, _FOV)
    while len(errors) < (30 if quick else 300):
        scene = scenes[len(errors) % 2]
        error = _trial(scene, pinhole, chance, hidden=len(errors) % 3 == 2)
        errors += [] if error is None else [error]
    return errors


def _trial(
    scene: Scene, pinhole: Pinhole, chance: np.random.Generator, *, hidden: bool
) -> float | None:
    """None if the draw did not put the thing in the picture, with half of it unhidden."""
    thing = _dropped(scene, chance)
    if thing is None:
        return None
    away = Pose(*thing.centre.xy, chance.uniform(-math.pi, math.pi))
    x, y, _ = away.then(Pose(chance.uniform(_NEAREST, _FARTHEST), 0, 0))
    floor = scene.floor
    if floor.clearance[floor.grid.index((x, y))] < 0.2 or not unobstructed(scene, (x, y), away.xy):
        return None
    yaw = bearing((x, y), away.xy) + chance.uniform(-0.45, 0.45)
    camera = np.array([x, y, chance.uniform(0.3, 1.2), 0.0, chance.uniform(-0.1, 0.3), yaw])
    view = camera[:3], Rotation.from_euler("xyz", camera[3:]).as_matrix(), dict[str, np.ndarray]()

    alone = scene.without(*scene.present).with_things(thing)
    outline = pinhole.expose(alone, *view).shown == 0
    # The node gives no place to a thing that the picture's edge cuts off.
    if (whole := outline.sum()) < _FEWEST_PIXELS or whole > outline[1:-1, 1:-1].sum():
        return None
    truth = scene.with_things(thing, *([_screen(thing, (x, y), chance)] if hidden else []))
    exposure = pinhole.expose(truth, *view)
    rows, columns = np.nonzero(exposure.shown == truth.solids.index(thing))
    if len(rows) < max(_FEWEST_PIXELS, _LEAST_SHOWN * whole) or (
        hidden and len(rows) > 0.9 * whole
    ):
        return None
    sides = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], dtype=float)
    sides += chance.normal(0, _BOX_ERROR, 4) * np.tile(sides[2:] - sides[:2], 2)
    box = Box("thing", 1.0, *sides.clip(0, _SIZE * 2).tolist())
    believed = mounted(camera + chance.normal(0, _POSE_ERROR))
    depth = as_measured(exposure.depth, chance)
    place = locate(box, Shot(exposure.rgb, Lens.ideal(_SIZE, _FOV), believed, depth), scene)
    return math.dist(place.centre, thing.centre) if place else math.nan


def _dropped(scene: Scene, chance: np.random.Generator) -> Thing | None:
    """From 6 to 50 cm each way, on a surface or on the floor."""
    size = np.exp(chance.uniform(math.log(0.08), math.log(0.4)) + chance.uniform(-0.25, 0.25, 3))
    thing = Thing("sought", "item", Vector(*size.tolist()), yaw=chance.uniform(0, math.pi))
    surfaces = [each for each in scene.present if each.kind == "surface"]
    if chance.random() < 0.5:
        spots = surface_spots(scene, thing, surfaces[chance.integers(len(surfaces))])
    else:
        grid = scene.floor.grid
        points = grid.centres(chance.random((20, 2)) * grid.shape)
        spots = floor_spots(scene, thing, points, scene.belief.floor, 0.02)
    return spots.put(thing, int(chance.integers(len(spots.points)))) if len(spots.points) else None


def _screen(thing: Thing, eye: tuple[float, float], chance: np.random.Generator) -> Thing:
    """A post between the eye and the thing, which the robot knows nothing of."""
    share = chance.uniform(0.3, 0.85)
    width = share * thing.size.x * chance.uniform(0.3, 1.0)
    aside = share * thing.size.x * chance.uniform(-0.7, 0.7)
    way = Pose(share * math.dist(eye, thing.centre.xy), aside, 0)
    x, y, yaw = Pose(*eye, bearing(eye, thing.centre.xy)).then(way)
    size = Vector(0.05, width, 1.5)
    return replace(thing, name="post", at="", size=size, position=Vector(x, y, 0.75), yaw=yaw)
