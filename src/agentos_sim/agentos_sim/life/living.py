"""A world's walkers and events, kept in step with the robot's commands."""

from collections.abc import Collection

from agentos_core.geometry import Pose
from agentos_core.robot import VERBS, Ask, Command, Follow, Operate, Report
from agentos_physics.body import Body
from agentos_sim.life.crowd import Crowd
from agentos_sim.life.events import Events
from agentos_sim.life.presence import Presence
from agentos_sim.life.yielding import Yielding, in_the_way
from agentos_sim.truth import Truth


class Life:
    def __init__(self, body: Body, truth: Truth) -> None:
        self._body, self._world, self._people = body, body.world, truth.scene.things
        self._crowd = Crowd(self._world, truth)
        self._events = Events(self._world, truth.events, self._crowd.walkers)
        self._walk: Follow | None = None
        self._working: float | None = None
        self._yielding = Yielding()
        self.rearranged: set[str] = set()
        """What events have changed, for the robot's reflex to look at again."""
        self.end()

    @property
    def walkers(self) -> Collection[str]:
        return self._crowd.walkers.keys()

    @property
    def under_way(self) -> set[str]:
        crowd = self._crowd
        return {name for name, each in crowd.walkers.items() if each.under_way} - crowd.standing

    def begin(self, command: Command) -> None:
        self._walk = walk = command if isinstance(command, Follow) else None
        self._working = 0.0 if _handles_things(command) else None
        if walk and walk.pushing and (box := self._world.scene().things.get(walk.target)):
            self._working = 2 * box.radius
        self.rearranged.clear()
        self._crowd.begin(command)
        self._tell_the_body()

    def end(self) -> None:
        self._walk, self._working, self._yielding = None, None, Yielding()
        self._crowd.end()
        self._happen(idle=True)
        self._tell_the_body()

    def advance(self, ahead: tuple[Pose, ...], in_view: Collection[str]) -> Report | None:
        """Ten times a second. A report ends the robot's walk."""
        world, walk, crowd = self._world, self._walk, self._crowd
        if self._working is None:
            self._happen(idle=False)
        else:
            crowd.refresh()
        speed = min(walk.speed, world.site.contracts.slow_speed) if walk else 0.0
        robot = Presence(
            world.site, world.floor, world.pose, ahead, speed, self._yielding.waits_for
        )
        crowd.advance(robot, in_view, self._working)
        report = self._give_way(robot, in_view) if ahead else None
        self._tell_the_body()
        return report

    def _give_way(self, robot: Presence, in_view: Collection[str]) -> Report | None:
        crowd = self._crowd
        people = (
            (walker, self._people[name], name in crowd.standing)
            for name, walker in crowd.walkers.items()
            if name in in_view
        )
        name = in_the_way(robot, people, self._working or 0.0)
        # It is no use waiting for someone who is waiting for the robot, and a push cannot pause.
        futile = name and (name in crowd.standing or self._working is not None)
        if futile or self._yielding.out_of_patience(name, self._world.time):
            return Report("blocked", f"{name} is in the way")
        return None

    def _happen(self, *, idle: bool) -> None:
        if changed := self._events.happen(walking=self._walk is not None, idle=idle):
            self.rearranged.update(changed)
            self._crowd.refresh()

    def _tell_the_body(self) -> None:
        self._body.giving_way = bool(self._yielding.waits_for)
        self._body.passers = {
            name: (walker.xy, walker.pace) for name, walker in self._crowd.walkers.items()
        }


def _handles_things(command: Command) -> bool:
    if isinstance(command, Operate):
        return command.verb in VERBS.values()
    return bool(command.goal) if isinstance(command, Ask) else not isinstance(command, Follow)
