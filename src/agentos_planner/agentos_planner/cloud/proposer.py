"""The proposer: candidate plans for a goal, which the gate is yet to judge."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypeAliasType

from agentos_core.binding import bind
from agentos_core.conditions import assume
from agentos_core.errors import InputError
from agentos_core.goal import ROBOT, Condition, Goal, check_names, parse_goal
from agentos_core.plan import Plan, Step
from agentos_core.scene import Scene
from agentos_core.skill import InfeasibleError, Skill
from agentos_planner.chains import Bans
from agentos_planner.cloud.briefing import Briefing
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply
from agentos_planner.cloud.masking import split
from agentos_skills.catalogue import describe, offered, skills

MOST_PLANS = 3
_MOST_STEPS = 40
# The model is told of no viewpoints, and must not word a question to a person.
_SEEKING = ("search_area", "ask_person")

_INSTRUCTIONS = """\
You plan for a mobile robot. Reply in JSON with up to {count} different plans that reach the goal, \
best first, or with none if there is no way. Notes say why the robot's own planner failed.
The robot must move_to_pose to a thing before it acts on it, and holds one item at a time. It \
finds its own routes, but does not open doors or clear a way unless the plan says so. Do nothing \
that the goal does not need. Use only the listed names; words such as name1 and message1 stand for \
hidden text. Give null for an optional argument that you do not need. The `goal` of a request for \
help is one condition, such as at(pen, robot) or open(gate).
Skills:
{skills}"""

Action = TypeAliasType("Action", dict[str, str | float | None])


class Candidate(Reply):
    steps: Annotated[list[Action], Field(max_length=_MOST_STEPS)]


class Candidates(Reply):
    plans: Annotated[list[Candidate], Field(max_length=MOST_PLANS)]


def proposal_question(
    goal: Goal, scene: Scene, causes: Iterable[str], bans: Bans, count: int
) -> Question[Candidates, list[Plan]] | None:
    briefing = Briefing(goal, scene, notes=causes)
    context = briefing.context(surroundings=True)
    if context is None:
        return None
    vocabulary = _Vocabulary(briefing, goal, scene)

    def interpret(reply: Candidates) -> list[Plan]:
        plans: list[Plan] = []
        problem = ""
        for candidate in reply.plans[:count]:
            try:
                plan = Plan(tuple(map(vocabulary.step, candidate.steps)))
                _check_not_banned(plan, scene, bans)
                plans += [] if plan in plans else [plan]
            except NonsenseError as error:
                problem = str(error)
        if problem and not plans:
            raise NonsenseError(problem)
        return plans

    tools = "\n".join(map(_usage, vocabulary.skills.values()))
    instructions = _INSTRUCTIONS.format(count=count, skills=tools)
    definitions = {"Action": {"anyOf": list(map(vocabulary.schema, vocabulary.skills.values()))}}
    leave = briefing.mask.clear(context)
    return Question(
        "proposer", instructions, context, Candidates, interpret, definitions, leave=leave
    )


class _Vocabulary:
    """The skills and names that a step may use."""

    def __init__(self, briefing: Briefing, goal: Goal, scene: Scene) -> None:
        self._mask, self._goal, self._scene = briefing.mask, goal, scene
        self._names = {self._mask.name(name): name for name in briefing.names}
        self.skills = {
            skill.name: skill
            for skill in offered(scene)
            if skill.name not in _SEEKING
            and all(self._choices(skill, p) for p in _written(skill) if p not in skill.optional)
        }

    def schema(self, skill: Skill) -> dict[str, Any]:
        """Strict endpoints want every property required, so an optional one may be null."""
        tool = describe(skill)
        properties: dict[str, Any] = {"skill": {"type": "string", "enum": [skill.name]}}
        for name in (*tool["arguments"], *tool["optional"]):
            value: dict[str, Any] = {"type": "number" if name in skill.options else "string"}
            if name in skill.parameters:
                value["enum"] = self._choices(skill, name)
            if name in tool["arguments"]:
                properties[name] = value
            elif value.get("enum") != []:
                properties[name] = {"anyOf": [{"type": "null"}, value]}
        closed = {"required": list(properties), "additionalProperties": False}
        return {"type": "object", "properties": properties} | closed

    def step(self, action: Mapping[str, str | float | None]) -> Step:
        skill = self.skills.get(str(action.get("skill")))
        if skill is None:
            raise NonsenseError("a step has a skill that was not listed")
        given = {key: value for key, value in action.items() if value is not None}
        args = {key: self._argument(skill, key, given[key]) for key in given if key != "skill"}
        if "message" in args:
            args |= self._request(skill, args)
        return Step(skill.tool, ({"skill": skill.name} if skill.name != skill.tool else {}) | args)

    def _choices(self, skill: Skill, parameter: str) -> list[str]:
        kinds = skill.parameters[parameter]
        return [masked for masked, name in self._names.items() if self._scene.kinds[name] in kinds]

    def _argument(self, skill: Skill, key: str, value: str | float) -> str | float:
        if key in skill.options and not isinstance(value, str):
            return value
        if key in _written(skill) and value in self._choices(skill, key):
            return self._names[str(value)]
        if key in skill.words and isinstance(value, str):
            if key in ("message", "goal"):
                return value
            floors = {self._mask.name(floor): floor for floor in self._scene.site.floors}
            if value in floors or (value.isalnum() and len(value) <= 20):
                return floors.get(value, value)
        raise NonsenseError(f"a step of {skill.name} has an argument that was not listed")

    def _request(self, skill: Skill, args: Mapping[str, str | float]) -> Mapping[str, str]:
        """The robot says only what the goal tells it to, or what the skill itself would."""
        person = str(args.get("person", ""))
        if "goal" not in args:
            message = self._mask.messages.get(" ".join(split(str(args["message"]))), "")
            if Condition("told", (person, message)) in self._goal.conditions:
                return {"message": message}
        with suppress(InputError, InfeasibleError):
            asked = parse_goal(str(args.get("goal", ""))).conditions[0]
            known = self._names | {ROBOT: ROBOT}
            wanted = Condition(asked.predicate, tuple(known.get(name, "") for name in asked.args))
            check_names(Goal.of([wanted]), self._scene.kinds)
            for call in skill.ways(wanted, self._scene):
                if call.delegated and person in ("", call.args["person"]):
                    return call.args
        raise NonsenseError("a step has words of the model's own for a person")


def _written(skill: Skill) -> Sequence[str]:
    tool = describe(skill)
    return [name for name in (*tool["arguments"], *tool["optional"]) if name in skill.parameters]


def _usage(skill: Skill) -> str:
    tool = describe(skill)
    arguments = [*tool["arguments"], *(f"[{name}]" for name in tool["optional"])]
    return f"{skill.name}({', '.join(arguments)}): {tool['description']}"


def _check_not_banned(plan: Plan, scene: Scene, bans: Bans) -> None:
    """The gate does not know what keeps failing. A step that does not bind is left to it."""
    with suppress(InfeasibleError):
        for step in plan.steps if bans else ():
            call = bind(step, skills(), scene)
            if call.skill.approach(call, scene) in bans:
                raise NonsenseError("the plan repeats a step that keeps failing")
            scene = assume(call.effects, scene)
