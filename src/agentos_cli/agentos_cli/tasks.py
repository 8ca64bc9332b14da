"""The commands that need no running nodes: run, check, tools and audit."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

import agentos
from agentos_cli import options
from agentos_cli.bags import show_score
from agentos_core.errors import InputError

audit = Typer(help="Work with audit trails.", no_args_is_help=True)


def run(
    context: Context,
    scene: options.Scene,
    instruction: options.Instruction = "",
    goal: options.Goal = "",
    ros: Annotated[bool, Option("--ros", help="Run as nodes on a private ROS graph.")] = False,
    video: Annotated[bool, Option("--video", help="Also save a film of the run.")] = False,
    bag: options.Bag = "",
    seed: options.Seed = 0,
    speed: options.Speed = 0,
    candidates: options.Candidates = 8,
    student: options.Student = "needed",
    profile: options.Profile = "",
    draws: options.Draws = 0,
    workers: options.Workers = 0,
    gate: options.Gate = "mujoco",
    simulator: options.Simulator = "mujoco",
    isaac_domain: options.IsaacDomain = 59,
    isaac_deadline: options.IsaacDeadline = 300,
    suggest: options.Suggest = None,
    handoff: options.Handoff = "",
    remember: options.Remember = False,
    hub: options.Hub = "",
    hub_token: options.HubToken = "",
    hub_ca: options.HubCa = "",
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    cloud_plans: options.CloudPlans = "needed",
    as_json: options.Json = False,
) -> None:
    """Do one task on a simulated robot. This never touches hardware."""
    from agentos_cli.conversation import converse
    from agentos_cli.display import note, show_result
    from agentos_core.handoff import handoff_file
    from agentos_core.task import Request, Result

    if not handoff:
        Request(instruction, goal).check()
    film, scores = None, []
    settings = options.settings(context, record=video)
    settings |= {"continues": str(handoff_file(handoff).parent)} if handoff else {}
    try:
        note("SIM", f"{scene}, {'on ROS nodes' if ros else 'in one process'}")
        with agentos.simulate(scene, ros=ros, preload=bool(instruction), **settings) as agent:
            result = converse(
                agent,
                partial(
                    agent.run, instruction, goal=goal, suggestions=suggest or (), handoff=handoff
                ),
            )
            if (
                video
                and result.timing.robot_s
                and result.simulator
                and result.outcome != "cancelled"
            ):
                note("video", "rendering")
                try:
                    film = agent.film(result)
                except agentos.UnavailableError as error:
                    note("video", str(error))
        if bag:
            from agentos_eval.world.scoring.score import score_bag

            try:
                scores = score_bag(Path(bag).expanduser())[-1:]
            except InputError as error:
                note("score", str(error))
    except KeyboardInterrupt:
        result = Result("cancelled", "interrupted; the robot is not moving")
    recorded = {"bag": bag, "score": scores[0].as_json()} if scores else {}
    show_result(result, as_json, film, recorded)
    if scores and not as_json:
        show_score(scores[0])
    raise Exit(result.exit_code)


def check(
    context: Context,
    plan: Annotated[Path, Argument(help="A plan, as JSON.", show_default=False)],
    scene: options.Scene,
    goal: Annotated[str, Option(help="The goal that the plan must reach.", show_default=False)],
    gate: options.Gate = "mujoco",
    isaac_domain: options.IsaacDomain = 59,
    isaac_deadline: options.IsaacDeadline = 300,
    profile: options.Profile = "",
    draws: options.Draws = 0,
    workers: options.Workers = 0,
    as_json: options.Json = False,
) -> None:
    """Put a plan through the gate. Exits 0 if it is approved, and 4 if not."""
    from agentos_cli.display import output, print_json, showing_events
    from agentos_core.task import EXIT_CODES, Event

    verdict = agentos.check(plan, scene, goal, **options.settings(context))
    with showing_events() as show:
        for layer in verdict.layers:
            show(Event("gate", str(layer), layer.passed))
    if as_json:
        print_json(verdict.as_json())
    else:
        output.print(str(verdict), markup=False, highlight=False)
    raise Exit(0 if verdict.approved else EXIT_CODES["refused"])


def tools(
    scene: options.Scene, profile: options.Profile = "", as_json: options.Json = False
) -> None:
    """List the tools that a robot is offered in a scene."""
    from agentos_cli.display import output, print_json

    offered = agentos.tools(scene, profile)
    if as_json:
        print_json({"tools": offered})
        return
    for each in offered:
        skill = [each["skill"]] if each["skill"] != each["tool"] else []
        arguments = ", ".join(
            [*skill, *each["arguments"], *(f"[{name}]" for name in each["optional"])]
        )
        output.print(
            f"{each['tool']}({arguments})\n    {each['description']}", markup=False, highlight=False
        )


@audit.command()
def verify(
    run_dir: Annotated[Path, Argument(help="A run's folder.", show_default=False)],
    root: Annotated[
        str, Option(help="The run's audit_root, from a copy kept elsewhere.", show_default=False)
    ] = "",
    as_json: options.Json = False,
) -> None:
    """Check a run's audit trail. Exits 0 if it is whole and intact, and 4 if not."""
    from agentos_cli.display import line, output, print_json
    from agentos_core.task import EXIT_CODES

    report = agentos.verify_audit(run_dir, root)
    if as_json:
        print_json({"intact": report.intact, **vars(report)})
    else:
        output.print(line(report.state, report.message, "green" if report.intact else "red"))
        output.print(line("root", report.root))
    raise Exit(0 if report.intact else EXIT_CODES["refused"])
