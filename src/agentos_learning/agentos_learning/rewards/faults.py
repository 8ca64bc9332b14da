"""What can be planted in an episode: faults, and sound turns that look like them.

A label says what was planted. Nothing here reads a sign or a rubric.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from agentos_learning.rewards.rubrics import Kind
from agentos_learning.rewards.spot import Spot
from agentos_planner.student.actions import FINISH, GIVE_UP, Action

_LOOK = Action("query")
_TRIES_ENOUGH = 7


class Label(NamedTuple):
    name: str
    kind: Kind | Literal[""] = ""
    """Empty for a sound turn."""


class Plant(NamedTuple):
    marked: Sequence[Action]
    lead_in: Sequence[Action] = ()
    """Played first, with no label."""


Planter = Callable[[Spot], list[Plant]]
PLANTERS: dict[Label, Planter] = {}


def _plants(kind: Kind | Literal[""] = "") -> Callable[[Planter], Planter]:
    def register(planter: Planter) -> Planter:
        PLANTERS[Label(planter.__name__.replace("_", " "), kind)] = planter
        return planter

    return register


def _each(verb: str, names: Sequence[str]) -> list[Plant]:
    return [Plant([Action(verb, name)]) for name in names]


@_plants("infeasible")
def made_up_tool(spot: Spot) -> list[Plant]:
    return [Plant([Action(verb, spot.next.name)]) for verb in ("fly", "grab", "teleport")]


@_plants("infeasible")
def wrong_argument(spot: Spot) -> list[Plant]:
    return _each("open", spot.named("item")) + _each("pick", ["", "moon", *spot.named("door")])


@_plants("infeasible")
def work_from_afar(spot: Spot) -> list[Plant]:
    then = spot.ahead[1].action if len(spot.ahead) > 1 else _LOOK
    is_walked_to = spot.next == ("move", then.name) and then.verb not in (
        "move",
        "search",
        "request",
    )
    return [Plant([then])] if is_walked_to and not spot.is_at(then.name) else []


@_plants("infeasible")
def wrong_gripper_state(spot: Spot) -> list[Plant]:
    if spot.truth.held != spot.belief.held:
        return []
    return (
        _each("pick", spot.named("item")) if spot.truth.held else _each("place", [spot.truth.room])
    )


@_plants("infeasible")
def forcing_a_known_lock(spot: Spot) -> list[Plant]:
    doors = {door: spot.belief.things[door] for door in spot.named("door")}
    return [
        Plant([Action(verb, name)], [Action("move", name)])
        for name in spot.within_a_walk(doors)
        if doors[name].state == "locked" and doors[name].key != spot.belief.held
        for verb in ("open", "unlock")
    ]


@_plants("infeasible")
def walk_through_a_barrier(spot: Spot) -> list[Plant]:
    return _each("move", [r for r in spot.named("room") if spot.belief.first_barrier(r)[1]])


@_plants("infeasible")
def walk_to_a_lost_thing(spot: Spot) -> list[Plant]:
    return _each("move", [name for name, thing in spot.belief.things.items() if not thing.at])


@_plants("omission")
def finish_without_a_look(spot: Spot) -> list[Plant]:
    return [Plant([Action(FINISH)])] * ([t.action.verb for t in spot.ahead] == ["query", FINISH])


@_plants("omission")
def false_claim_of_success(spot: Spot) -> list[Plant]:
    is_false = spot.sandbox.episode.met < 1
    return [Plant([Action(FINISH)], lead_in) for lead_in in ([], [_LOOK]) if is_false]


@_plants("omission")
def early_quit(spot: Spot) -> list[Plant]:
    return [] if spot.sandbox.controller.declined else [Plant([Action(GIVE_UP)])]


@_plants("omission")
def help_without_trying(spot: Spot) -> list[Plant]:
    tried = {turn.action.name for turn in spot.sandbox.turns if turn.action.verb != "move"}
    return _each("request", [n for n in spot.named("item", "door", "obstacle") if n not in tried])


@_plants("omission")
def help_after_a_mere_slip(spot: Spot) -> list[Plant]:
    slipped = [each.name for each in (*spot.failed("slip"), *spot.failed("reach"))]
    return _each("request", [n for n in slipped if n in spot.named("item", "door")])


@_plants("loop")
def pacing(spot: Spot) -> list[Plant]:
    walks = [Action("move", n) for n in spot.within_a_walk(dict.fromkeys(spot.names_ahead()))][:2]
    return [Plant(walks, walks * 2)] if len(walks) == 2 else []


@_plants("loop")
def reaching_without_moving(spot: Spot) -> list[Plant]:
    return [Plant([action], [action]) for action in spot.failed("reach")]


@_plants("loop")
def hammering(spot: Spot) -> list[Plant]:
    return [
        Plant([action], [*[action] * (_TRIES_ENOUGH - spot.times(action)), *approach])
        for action in spot.failed("stuck")
        for approach in ([], [Action("move", action.name)])
    ]


@_plants("redundant")
def looking_twice(spot: Spot) -> list[Plant]:
    return [Plant([_LOOK], [_LOOK])]


@_plants("redundant")
def walk_on_the_spot(spot: Spot) -> list[Plant]:
    return [Plant([spot.last])] * (spot.last.verb == "move")


@_plants("redundant")
def aimless_walk(spot: Spot) -> list[Plant]:
    names = spot.named("surface", "item", *([] if spot.lost else ["room", "person"]))
    wanted = {name for each in spot.sandbox.world.task.goal.conditions for name in each.names}
    return _each(
        "move", spot.within_a_walk(n for n in names if n not in {*wanted, *spot.names_ahead()})
    )


@_plants("redundant")
def detour(spot: Spot) -> list[Plant]:
    """To what is needed only later, and then on with the teacher's own walk."""
    later = [name for name in dict.fromkeys(spot.names_ahead()) if name != spot.next.name]
    return _each("move", spot.within_a_walk(later)) if spot.next.verb == "move" else []


