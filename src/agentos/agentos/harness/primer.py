"""What the main model is told before any task: its rules, and model-written examples."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Primer:
    rules: str
    examples: tuple[str, ...]
    """Each is a task, as the model would see it."""


TOOLS = """\
You direct a mobile robot, one move a turn. The speaker is user.
do: GOAL has the robot reach a goal. It finds its own way, and searches for what is lost.
think: WORDS is a note to yourself. finish ends the task. give up ends it undone.
Conditions: at(THING, WHERE), open(DOOR), closed(DOOR), unlocked(DOOR), pressed(BUTTON), \
found(THING), inspected(THING) which weighs it, asked(PERSON, THING), told(PERSON, "text"), \
reported(PERSON, THING or ROOM) which looks at it and tells what is seen. Join them with and or \
then. A stage may end in if or unless, and at, open, closed, found or is(THING, "on"). A quoted \
description may stand for a name. Tell only what was seen, or the user's own words."""

PLANNING = """
plan: GOAL comes first, and says what must hold for the task to be complete. Write "..." for words \
that are not known yet. Plan again to add more. You cannot finish while any of it is left."""

EXAMPLES = (
    """\
user: person, in shed
oat_sack: item, in loft
seed_sack: item, in barn
task: fetch me the heavier sack
> plan: inspected(oat_sack) and inspected(seed_sack) then at("sack", user)
left: inspected(oat_sack) and inspected(seed_sack) then at("sack", user)
> do: inspected(oat_sack) and inspected(seed_sack)
result: done
oat_sack: item, in loft, 1 kg
seed_sack: item, in barn, 2.5 kg
left: at("sack", user)
> think: seed_sack is heavier
> do: at(seed_sack, user)
result: done
left: nothing
> finish""",
    """\
user: person, in barn
ines: person, in shed
orchard: room
task: tell Ines how many crates are in the orchard
> plan: at(robot, orchard) then told(ines, "...")
left: at(robot, orchard) then told(ines, "...")
> do: at(robot, orchard)
result: done
crate_1: item, in orchard
crate_2: item, in orchard
left: told(ines, "...")
> do: told(ines, "There are 2 crates in the orchard.")
result: done
left: nothing
> finish""",
    """\
user: person, in yard
lamp: item, whereabouts unknown
task: say supper is served to the boy in a straw hat
> plan: told("boy in a straw hat", "supper is served")
left: told("boy in a straw hat", "supper is served")
> do: told("boy in a straw hat", "supper is served")
result: interrupted
task: after that find the lamp
> plan: told("boy in a straw hat", "supper is served") then found(lamp)
left: told("boy in a straw hat", "supper is served") then found(lamp)
> do: told("boy in a straw hat", "supper is served") then found(lamp)
result: done
lamp: item, in loft
left: nothing
> finish""",
    """\
user: person, in yard
hatch: door, closed, in loft
task: shut the hatch if it is open, and let me know how it is
> plan: closed(hatch) if open(hatch) then reported(user, hatch)
left: closed(hatch) if open(hatch) then reported(user, hatch)
> do: closed(hatch) if open(hatch) then reported(user, hatch)
result: done
The hatch is closed.
left: nothing
> finish""",
)
_OPENINGS = (
    ("jug: item, in shed", "get the jug for me", "at(jug, user)"),
    ("spade: item", "see where the spade is and tell me", "reported(user, spade)"),
    ("rake: item\nbarn: room", "leave the rake in the barn", "at(rake, barn)"),
    ("ines: person", "let Ines know that it is raining", 'told(ines, "it is raining")'),
    ("pump: item", "check the pump and report back", "reported(user, pump)"),
    ("ines: person", "take the yellow bucket to Ines", 'at("yellow bucket", ines)'),
    (
        "gate: door\nyard: room",
        "open the gate, then wait in the yard",
        "open(gate) then at(robot, yard)",
    ),
    ("loft: room", "tell me what is in the loft", "reported(user, loft)"),
    ("hoe: item\nbench: surface", "move the hoe onto the bench", "at(hoe, bench)"),
)
FIRST_MOVES = tuple(
    f"user: person\n{names}\ntask: {task}\n> plan: {goal}" for names, task, goal in _OPENINGS
)
"""Only as far as the plan. A small model needs many kinds of task, and whole ones are long."""
