"""Riding an elevator to another floor."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from agentos_core.conditions import STANDING, on_floor
from agentos_core.errors import unknown
from agentos_core.goal import ROBOT, Condition, at
from agentos_core.robot import Operate, Report
from agentos_core.scene import Scene
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill, in_turn
from agentos_core.space import Space, free_space
from agentos_core.thing import Thing
from agentos_skills.move import walking
from agentos_skills.navigation.routes import Stands, find_route

_FARTHEST_EXIT = 1.5


class CallElevator(Skill):
    """Board an elevator, ride to a floor and step out."""

    name = tool = "call_elevator"
    parameters = {"elevator_id": ("elevator",)}
    words = ("target_floor",)
    needs = (at(ROBOT, "elevator_id"), STANDING)
    effects = (on_floor("target_floor"),)

    def call(self, scene: Scene, **args: str) -> Call:
        floor = args["target_floor"].strip().lower()
        call = super().call(scene, **(args | {"target_floor": floor}))
        served = scene.things[args["elevator_id"]].floors
        if floor not in served:
            raise InfeasibleError(f"{args['elevator_id']}: {unknown('floor', floor, served)}")
        return call

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        """Elevators that stop on this floor first; another needs a ride to where it stops."""
        if condition.predicate != "on":
            return
        floor, here = condition.args[1], scene.belief.floor
        lifts = [t for t in scene.belief.things if t.kind == "elevator" and t.is_on(floor)]
        if not lifts:
            raise InfeasibleError(f"no elevator goes to the floor '{floor}'")
        body = scene.body
        for lift in sorted(lifts, key=lambda t: (here not in t.floors, t.footprint.distance(body))):
            call = self.call(scene, elevator_id=lift.name, target_floor=floor)
            for start in [here] if here in lift.floors else lift.floors:
                if start != floor:
                    yield replace(call, needs=(on_floor(start), *call.needs))

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        lift, floor = scene.things[call.args["elevator_id"]], call.args["target_floor"]
        if floor == scene.belief.floor:
            raise InfeasibleError(f"the robot is already on the floor '{floor}'")
        below, above = free_space(scene), free_space(scene.with_pose(scene.belief.pose, floor))
        board = find_route(below, scene.belief.pose, _inside(lift, below, above))
        if board is None or above.gap_at(board[-1]) <= 0:
            raise InfeasibleError(f"there is no room for the robot in {lift.name}")
        arrived = scene.with_pose(board[-1], floor)
        # Behind a shut door, the cabin is as far as it gets.
        leave = find_route(above, board[-1], _outside(lift, above)) or board[-1:]
        walks = walking(board, lift.name, scene), walking(leave, lift.name, arrived)
        return Motion(walks), arrived.with_pose(leave[-1])

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        board, leave = motion.walks
        return in_turn(act, board, Operate("ride", board.target, leave.floor), leave)


def _inside(lift: Thing, below: Space, above: Space) -> Iterator[Stands]:
    _, centres = below.coarse.grid.window(shapely.get_coordinates(lift.footprint), 0.0)
    points = centres[shapely.contains_xy(lift.footprint.buffer(-0.1), *np.moveaxis(centres, -1, 0))]
    room = np.minimum(below.clearance(points), above.clearance(points))
    for least in (below.turning_room, below.passing_room):
        if len(chosen := points[room >= least]):
            yield Stands(chosen, 10 * np.linalg.norm(chosen - lift.centre.xy, axis=1))


def _outside(lift: Thing, space: Space) -> Iterator[Stands]:
    block, centres = space.coarse.grid.window(
        shapely.get_coordinates(lift.footprint), _FARTHEST_EXIT
    )
    out = shapely.distance(lift.footprint, shapely.points(centres)) > space.turning_room
    for least in (space.turning_room, space.passing_room):
        if len(chosen := centres[out & (space.coarse.field[block] >= least)]):
            yield Stands(chosen, np.zeros(len(chosen)))
