"""The frames that are worth remembering. They are captioned on a thread of their own."""

import logging
import math
import queue
import secrets
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PIL import Image

from agentos_core.errors import AgentOSError
from agentos_core.recall import THIS_RUN, Detection, Record
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_perception.vision import Box, Keyframes, Pixels, frame_record

Caption = Callable[[Pixels, Sequence[Box]], str]
_MOST_WAITING = 4
_BETWEEN_VIEWS_S, _BETWEEN_THINGS_S = 20.0, 2.0
_SAME_PLACE = 0.5


@dataclass(frozen=True, eq=False)
class _Page:
    stamp: float
    rgb: Pixels
    boxes: Sequence[Box]
    place: str
    detections: tuple[Detection, ...]


class Album:
    def __init__(self) -> None:
        self._pages: queue.Queue[_Page] = queue.Queue()
        self._keyframes, self._kept_at = Keyframes(), -math.inf
        self._pictured: dict[str, Thing] = {}
        self._labels: set[str] = set()

    @property
    def waiting(self) -> int:
        return self._pages.qsize()

    def offer(
        self, stamp: float, rgb: Pixels, boxes: Sequence[Box], seen: Sequence[Thing], scene: Scene
    ) -> None:
        """It never waits. A frame is kept for a thing that has no picture, or for a new view."""
        # A thing is named at its second sighting, and a frame is of more use with the name.
        labels, self._labels = self._labels, {box.label for box in boxes if box.is_sure}
        if not labels >= self._labels:
            return
        shown = [thing for thing in seen if thing.position]
        lacking = any(map(self._lacks_a_picture, shown))
        pause = _BETWEEN_THINGS_S if lacking else _BETWEEN_VIEWS_S
        if self.waiting >= _MOST_WAITING or abs(stamp - self._kept_at) < pause:
            return
        if self._keyframes.wanted(rgb) or lacking:
            self._kept_at = stamp
            self._pictured |= {thing.name: thing for thing in shown}
            detections = tuple(
                Detection(name=t.name, kind=t.kind, at=t.at, room=_room(t.centre.xy, scene))
                for t in shown
            )
            self._pages.put(
                _Page(stamp, rgb, boxes, _room(scene.belief.pose.xy, scene), detections)
            )

    def keep_next(self, caption: Caption, add: Callable[[list[Record]], object]) -> None:
        """Wait for a frame, and remember it. The memory takes a copy of the picture."""
        page, name = self._pages.get(), f"camera-{secrets.token_hex(6)}"
        try:
            with tempfile.TemporaryDirectory(prefix="agentos-") as folder:
                path, words = Path(folder, f"{name}.jpg"), caption(page.rgb, page.boxes)
                Image.fromarray(page.rgb).save(path, quality=90)
                when = datetime.fromtimestamp(page.stamp)
                fields = {"time": when, "place": page.place, "detections": page.detections}
                add([frame_record(name, path, page.boxes, words, session=THIS_RUN, **fields)])
        except (AgentOSError, OSError) as error:
            logging.getLogger(__name__).warning("a frame was not remembered: %s", error)

    def _lacks_a_picture(self, thing: Thing) -> bool:
        """People come and go, and would fill the memory."""
        last = self._pictured.get(thing.name)
        moved = not last or math.dist(thing.centre, last.centre) > _SAME_PLACE
        return thing.kind != "person" and moved


def _room(point: tuple[float, float], scene: Scene) -> str:
    room = scene.site.room_at(point, scene.belief.floor)
    return room.called if room else ""
