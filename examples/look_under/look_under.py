"""A skill from outside AgentOS. Install it with: .venv/bin/pip install ./examples/look_under"""

from agentos.skills import (
    ROBOT,
    STANDING,
    Act,
    Call,
    Condition,
    Motion,
    Operate,
    Report,
    Scene,
    Skill,
    at,
    in_turn,
)

_LOWEST_TABLE = 0.45


class LookUnder(Skill):
    """Sit down beside a table, inspect it from below, and stand up again."""

    name = "look_under"
    capability = "posture"
    parameters = {"target": ("surface",)}
    needs = (at(ROBOT, "target"),)
    effects = (Condition("inspected", ("target",)), STANDING)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        table = scene.things[call.args["target"]]
        return f"{table.name} is too low to look under" if table.top < _LOWEST_TABLE else None

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        look = Operate("inspect", call.args["target"])
        return in_turn(act, Operate("sit"), look, Operate("stand"))
