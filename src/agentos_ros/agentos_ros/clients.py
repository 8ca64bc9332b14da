"""The core's protocols, spoken over ROS."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.binding import find_skill
from agentos_core.goal import Condition, Fact, Goal
from agentos_core.news import News
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Finding, Summary
from agentos_core.recall import Counts, Recollection, Records, checked, query_text
from agentos_core.robot import Command, Observation, OnProgress, Report
from agentos_core.scene import Belief
from agentos_core.settings import GateSettings
from agentos_core.skill import Skill
from agentos_core.stopping import Halt
from agentos_core.task import Activity, Cancellation, GroundTruth, OnEvent, Request, Result
from agentos_core.thing import Thing
from agentos_core.verdict import GATE_DEADLINE_S, Verdict
from agentos_ros import endpoints
from agentos_ros.calls import Action, Service
from agentos_ros.link import Link


class MemoryClient:
    def __init__(self, link: Link) -> None:
        self._snapshot = Service(link, endpoints.SNAPSHOT)
        self._record = Service(link, endpoints.RECORD)
        self._adopt = Service(link, endpoints.ADOPT)
        self._name_places = Service(link, endpoints.NAME_PLACES)

    def snapshot(self) -> Belief:
        return self._snapshot()

    def record(self, observation: Observation) -> Belief:
        return self._record(observation=observation)

    def adopt(self, things: tuple[Thing, ...]) -> Belief:
        return self._adopt(things=things)

    def name_places(self, names: tuple[Fact, ...]) -> Belief:
        return self._name_places(names=names)


class RecallClient:
    def __init__(self, link: Link) -> None:
        self._add = Service(link, endpoints.ADD)
        self._search = Service(link, endpoints.SEARCH)
        self._ask = Service(link, endpoints.ASK)
        self._doubt = Service(link, endpoints.DOUBT)

    def add(self, records: Records) -> Counts:
        return self._add(records=checked(records))

    def search(self, text: str, k: int = 10) -> Recollection:
        return self._search(text=query_text(text, k), k=k)

    def ask(self, text: str, k: int = 10) -> Recollection:
        return self._ask(text=query_text(text, k), k=k)

    def doubt(self, names: tuple[str, ...]) -> bool:
        return self._doubt(names=names)


class GateClient:
    def __init__(self, link: Link, settings: GateSettings) -> None:
        more = settings.isaac_deadline - GATE_DEADLINE_S if settings.gate == "isaac" else 0
        check = replace(endpoints.CHECK, deadline_s=endpoints.CHECK.deadline_s + more)
        self._check = Service(link, check)
        self._redeem = Service(link, endpoints.REDEEM)

    def check(self, plans: tuple[Plan, ...], goal: Goal) -> tuple[Verdict, ...]:
        return self._check(plans=plans, goal=goal)

    def redeem(self, ticket: str) -> Verdict | None:
        return self._redeem(ticket=ticket)


class SkillsClient:
    def __init__(self, link: Link, skills: Sequence[Skill]) -> None:
        self._skills = skills
        self._arm = Service(link, endpoints.ARM)
        self._actions = {
            skill: Action(link, endpoints.skill_endpoint(skill.name)) for skill in skills
        }

    def arm(self, ticket: str) -> bool:
        return self._arm(token=ticket)

    def run(self, ticket: str, step: Step, on_progress: OnProgress) -> Summary:
        return self._actions[find_skill(step, self._skills)](on_progress, ticket=ticket, step=step)


class VerifierClient:
    def __init__(self, link: Link) -> None:
        self._verify = Service(link, endpoints.VERIFY)

    def verify(self, conditions: tuple[Condition, ...], since: float) -> Finding:
        return self._verify(conditions=conditions, since=since)


class ObserverClient:
    def __init__(self, link: Link) -> None:
        self._observe = Service(link, endpoints.OBSERVE)

    def observe(self) -> Observation:
        return self._observe()


class DriveClient:
    def __init__(self, link: Link) -> None:
        self._grant = Service(link, endpoints.GRANT)
        self._commands = {
            kind: Action(link, endpoint) for kind, endpoint in endpoints.COMMANDS.items()
        }

    def grant(self, lease: str) -> None:
        self._grant(token=lease)

    def execute(
        self, lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report:
        return self._commands[type(command)](
            on_progress, cancellation, lease=lease, command=command
        )


class BrakeClient:
    def __init__(self, link: Link) -> None:
        self._stop = Service(link, endpoints.STOP)
        self._stopped = Service(link, endpoints.STOPPED)
        self._resume = Service(link, endpoints.RESUME)

    def stop(self, halt: Halt) -> None:
        self._stop(halt=halt)

    def resume(self) -> bool:
        return self._resume()

    def stopped(self) -> Halt | None:
        return self._stopped()


class AskerClient:
    def __init__(self, link: Link) -> None:
        self._answer = Service(link, endpoints.ANSWER)

    def answer(self, question: str, yes: bool) -> bool:
        return self._answer(answer="yes" if yes else "no", question=question)


class LegsClient:
    def __init__(self, link: Link) -> None:
        self._stand = Service(link, endpoints.STAND)

    def stand(self, up: bool) -> None:
        self._stand(up=up)


class SimulatorClient:
    def __init__(self, link: Link) -> None:
        self._truth = Service(link, endpoints.TRUTH)
        self._film = Service(link, endpoints.FILM)

    def truth(self, since: float) -> GroundTruth:
        return self._truth(since=since)

    def film(self, path: str) -> None:
        self._film(path=path)


class TasksClient:
    def __init__(self, link: Link) -> None:
        self._execute = Action(link, endpoints.EXECUTE)
        self._approve = Service(link, endpoints.APPROVE)
        self._reject = Service(link, endpoints.REJECT)
        self._news = Service(link, endpoints.NEWS)
        self._confirm = Service(link, endpoints.CONFIRM)
        self._activity = Service(link, endpoints.ACTIVITY)

    def run(self, request: Request, on_event: OnEvent, cancellation: Cancellation) -> Result:
        return self._execute(on_event, cancellation, **vars(request))

    def approve(self, plan_id: str) -> bool:
        return self._approve(token=plan_id)

    def reject(self, plan_id: str) -> bool:
        return self._reject(token=plan_id)

    def news(self, after: int) -> News:
        return self._news(after=after)

    def confirm(self, answer: str, question: str) -> bool:
        return self._confirm(answer=answer, question=question)

    def activity(self) -> Activity:
        return self._activity()
