"""Arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from agentos_core.errors import InputError

if TYPE_CHECKING:
    from agentos_core.files import Model as Chosen
    from agentos_core.settings import ModelSettings

Instruction = Annotated[
    str, Argument(help='What you want, such as "bring me the book".', show_default=False)
]
Scene = Annotated[
    str, Option(help="A scene file, or the demo scene 'flat' or 'works'.", show_default=False)
]
OwnScene = Annotated[
    str, Option(help="Simulate a robot in this scene, and not talk to a running one.")
]
Goal = Annotated[
    str, Option(help="A goal such as 'at(book, user)', in place of a sentence.", show_default=False)
]
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]
Seed = Annotated[int, Option(help="The seed for everything random.")]
Speed = Annotated[float, Option(help="Simulated seconds a second; 0 runs as fast as it can.")]
Candidates = Annotated[int, Option(help="The most plans to offer the gate for one decision.")]
Student = Annotated[
    str, Option(help="When the small trained agent offers plans: needed, first or never.")
]
Profile = Annotated[
    str,
    Option(help="A robot profile, by name or path, in place of the scene's.", show_default=False),
]
Draws = Annotated[int, Option(help="Random worlds that a plan must also survive in the gate.")]
Workers = Annotated[int, Option(help="Rollouts that run at once; 0 suits the back end.")]
Gate = Annotated[str, Option(help="The gate's physics: mujoco or isaac.")]
Simulator = Annotated[str, Option(help="What simulates the robot itself: mujoco or isaac.")]
IsaacDomain = Annotated[int, Option(help="The ROS domain that Isaac Sim has to itself.")]
IsaacDeadline = Annotated[float, Option(help="Seconds that Isaac Sim may take over a decision.")]
Suggest = Annotated[
    list[Path] | None,
    Option(help="A plan to offer the gate ahead of the planner's own.", show_default=False),
]
Handoff = Annotated[
    str, Option(help="A run's folder: take up what that run left undone.", show_default=False)
]
Remember = Annotated[
    bool, Option(help="Keep the robot's memory of this scene, and go on from the last time.")
]
Hub = Annotated[str, Option(help="A fleet hub to share what is public with.", show_default=False)]
HubToken = Annotated[
    str, Option(help="The file with the robot's token for that hub.", show_default=False)
]
HubCa = Annotated[str, Option(help="The hub's certificate, to trust.", show_default=False)]
Bag = Annotated[str, Option(help="A new folder, to record a rosbag2 in.", show_default=False)]
Robot = Annotated[str | None, Option(help="Which robot, when several are running.")]


def _model_option(name: str, help: str) -> Any:
    return Option(help=help, envvar=f"AGENTOS_{name}", show_default=False)


Model = Annotated[str, _model_option("MODEL", "A GGUF chat model, in place of the shipped one.")]
GpuLayers = Annotated[int, _model_option("GPU_LAYERS", "Model layers on the GPU; -1 for all.")]
CloudUrl = Annotated[str, _model_option("CLOUD_URL", "An OpenAI-compatible endpoint to turn to.")]
CloudModel = Annotated[str, _model_option("CLOUD_MODEL", "The model's name at that endpoint.")]
CloudTimeout = Annotated[float, _model_option("CLOUD_TIMEOUT", "Seconds to wait for it; 10.")]
CloudPlans = Annotated[
    str, _model_option("CLOUD_PLANS", "When it advises on plans: needed, always or never.")
]


def settings(context: Context, **more: Any) -> dict[str, Any]:
    """Those of a command's options that are an agent's settings, the scene aside."""
    from agentos_core.settings import Settings

    names = Settings.model_fields.keys() - {"scene"}
    return {name: value for name, value in context.params.items() if name in names} | more


def validated(schema: "type[Chosen]", context: Context) -> "Chosen":
    """Those of a command's options that are fields of `schema`."""
    from agentos_core.files import validate

    given = {name: value for name, value in context.params.items() if name in schema.model_fields}
    return validate(schema, given, "options")


def endpoint(context: Context) -> "ModelSettings":
    """The model that a command's --cloud options name."""
    from agentos_core.files import validate
    from agentos_core.settings import ModelSettings

    cloud = {name: value for name, value in context.params.items() if name.startswith("cloud")}
    return validate(ModelSettings, cloud, "options")


def own_settings(context: Context, scene: str, robot: str | None, name: str) -> dict[str, Any]:
    """For a command that talks with a running robot, or else with one that it simulates."""
    if scene and robot:
        raise InputError("give --scene to simulate a robot, or --robot for a running one; not both")
    given = [f"--{option.replace('_', '-')}" for option in typed(context)]
    if given and not scene:
        raise InputError(f"{given[0]} needs --scene; a running robot keeps its own settings")
    chosen = settings(context, preload=True, learn=True)
    return chosen if chosen.get("remember") else chosen | {"name": name}


def typed(context: Context) -> list[str]:
    """The settings that were given on the command line."""
    sources = {name: context.get_parameter_source(name) for name in settings(context)}
    return [name for name, source in sources.items() if source and source.name == "COMMANDLINE"]
