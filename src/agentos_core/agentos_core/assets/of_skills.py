"""What an asset can do to skills, and to the names in an instruction."""

from typing import Literal

from agentos_core.assets.terms import Action, Identifier, Trigger


class Means(Action):
    layer, triggers = "name", ("words",)

    do: Literal["means"] = "means"
    thing: Identifier

    def in_words(self, trigger: Trigger) -> str:
        return f'in an instruction, "{trigger.words}" means {self.thing}'


SkillAction = Means
