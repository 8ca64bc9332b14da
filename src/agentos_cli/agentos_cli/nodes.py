"""The commands that start the nodes and talk to them."""

import sys
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated

from typer import Argument, Context, Exit, Option, confirm

import agentos
from agentos_cli import options
from agentos_core.errors import InputError, UnavailableError


def up(
    context: Context,
    scene: options.Scene,
    name: Annotated[
        str, Option("--name", "--robot", help="The robot's name and namespace.")
    ] = "sim",
    approval: Annotated[str, Option(help="'manual' makes each plan wait for approve.")] = "auto",
    stand_in: Annotated[
        bool, Option("--stand-in", help="A dry run: drive a simulated Go2 through its real driver.")
    ] = False,
    camera: Annotated[
        bool, Option("--camera", help="Give the stand-in a depth camera, and see with it.")
    ] = False,
    speed: options.Speed = 10,
    seed: options.Seed = 0,
    candidates: options.Candidates = 8,
    student: options.Student = "needed",
    profile: options.Profile = "",
    draws: options.Draws = 0,
    workers: options.Workers = 0,
    gate: options.Gate = "mujoco",
    simulator: options.Simulator = "mujoco",
    isaac_domain: options.IsaacDomain = 59,
    isaac_deadline: options.IsaacDeadline = 300,
    continues: Annotated[
        str, Option(help="A run's folder: start the world as that run left it.", show_default=False)
    ] = "",
    bag: options.Bag = "",
    remember: options.Remember = True,
    hub: options.Hub = "",
    hub_token: options.HubToken = "",
    hub_ca: options.HubCa = "",
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    cloud_plans: options.CloudPlans = "needed",
) -> None:
    """Start the nodes of a simulated robot, and keep them running until Ctrl-C."""
    from agentos.graph import Graph
    from agentos_cli.display import line, note, output
    from agentos_core.files import validate
    from agentos_core.settings import (
        ON_THE_STAND_IN,
        STAND_IN_CAMERA,
        WITHOUT_ROS_PACKAGES,
        Settings,
    )
    from agentos_core.task import EXIT_CODES

    given = options.settings(context, scene=scene)
    if camera and not stand_in:
        raise InputError("--camera needs --stand-in; the plain simulator sees without one")
    if stand_in:
        typed = {key: given[key] for key in options.typed(context)}
        given |= ON_THE_STAND_IN | WITHOUT_ROS_PACKAGES | typed
        given |= STAND_IN_CAMERA if camera else {}
    settings = validate(Settings, given, "options")
    name = settings.name
    note("SIM", f"starting the nodes of {name}")
    graph = Graph(settings)
    with graph.agent:
        output.print(
            line("SIM", f"{name} is up and ready, on loopback in ROS domain {graph.domain}")
        )
        with suppress(KeyboardInterrupt):
            graph.lost.wait()
        graph.wind_down()
    output.print(line("SIM", f"{name} has stopped: {graph.cause or 'it was shut down'}"))
    raise Exit(EXIT_CODES["failed"] if graph.cause else 0)


def send(
    instruction: options.Instruction = "",
    goal: options.Goal = "",
    suggest: options.Suggest = None,
    handoff: options.Handoff = "",
    robot: options.Robot = None,
    as_json: options.Json = False,
) -> None:
    """Give a running robot a task, or change the one it has, and follow it to its end."""
    from agentos_cli.conversation import converse
    from agentos_cli.display import note, show_result
    from agentos_core.task import Request

    if not handoff:
        Request(instruction, goal).check()
    with agentos.connect(robot) as agent:
        note(agent.mode, agent.name)
        result = converse(
            agent,
            partial(agent.run, instruction, goal=goal, suggestions=suggest or (), handoff=handoff),
        )
    show_result(result, as_json)
    raise Exit(result.exit_code)


def reply(
    answer: Annotated[str, Argument(help='Such as "the red one".', show_default=False)],
    robot: options.Robot = None,
    as_json: options.Json = False,
) -> None:
    """Answer the question that a running robot asked, and follow the task that goes on."""
    from agentos_cli.conversation import converse
    from agentos_cli.display import note, show_result
    from agentos_core.task import Activity

    with agentos.connect(robot) as agent:
        asked = (agent.status().activity or Activity("idle")).question
        if asked and agent.confirm(answer, asked):
            _say(agent, f"noted '{answer}' to: {asked}", as_json)
            return
        note(agent.mode, agent.name)
        result = converse(agent, partial(agent.reply, answer))
    show_result(result, as_json)
    raise Exit(result.exit_code)


