"""What an asset can do to skills, and to the names in an instruction."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from agentos_core.assets.terms import Action, Identifier, Trigger
from agentos_core.contracts import SLOWEST
from agentos_core.files import Schema

MOST_PARTS = 24
THING, WHERE = "$thing", "$where"

Named = Annotated[Identifier, Field(min_length=1)]
Role = Literal["$thing", "$where"]
Purpose = Literal[
    "at($thing, $where)", "at($thing, robot)", "at(robot, $where)", "open($thing)",
    "closed($thing)", "unlocked($thing)", "pressed($thing)", "inspected($thing)",
]  # fmt: skip
# None of these takes a message or a number.
Argument = Literal[
    "skill", "target", "toward", "door_id", "key_id", "button_id", "elevator_id", "target_floor",
    "object_id", "direction",
]  # fmt: skip


class Means(Action):
    layer, triggers = "name", ("words",)

    do: Literal["means"] = "means"
    thing: Named

    def in_words(self, trigger: Trigger) -> str:
        return f'in an instruction, "{trigger.words}" means {self.thing}'


class Approach(Action):
    """The options of the walk before a step. The site's contracts still bind them."""

    layer, triggers = "skill", ("tool", "target")

    do: Literal["approach"] = "approach"
    standoff: Annotated[float, Field(ge=0.15, le=0.6)]
    """Never nearer than a walk ends without it."""
    speed: Annotated[float, Field(ge=SLOWEST, le=0.3)]

    def in_words(self, trigger: Trigger) -> str:
        how = f"at {self.speed:g} m/s, and stop {self.standoff:g} m off"
        return f"for {trigger.tool}({trigger.target}), walk up {how}"


class ApproachAgain(Action):
    layer, triggers = "skill", ("tool", "target")

    do: Literal["approach_again"] = "approach_again"

    def in_words(self, trigger: Trigger) -> str:
        return f"when {trigger.tool}({trigger.target}) fails, approach afresh before any retry"


class Part(Schema):
    tool: Named
    args: dict[Argument, Role | Named] = {}

    def __hash__(self) -> int:
        return hash((self.tool, frozenset(self.args.items())))

    def __str__(self) -> str:
        return f"{self.tool}({', '.join(self.args.values())})"


class Composite(Action):
    """Steps that reach a kind of goal. The trigger's `tool` is its name."""

    layer, triggers = "skill", ("tool",)

    do: Literal["composite"] = "composite"
    goal: Purpose
    steps: Annotated[tuple[Part, ...], Field(min_length=2, max_length=MOST_PARTS)]

    @model_validator(mode="after")
    def _roles_are_the_goals(self) -> "Composite":
        for role in (THING, WHERE):
            if (role in self.goal) != any(role in part.args.values() for part in self.steps):
                raise ValueError(f"{role} must be in both the goal and the steps, or in neither")
        return self

    def in_words(self, trigger: Trigger) -> str:
        return f"the skill {trigger.tool} reaches {self.goal}: {', '.join(map(str, self.steps))}"


SkillAction = Means | Approach | ApproachAgain | Composite