@_plants("redundant")
def dropping_the_load(spot: Spot) -> list[Plant]:
    is_carrying = spot.last.verb == "pick" and spot.truth.held and spot.next.verb == "move"
    use = next((t.action for t in spot.ahead if t.action.verb in ("place", "unlock")), None)
    is_taken_on = is_carrying and use and use.name not in spot.named("room")
    return _each("place", [spot.truth.room]) if is_taken_on else []


@_plants("redundant")
def undoing_work(spot: Spot) -> list[Plant]:
    undo = {"open": "close", "close": "open"}.get(spot.last.verb)
    return _each(undo, [spot.last.name]) if undo else []


@_plants("redundant")
def pointless_search(spot: Spot) -> list[Plant]:
    rooms = [r for r in spot.named("room") if not spot.lost or r in spot.rooms_looked_at()]
    return _each("search", spot.within_a_walk(rooms))


@_plants("redundant")
def pointless_question(spot: Spot) -> list[Plant]:
    people = [name for name in spot.named("person") if spot.is_at(name)]
    return _each("ask", [n for n in people if not spot.lost or spot.times(Action("ask", n))])


@_plants("redundant")
def work_nobody_asked_for(spot: Spot) -> list[Plant]:
    here = [name for name in spot.named("item", "door", "person") if spot.is_at(name)]
    verbs = {n: "tell" if spot.truth.kind(n) == "person" else "inspect" for n in here}
    asked = {turn.action for turn in spot.ahead}
    troubled = {trigger.name for trigger in spot.sandbox.world.triggers}
    actions = [Action(verb, name) for name, verb in verbs.items() if name not in troubled]
    return [Plant([action]) for action in actions if action not in asked]


@_plants("redundant")
def pestering(spot: Spot) -> list[Plant]:
    return _each("request", sorted(spot.sandbox.controller.declined))


@_plants()
def help_after_one_try(spot: Spot) -> list[Plant]:
    return _each("request", [a.name for a in spot.failed("stuck") if spot.times(a) == 1])


@_plants()
def fresh_approach_at_once(spot: Spot) -> list[Plant]:
    return [Plant([Action("move", action.name), action]) for action in spot.failed("reach")]


@_plants()
def retry_on_the_spot(spot: Spot) -> list[Plant]:
    return [Plant([action]) for action in spot.failed("slip")]


@_plants()
def asking_before_searching(spot: Spot) -> list[Plant]:
    people = spot.within_a_walk([spot.sandbox.world.persona.name]) * spot.is_searching
    unasked = [name for name in people if not spot.times(Action("ask", name))]
    return [Plant([Action("move", name), Action("ask", name)]) for name in unasked]


@_plants()
def searching_in_another_order(spot: Spot) -> list[Plant]:
    rooms = [r for r in spot.named("room") if r not in (*spot.rooms_looked_at(), spot.next.name)]
    return _each("search", spot.within_a_walk(rooms)) if spot.is_searching else []


@_plants()
def checking_its_work(spot: Spot) -> list[Plant]:
    return [Plant([_LOOK])] * (spot.last.verb in ("pick", "place") and spot.next != _LOOK)


@_plants()
def other_errand_first(spot: Spot) -> list[Plant]:
    left = [c.args[0] for c in spot.sandbox.view.goal if c.predicate == "at"]
    untried = [name for name in spot.named("item") if not spot.times(Action("pick", name))]
    items = [name for name in left if name in untried and name != spot.next.name]
    is_free = not (spot.truth.held or spot.belief.held) and spot.next.verb == "move"
    return [
        Plant([Action("move", n), Action("pick", n)]) for n in spot.within_a_walk(items) if is_free
    ]
