"""Planning in a large scene: 500 things, 20 of them doors."""

import random
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import agentos
from agentos_eval.buildings import Building, Fields
from agentos_eval.report import Findings

_THINGS, _LOCKS, _DELIVERIES, _SCENES = 500, 5, 3, 5


def large_scene(folder: Path, chance: random.Random) -> tuple[Path, str, str]:
    """The scene, a goal of deliveries, and a goal behind a door that locks its own key in."""
    building = Building.drawn(7, 3, chance)
    # Each doorway leads from a room that is joined already to a new one.
    rooms = [building.doorways[0].rooms[0], *(doorway.rooms[1] for doorway in building.doorways)]
    things: dict[str, Fields] = {
        "user": {"kind": "person", "at": building.corners(rooms[0], 0.7)[0]}
    }
    for number, room in enumerate(rooms):
        for side, at in enumerate(building.corners(room, 0.6)[1:]):
            things[f"table_{number}_{side}"] = {
                "kind": "surface",
                "at": at,
                "size": [0.8, 0.6, 0.6],
            }

    def table(room: int) -> str:
        return f"table_{room}_{chance.randrange(3)}"

    last = len(rooms) - 1
    locked = {*chance.sample(range(1, last), _LOCKS), last}
    for number, doorway in enumerate(building.doorways, 1):
        things[f"door_{number}"] = doorway.door()
        if number in locked:
            things[f"door_{number}"] |= {"state": "locked", "key": f"key_{number}"}
            kept = last if number == last else chance.randrange(number)
            things[f"key_{number}"] = {
                "kind": "item",
                "at": table(kept),
                "size": [0.06, 0.03, 0.02],
            }
    count = _THINGS - len(things)
    for number in range(count):
        things[f"item_{number}"] = {
            "kind": "item",
            "at": table(number % len(rooms)),
            "size": [0.07] * 3,
        }
    wanted = chance.sample([n for n in range(count) if n % len(rooms) != last], _DELIVERIES)
    scene = building.write(
        folder, {"robot": {"at": list(building.middle(rooms[0]))}, "things": things}
    )
    return scene, " and ".join(f"at(item_{n}, user)" for n in wanted), f"at(item_{last}, user)"


def bench_scale(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    deliveries, refusals = [], []
    for number in range(1 if quick else _SCENES):
        with TemporaryDirectory() as folder:
            scene, goal, impossible = large_scene(Path(folder), random.Random(f"{seed} {number}"))
            with agentos.simulate(scene, seed=seed) as agent:
                refusals.append(agent.run(goal=impossible))
            with agentos.simulate(scene, seed=seed) as agent:
                deliveries.append(result := agent.run(goal=goal))
        progress(
            f"{result.outcome}: {len(result.steps)} steps, planned in {result.timing.plan_s:.2f} s"
        )
    timings = [result.timing for result in deliveries]
    return Findings(
        {
            "scenes": len(deliveries),
            "done": sum(result.outcome == "done" for result in deliveries),
            "refused": sum(result.outcome == "refused" for result in refusals),
            "collisions": sum(r.simulator.collisions for r in deliveries if r.simulator),
            "plan_s_max": max(timing.plan_s for timing in timings),
            "decide_s_p50": median(timing.decide_s for timing in timings),
            "decide_s_max": max(timing.decide_s for timing in timings),
            "refuse_s_max": max(result.timing.decide_s for result in refusals),
            "robot_s_p50": median(timing.robot_s for timing in timings),
            "x_realtime": sum(t.robot_s for t in timings) / sum(t.execute_s for t in timings),
        }
    )
