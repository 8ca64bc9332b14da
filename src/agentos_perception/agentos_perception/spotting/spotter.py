"""From one frame to the things that it shows, or shows to be gone."""

from collections.abc import Callable, Sequence

from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_perception.spotting.absence import Absences
from agentos_perception.spotting.colours import colours_in
from agentos_perception.spotting.identities import Identities
from agentos_perception.spotting.optics import Shot
from agentos_perception.spotting.placing import locate
from agentos_perception.spotting.sightings import FURNITURE, Sighting
from agentos_perception.vision.boxes import PERSON, Box, Floats, Pixels

Embed = Callable[[Pixels, Sequence[Box]], Floats]
_MOST_BOXES = 16


class Spotter:
    def __init__(self, labels: tuple[str, ...], embed: Embed, same_look: float) -> None:
        self._embed, self._identities = embed, Identities(labels, same_look)
        self._absences = Absences(labels, self._identities)

    def spot(self, shot: Shot, boxes: Sequence[Box], scene: Scene, now: float) -> list[Thing]:
        """`scene` has the robot where it was at `now`, the frame's time on its clock."""
        sure = [box for box in boxes if box.is_sure and box.area > 0][:_MOST_BOXES]
        places = {b: locate(b, shot, scene, furniture=b.label in FURNITURE) for b in sure}
        lifeless = [box for box, place in places.items() if place and box.label != PERSON]
        looks = dict(zip(lifeless, self._embed(shot.rgb, lifeless), strict=True))
        sightings = [
            Sighting(box.label, place, colours_in(shot.rgb, box), looks.get(box))
            for box, place in places.items()
            if place
        ]
        found = self._identities.recognise(sightings, scene, now)
        gone = self._absences.gone(shot, boxes, found, scene, now)
        return list({thing.name: thing for thing in (*found.things, *gone)}.values())