def status(robot: options.Robot = None, as_json: options.Json = False) -> None:
    """Say what a running robot is doing."""
    from agentos_cli.views import status_json

    with agentos.connect(robot) as agent:
        facts = status_json(agent)
    _say(agent, facts.pop("message"), as_json, **facts)


def approve(
    plan: Annotated[
        str, Option(help="Approve only the plan with this id.", show_default=False)
    ] = "",
    robot: options.Robot = None,
    as_json: options.Json = False,
) -> None:
    """Approve the plan that a robot is waiting with."""
    with agentos.connect(robot) as agent:
        if agent.mode == "REAL" and not plan and sys.stdin.isatty():
            # The plan that waits may have changed since the person last looked.
            now = agent.status()
            plan = now.activity.plan_id if now.activity else ""
            if plan and not confirm(f"{now.summary}\nLet it start?", err=True):
                raise Exit(1)
        if not agent.approve(plan):
            which = f"no plan {plan}" if plan else "no plan"
            raise InputError(f"{agent.mode} {agent.name} has {which} that waits for approval")
    _say(agent, "approved", as_json)


def stop(robot: options.Robot = None, as_json: options.Json = False) -> None:
    """Halt a robot and end its task; without --robot, every one. It stays still until resume."""
    from agentos_core.registry import find, registered, running
    from agentos_core.stopping import BY_REQUEST, Halt, stop_driver

    # Before the slow imports.
    for entry in registered():
        if entry.hardware != "none" and robot in (None, "", entry.name):
            stop_driver(entry.name, Halt(BY_REQUEST, by_person=True))

    from concurrent.futures import ThreadPoolExecutor

    from agentos.starting import connect_to

    entries = [find(robot)] if robot else running()
    if not entries:
        raise InputError("no robot is running, so there is nothing to stop")
    failures = []
    with ExitStack() as opened, ThreadPoolExecutor(len(entries)) as pool:
        agents = [opened.enter_context(connect_to(entry)) for entry in entries]
        # All at once: one robot that does not answer must not delay another's stop.
        for agent, stopping in [(agent, pool.submit(agent.stop)) for agent in agents]:
            if error := stopping.exception():
                failures.append(f"{agent.mode} {agent.name} did not confirm the stop: {error}")
            else:
                _say(agent, "stopped; `agentos resume` clears the stop", as_json)
    if failures:
        raise UnavailableError("; ".join(failures))


def resume(robot: options.Robot = None, as_json: options.Json = False) -> None:
    """Clear a stop, so that the robot takes tasks again. The stopped task does not continue."""
    with agentos.connect(robot) as agent:
        _say(
            agent, "resumed, and ready for a task" if agent.resume() else "was not stopped", as_json
        )


def stand(
    down: Annotated[bool, Option("--down", help="Lie down instead.")] = False,
    robot: options.Robot = None,
    as_json: options.Json = False,
) -> None:
    """Make a Go2 stand, ready to walk. From lying, this takes about twelve seconds."""
    with agentos.connect(robot) as agent:
        agent.stand(up=not down)
        _say(agent, "lies down" if down else "stands, and is ready for a task", as_json)


def env(robot: options.Robot = None) -> None:
    """Let your own ROS tools see a running robot: eval "$(agentos env)"."""
    import shlex

    from agentos_core.isolation import loopback_environment
    from agentos_core.registry import find

    entry = find(robot)
    own = {"ROS_DOMAIN_ID": str(entry.domain)}
    for name, value in (loopback_environment(entry.domain) if entry.loopback else own).items():
        print(f"export {name}={shlex.quote(value)}")


def _say(agent: "agentos.Agent", message: str, as_json: bool, **facts: object) -> None:
    from agentos_cli.display import line, output, print_json

    if as_json:
        print_json({"robot": agent.name, "mode": agent.mode, **facts, "message": message})
    else:
        output.print(line(agent.mode, f"{agent.name}: {message}"))
