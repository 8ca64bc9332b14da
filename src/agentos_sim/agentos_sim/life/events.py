"""A scene's timed events. None is allowed to hit the robot or anyone else."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentos_core.errors import InputError
from agentos_core.goal import ROBOT
from agentos_core.scene import Scene
from agentos_core.thing import Thing
from agentos_physics.rearranging import needs_rebuilding, rearrange
from agentos_physics.world import World
from agentos_sim.life.walker import Walker
from agentos_sim.script import Event, moved

_RETRY_S = 0.5
_CLEAR_AT_REST, _STOPPING_DISTANCE = 0.3, 1.2


class Events:
    def __init__(
        self, world: World, events: Sequence[Event], walkers: Mapping[str, Walker]
    ) -> None:
        self._world, self._walkers = world, walkers
        self._pending = sorted(events, key=lambda event: event.time)
        self._retry_at = 0.0

    def happen(self, *, walking: bool, idle: bool) -> list[str]:
        """Returns the things that changed. An event that is put off holds up its thing's next."""
        now = self._world.time + 1e-6
        if not self._pending or now < max(self._pending[0].time, 0 if idle else self._retry_at):
            return []
        changed: list[str] = []
        put_off: set[str] = set()
        for event in [event for event in self._pending if event.time <= now]:
            if event.thing not in put_off and self._apply(event, walking, idle):
                self._pending.remove(event)
                changed.append(event.thing)
            else:
                put_off.add(event.thing)
        self._retry_at = now + _RETRY_S * bool(put_off)
        return changed

    def _apply(self, event: Event, walking: bool, idle: bool) -> bool:
        world, scene = self._world, self._world.scene()
        before = after = scene.things[event.thing]
        if event.at is not None and before.kind != "person" and before.at != ROBOT:
            try:
                after = moved(before, event.at, scene)
            except InputError:  # there is no room for it now
                return False
        status = before.status if event.status is None else event.status
        after = replace(after, state=event.state or before.state, status=status)
        arrives = after.position != before.position or not before.solid
        if arrives and after.solid and after.position and _hits_something(after, scene, walking):
            return False
        if not idle and needs_rebuilding(world, before, after):
            return False
        rearrange(world, before, after)
        if event.at is not None and event.thing in self._walkers:
            self._walkers[event.thing].send(event.at)
        return True


def _hits_something(thing: Thing, scene: Scene, walking: bool) -> bool:
    if scene.in_hand(thing):
        return False
    clear = _STOPPING_DISTANCE if walking else _CLEAR_AT_REST
    on_the_floor = thing.is_on(scene.belief.floor) and not thing.at
    if on_the_floor and scene.body.distance(thing.footprint) < clear:
        return True
    # A door may be drawn into the furniture and the doors beside it.
    framing = ("door", "surface") if thing.kind == "door" else ()
    return any(
        other.name not in (thing.name, thing.at)
        and other.kind not in framing
        and other.footprint.intersects(thing.footprint)
        for other in scene.with_pose(scene.belief.pose, thing.floor).solids
    )
