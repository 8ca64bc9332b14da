"""What each interface offers, as calls that can be repeated."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

import httpx2

import agentos
from agentos.authoring.survey import Survey
from agentos.remote import open_link
from agentos_core.errors import UnavailableError
from agentos_core.goal import parse_goal
from agentos_core.plan import load_plan
from agentos_core.registry import find
from agentos_core.scene_file import load_scene
from agentos_core.settings import DEFAULT_NAME, GateSettings
from agentos_eval.doors.processes import command, lasting
from agentos_eval.doors.workload import GOAL, QUESTION, Workload, errands
from agentos_models.privacy import shared_gate
from agentos_ros.clients import GateClient

Features = dict[str, Callable[[], object]]
ROBOT = DEFAULT_NAME
_ADDED, _POLL_S = 50, 0.05
_SENTENCE, _MEMORY = "bring me the mug", "The mug is on the desk."


def in_python(work: Workload, resources: ExitStack, _orders: Iterator[str]) -> Features:
    from agentos_isaac.stages import export

    agent = resources.enter_context(agentos.simulate(work.scene, preload=True))
    orders, memory = errands(), resources.enter_context(agentos.open_memory(work.scene))
    run_dir = agent.run(goal="at(robot, user)").run_dir
    return {
        "task": lambda: _require_done(agent.run(next(orders)).outcome),
        "check": lambda: _require(agentos.check(work.plan, work.scene, GOAL).approved),
        "understand": lambda: agentos.understand(_SENTENCE, work.scene),
        "scene check": lambda: Survey(load_scene(work.scene)).unreachable(),
        "scene export": lambda: export(load_scene(work.scene), work.folder / "scene.usdc"),
        "memory add": lambda: memory.add(work.records(_ADDED)),
        "memory search": lambda: memory.search(work.query()),
        "memory ask": lambda: memory.ask(QUESTION),
        "status": agent.status,
        "privacy check": lambda: shared_gate().judge(_MEMORY),
        "audit verify": lambda: agentos.verify_audit(run_dir),
    }


def by_command(work: Workload, _resources: ExitStack, orders: Iterator[str]) -> Features:
    scene, robot, file = ("--scene", work.scene), ("--robot", ROBOT), work.folder / "more.jsonl"

    def add() -> None:
        lines = (each.model_dump_json(exclude_defaults=True) for each in work.records(_ADDED))
        file.write_text("\n".join(lines))
        command("memory", "add", file, *scene)

    def verify() -> None:
        command("audit", "verify", min((work.folder / "runs").iterdir()))

    return {
        "task": lambda: command("send", next(orders), *robot),
        "cold task": partial(command, "run", next(errands()), *scene),
        "check": partial(command, "check", work.plan, "--goal", GOAL, *scene),
        "understand": partial(command, "understand", _SENTENCE, *scene),
        "scene check": partial(command, "scene", "check", work.scene),
        "scene export": partial(
            command, "scene", "export", work.scene, "--usd", work.folder / "scene.usdc"
        ),
        "memory add": add,
        "memory search": lambda: command("memory", "search", work.query(), *scene),
        "memory ask": partial(command, "memory", "ask", QUESTION, *scene),
        "status": partial(command, "status", *robot),
        "privacy check": partial(command, "privacy", "check", _MEMORY),
        "audit verify": verify,
        "stop all": partial(command, "stop"),
    }


def over_ros(work: Workload, resources: ExitStack, orders: Iterator[str]) -> Features:
    agent = resources.enter_context(agentos.connect(ROBOT))
    link = resources.enter_context(closing(open_link(find(ROBOT))))
    gate, plans = GateClient(link, GateSettings.model_validate({})), (load_plan(work.plan),)
    link.start()
    return {
        "task": lambda: _require_done(agent.run(next(orders)).outcome),
        "check": lambda: _require(gate.check(plans, parse_goal(GOAL))[-1].approved),
        "memory add": lambda: agent.memory.add(work.records(_ADDED)),
        "memory search": lambda: agent.memory.search(work.query()),
        "memory ask": lambda: agent.memory.ask(QUESTION),
        "status": agent.status,
    }


def in_the_console(work: Workload, resources: ExitStack, orders: Iterator[str]) -> Features:
    """The requests that its pages make, without a browser."""
    _, address = resources.enter_context(lasting("console", "--robot", ROBOT, "--port", 0))
    url, _, token = address.partition("/?token=")
    headers = {"Authorization": f"Bearer {token}"}
    client = httpx2.Client(base_url=f"{url}/api", headers=headers, timeout=60, trust_env=False)
    resources.enter_context(client)

    def get(**known: Any) -> Any:
        return client.get("/state", params=known).raise_for_status().json()

    def post(path: str, body: Mapping[str, str]) -> None:
        client.post(path, json=body).raise_for_status()

    def task() -> None:
        state = get()
        known = {"source": state["source"], "stamp": state["stamp"]}
        after = max((line["number"] for line in state["lines"]), default=0)
        post("/say", {"text": next(orders)})
        while not (
            ends := [e["outcome"] for e in get(after=after, **known)["lines"] if e["outcome"]]
        ):
            time.sleep(_POLL_S)
        _require_done(ends[0])

    draft = {"file": work.scene.name, "text": work.scene.read_text()}
    floor = load_scene(work.scene).belief.floor
    return {
        "task": task,
        "scene check": partial(post, "/editor/check", draft | {"floor": floor}),
        "memory ask": partial(post, "/memory", {"text": QUESTION}),
        "status": get,
    }


DOORS = {"Python": in_python, "CLI": by_command, "ROS": over_ros, "console": in_the_console}


def _require_done(outcome: str) -> None:
    _require(outcome == "done")


def _require(succeeded: bool) -> None:
    if not succeeded:
        raise UnavailableError("the benchmark's own task was not done, so its time means nothing")
