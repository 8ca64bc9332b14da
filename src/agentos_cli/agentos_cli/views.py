"""An agent's state as JSON, for the console and for MCP clients."""

from collections.abc import Iterable
from typing import Any

from agentos.agent import Agent
from agentos_core.floor import Floor
from agentos_core.news import Line
from agentos_core.scene import Room, Scene
from agentos_core.task import Activity
from agentos_core.thing import NEVER, Thing
from agentos_core.verdict import Moment, Verdict

Json = dict[str, Any]


def rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 3) for number in numbers]


def status_json(agent: Agent) -> Json:
    now = agent.status()
    activity = now.activity or Activity("idle")
    facts = ("goal", "plan_id", "verdict", "question")
    return {
        "robot": agent.name,
        "mode": agent.mode,
        "state": now.state,
        "plan": [step.as_json() for step in activity.plan],
        **{name: getattr(activity, name) or None for name in facts},
        "silent_nodes": now.silent_nodes,
        "message": now.summary,
    }


def scene_json(scene: Scene) -> Json:
    site, belief = scene.site, scene.belief
    return {
        "floors": {name: floor_json(floor) for name, floor in site.floors.items()},
        "robot": {
            "pose": rounded(belief.pose),
            "floor": belief.floor,
            "profile": site.profile.name,
            "size": [site.profile.length, site.profile.width],
        },
        "rooms": [_room_json(room) for room in site.rooms.values()],
        "things": [thing_json(thing) for thing in belief.things],
    }


def floor_json(floor: Floor) -> Json:
    """The rectangle that the floor's picture covers."""
    grid = floor.grid
    size = (cells * grid.resolution for cells in reversed(grid.shape))
    return {"origin": [*grid.origin], "size": rounded(size)}


def thing_json(thing: Thing) -> Json:
    told = ("name", "kind", "floor", "floors", "at", "state", "status", "aliases", "looks")
    return {name: getattr(thing, name) for name in told} | {
        "position": thing.position and rounded(thing.position),
        "size": rounded(thing.size),
        "yaw": round(thing.yaw, 3),
        "seen": thing.seen_at != NEVER,
    }


def verdict_json(verdict: Verdict) -> Json:
    return verdict.as_json() | {
        "steps": [str(step) for step in verdict.plan.steps],
        "routes": [
            {"floor": walk.floor, "points": [rounded(pose.xy) for pose in walk.route]}
            for motion in verdict.motions
            for walk in motion.walks
        ],
        "rollout": [_moment_json(moment) for moment in verdict.rollout],
    }


def line_json(line: Line) -> Json:
    return vars(line) | {"verdict": line.verdict and verdict_json(line.verdict)}


def _room_json(room: Room) -> Json:
    told = ("name", "called", "floor", "aliases", "keepout")
    return {name: getattr(room, name) for name in told} | {
        "polygon": [rounded(corner) for corner in room.polygon.exterior.coords[:-1]],
        "middle": rounded(room.middle),
    }


def _moment_json(moment: Moment) -> Json:
    return vars(moment) | {
        "time": round(moment.time, 2),
        "pose": rounded(moment.pose),
        "moved": [thing_json(thing) for thing in moment.moved],
    }
