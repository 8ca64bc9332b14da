"""One search: where the thing may still be, and what is most worth doing next."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from agentos_core.geometry import Floats, Mask
from agentos_core.goal import USER, Condition
from agentos_core.protocols import Trail
from agentos_core.scene import Scene
from agentos_planner.seeking.clues import answers, places_in
from agentos_planner.seeking.ground import arrivals, grounds

# How much each clue counts, where the whole of the site counts 1.
_AN_ANSWER, _ALL_MEMORIES, _ALL_SURFACES = 8.0, 5.0, 1.5
_STILL_POSSIBLE = 0.15  # where the robot looked before the thing went missing, or may have moved
_NOOKS = 0.1  # the share that may be out of every view, as inside the furniture of a map
_ASKING_DETOUR = 4.0
_BETWEEN_LOOKS = 0.6
_BESIDE = 0.5


class Search:
    """Of the whole site, or of the room `within`. With no `sought`, it only looks that over."""

    def __init__(self, sought: str, scene: Scene, *, within: str = "") -> None:
        self._sought, self._within, self._scene = sought, within, scene
        self._grounds = grounds(scene.site)
        self._prior = self._on(within) if within else self._everywhere()
        self._chance = {floor: np.ones(len(g.spots)) for floor, g in self._grounds.items()}
        self._aimed_at: tuple[str, Mask] | None = None
        self._heard: dict[str, str] = {}
        self._asked = {USER, sought}
        self.areas: dict[str, None] = {}
        """Where it went to look, in order."""
        self.whole = True
        """False once a place could not be reached."""

    def favour(self, places: Mapping[str, float]) -> None:
        total = sum(places.values())
        for place, count in places.items():
            self._add(place, _ALL_MEMORIES * count / total)

    def favour_surfaces(self) -> None:
        surfaces = [thing.name for thing in self._scene.belief.things if thing.kind == "surface"]
        for name in surfaces:
            self._add(name, _ALL_SURFACES / len(surfaces))

    def looked(self, trails: Sequence[Trail], scene: Scene, *, long_ago: bool = False) -> None:
        """Take in what the robot passed, and what it now has in view."""
        before, self._scene = self._scene, scene
        if not scene.site.detector:
            return  # A camera looks all round only at a viewpoint.
        if long_ago:
            self._pass(trails, [scene], _STILL_POSSIBLE)
        here = Trail((scene.belief.pose,), scene.belief.floor, False)
        # A door that was opened on the way hid what was behind it until then.
        self._pass([] if long_ago else trails, [before, scene], 0.0)
        self._pass([here], [scene], 0.0)

    def gave_up_on_view(self, *, reached: bool) -> None:
        """What the latest view was to show is not aimed at again, whether or not it was shown."""
        if self._aimed_at:
            floor, spots = self._aimed_at
            self._chance[floor][spots] = 0
            self.whole &= reached

    def start_over(self) -> None:
        self._chance = {floor: np.ones_like(chance) for floor, chance in self._chance.items()}
        self.looked((), self._scene)

    def news(self) -> dict[str, str]:
        """The answers that it had not heard yet, by person. It now heeds them."""
        said = answers(self._sought, self._scene) if not self._within else {}
        fresh = {person: text for person, text in said.items() if self._heard.get(person) != text}
        self._heard |= fresh
        self._asked |= fresh.keys()
        for person, text in fresh.items():
            places = [p for p in places_in(text, self._sought, self._scene) if p != person]
            for place in places:
                self._add(place, _AN_ANSWER / len(places))
        return fresh

    def next_move(self) -> Condition | None:
        """A view to take or a person to ask. None once there is nowhere left to look."""
        views = [
            (best, ground.floor)
            for ground, there, walk in arrivals(self._scene)
            if (best := ground.best_view(self._weights(ground.floor), there, walk))
        ]
        self._aimed_at = None
        unseen = sum(self._weights(floor).sum() for floor in self._grounds)
        only_nooks = bool(unseen < _NOOKS * sum(prior.sum() for prior in self._prior.values()))
        # Each look of a real robot takes a person's approval, and a nook is not worth one.
        if not views or (only_nooks and not self._scene.site.detector and self._little_left()):
            self.whole &= only_nooks
            return None
        (_, walk, view, spots), floor = max(views, key=lambda each: each[0][0])
        if person := self._worth_asking(walk, self._weights(floor)[spots].sum()):
            self._asked.add(person)
            return Condition("asked", (person, self._sought))
        self._aimed_at = floor, spots
        self.areas[view.args[1]] = None
        return view

    def _little_left(self) -> bool:
        """Of the floor, whatever the clues say."""
        chances = [self._chance[floor][prior > 0] for floor, prior in self._prior.items()]
        return bool(np.concatenate(chances).mean() < _NOOKS)

    def _worth_asking(self, walk: float, weight: float) -> str:
        """Someone who is hardly out of the way, unless the next view is likely to settle it."""
        scene, left = self._scene, sum(self._weights(floor).sum() for floor in self._grounds)
        people = [t for t in scene.present if t.kind == "person" and t.name not in self._asked]
        if self._within or not (people and scene.site.detector) or weight > left / 3:
            return ""
        places = np.array([person.centre.xy for person in people])
        walks = self._grounds[scene.belief.floor].walks(places, scene)
        return people[int(walks.argmin())].name if walks.min() < walk + _ASKING_DETOUR else ""

    def _weights(self, floor: str) -> Floats:
        return self._prior[floor] * self._chance[floor]

    def _pass(self, trails: Sequence[Trail], scenes: Sequence[Scene], chance: float) -> None:
        for trail in trails:
            ground, left = self._grounds[trail.floor], self._chance[trail.floor]
            there = [scene.with_pose(scene.belief.pose, trail.floor) for scene in scenes]
            last = (math.inf, math.inf)
            for pose in trail.poses:
                if math.dist(pose.xy, last) > _BETWEEN_LOOKS:
                    last = pose.xy
                    left[ground.visible(last, left - chance, *there)] = chance

    def _add(self, place: str, weight: float) -> None:
        for floor, shares in self._on(place).items():
            self._prior[floor] += weight * shares

    def _everywhere(self) -> dict[str, Floats]:
        count = sum(len(ground.spots) for ground in self._grounds.values())
        return {floor: np.full(len(g.spots), 1 / count) for floor, g in self._grounds.items()}

    def _on(self, place: str) -> dict[str, Floats]:
        """A weight of 1, spread over a room or around a thing."""
        shares = {floor: np.zeros(len(ground.spots)) for floor, ground in self._grounds.items()}
        room, thing = self._scene.site.rooms.get(place), self._scene.things.get(place)
        shape: shapely.Geometry
        if room:
            floor, shape = room.floor, room.polygon
        elif thing and thing.position:
            floor, shape = thing.floor, thing.footprint.buffer(_BESIDE)
        else:
            return shares
        inside = self._grounds[floor].within(shape)
        return shares | {floor: inside / max(1, inside.sum())}
