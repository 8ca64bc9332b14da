"""A picture as rviz's messages."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from geometry_msgs.msg import Point
from visualization_msgs.msg import Marker, MarkerArray

from agentos.markers import world
from agentos.markers.plans import Plans
from agentos.markers.shapes import Labels, Shape
from agentos_core.floor import Floor
from agentos_core.scene import Scene
from agentos_ros.topics import MAP_FRAME, pose_message

_TYPES = {
    "box": Marker.CUBE,
    "cylinder": Marker.CYLINDER,
    "arrow": Marker.ARROW,
    "line": Marker.LINE_STRIP,
    "triangles": Marker.TRIANGLE_LIST,
    "text": Marker.TEXT_VIEW_FACING,
}


class Painter:
    def __init__(self) -> None:
        self._grounds: dict[Floor, list[Any]] = {}

    def __call__(self, scene: Scene, plans: Plans) -> Any:
        """The whole picture, which replaces whatever rviz shows."""
        if scene.floor not in self._grounds:
            self._grounds[scene.floor] = _markers(world.ground(scene.floor))
        label = Labels()
        shapes = [
            *world.things(scene, label),
            *world.rooms(scene, label),
            *world.robot(scene),
            *plans.draw(scene, label),
        ]
        clear = Marker(action=Marker.DELETEALL)
        clear.header.frame_id = MAP_FRAME
        return MarkerArray(markers=[clear, *self._grounds[scene.floor], *_markers(shapes)])


def _markers(shapes: Iterable[Shape]) -> list[Any]:
    """They have no stamp, so they hold on a simulated clock as on a real one."""
    markers, counts = [], Counter[str]()
    for shape in shapes:
        marker = Marker(ns=shape.group, id=counts[shape.group], type=_TYPES[shape.form])
        counts[shape.group] += 1
        marker.header.frame_id, marker.pose = MAP_FRAME, pose_message(shape.pose, shape.z)
        marker.scale.x, marker.scale.y, marker.scale.z = map(float, shape.size)
        marker.color.r, marker.color.g, marker.color.b, marker.color.a = shape.colour
        marker.points = [Point(x=float(x), y=float(y)) for x, y in shape.points]
        marker.text = _ascii(shape.text)
        markers.append(marker)
    return markers


def _ascii(text: str) -> str:
    """rviz draws a glyph for each byte."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode()
