"""The belief: the scene file at first, and from then on what the robot has observed."""

import math
import threading
from dataclasses import replace

from agentos_core.conditions import after_event
from agentos_core.namings import Naming
from agentos_core.reach import TRUSTED_SHARE_OF_RANGE, in_view
from agentos_core.robot import Observation
from agentos_core.scene import Belief, Scene
from agentos_core.thing import DEFAULT_ITEM_MASS, NEVER, Thing
from agentos_memory.handover import with_hearsay, without_unsupported

_SAME_PLACE = 0.01
_GUESSED_MASSES = {"item": DEFAULT_ITEM_MASS, "obstacle": 3.0}
_ROOM_TO_PASS = 1.0


class BeliefStore:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._time = -math.inf
        self._lock = threading.Lock()
        self._outdated: dict[str, float] = {}

    @property
    def scene(self) -> Scene:
        return self._scene

    def snapshot(self) -> Belief:
        return self._scene.belief

    def record(self, observation: Observation) -> Belief:
        with self._lock:
            if observation.time < self._time:
                return self._scene.belief
            self._time = observation.time
            fresh = (
                thing
                for thing in observation.things
                if thing.seen_at == self._time
                or thing.seen_at > self._outdated.get(thing.name, NEVER)
            )
            sighted = _with_sightings(self._scene, replace(observation, things=tuple(fresh)))
            if not sighted.site.detector:
                # Nothing is missed, and the load is taken to be still on the robot's back.
                return self._keep(sighted.with_pose(observation.pose))
            return self._keep(
                _without_missing(sighted, self._time, _passed_through(observation, sighted))
            )

    def adopt(self, things: tuple[Thing, ...]) -> Belief:
        with self._lock:
            return self._keep(with_hearsay(self._scene, things))

    def name_places(self, *namings: Naming) -> None:
        with self._lock:
            self._keep(self._scene.with_namings(*namings))

    def suppose(self, *things: Thing) -> None:
        """Believe what has not been seen, in place of earlier sightings."""
        with self._lock:
            self._outdated |= {thing.name: max(self._time, NEVER) for thing in things}
            unseen = (replace(t, seen_at=NEVER, felt=False, moving=False) for t in things)
            self._keep(without_unsupported(self._scene.with_things(*unseen)))

    def _keep(self, after: Scene) -> Belief:
        version = self._scene.belief.version + _changed(self._scene, after)
        self._scene = Scene(after.site, replace(after.belief, version=version))
        return self._scene.belief


def _with_sightings(scene: Scene, observation: Observation) -> Scene:
    merged = [_merged(scene.things.get(seen.name), seen) for seen in observation.things]
    belief = replace(
        scene.with_things(*merged).with_facts().belief,
        pose=observation.pose,
        floor=observation.floor,
        posture=observation.posture,
        time=observation.time,
    )
    scene = Scene(scene.site, belief)
    for fact in observation.facts:
        scene = after_event(fact, scene)
    return scene


def _merged(known: Thing | None, seen: Thing) -> Thing:
    if seen.kind == "person" and seen.moving:
        # A thing must come to rest before its place counts. A person need not.
        seen = replace(seen, moving=False)
    if known is None:
        guess = None if seen.felt else _GUESSED_MASSES.get(seen.kind)
        return replace(seen, mass=guess, guessed=True) if guess else seen
    if seen.seen_at < known.seen_at:
        return known
    hidden = ["key", "button", "aliases", "tags", *([] if seen.looks else ["looks"])]
    if not seen.felt:
        hidden += ["mass", "guessed", "friction"]
        # A locked door looks like any shut one.
        hidden += ["state"] if (known.state, seen.state) == ("locked", "closed") else []
    return replace(seen, **{field: getattr(known, field) for field in hidden})


def _passed_through(observation: Observation, scene: Scene) -> set[str]:
    """Those last seen walking through a narrow place. Believed to be there, they would bar it."""
    floor = scene.floor
    return {
        seen.name
        for seen in observation.things
        if seen.kind == "person"
        and seen.moving
        and scene.things.get(seen.name, seen).seen_at == seen.seen_at < observation.time
        and seen.is_on(observation.floor)
        and floor.clearance[floor.grid.index(seen.centre.xy)] < _ROOM_TO_PASS
    }


def _without_missing(scene: Scene, now: float, left: set[str]) -> Scene:
    """A thing that should be in plain view and is not has gone, with whatever was on it."""
    unseen = [thing for thing in scene.present if thing.seen_at < now]
    within = scene.site.profile.sensor_range * TRUSTED_SHARE_OF_RANGE
    gone = left | {thing.name for thing in in_view(scene, unseen, within)}
    for thing in unseen:
        holder = scene.things.get(thing.at)
        if holder and (holder.name in gone or holder.footprint.distance(thing.footprint) > 0.3):
            gone.add(thing.name)
    lost = (replace(scene.things[name], position=None, at="", seen_at=now) for name in gone)
    return scene.with_things(*lost)


def _changed(before: Scene, after: Scene) -> bool:
    moved = math.dist(before.belief.pose, after.belief.pose) > _SAME_PLACE
    return (
        moved
        or before.belief.floor != after.belief.floor
        or before.belief.posture != after.belief.posture
        or before.site.namings != after.site.namings
        or any(
            thing.differs(before.things.get(thing.name), _SAME_PLACE)
            or thing.status != before.things[thing.name].status
            for thing in after.belief.things
        )
    )
