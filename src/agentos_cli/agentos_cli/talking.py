"""The commands that are all words: understand, and chat."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from agentos_cli import options
from agentos_core.errors import InputError
from agentos_core.paths import find_scene


def understand(
    context: Context,
    text: options.Instruction = "",
    scene: options.Scene = "",
    batch: Annotated[Path | None, Option(help='JSON Lines of {"text", "things"}.')] = None,
    model: options.Model = "",
    gpu_layers: options.GpuLayers = 0,
    cloud_url: options.CloudUrl = "",
    cloud_model: options.CloudModel = "",
    cloud_timeout: options.CloudTimeout = 10,
    as_json: options.Json = False,
) -> None:
    """Show the goal that a sentence is read as. Nothing moves."""
    from agentos.sentences import read_sentences
    from agentos.understanding import understand_each
    from agentos_cli.display import line, output, print_json
    from agentos_core.language import Situation
    from agentos_core.scene_file import load_scene

    if bool(text) == bool(batch) or not (scene or batch):
        raise InputError("give a sentence with --scene, or --batch FILE")
    situation = load_scene(find_scene(scene)).situation if scene else Situation(())
    sentences = read_sentences(batch, situation) if batch else [(text, situation)]
    for reading in understand_each(sentences, **options.settings(context)):
        if as_json or batch:
            print_json(reading.as_json())
        else:
            said = filter(None, (str(reading.goal or ""), reading.message))
            output.print(line(reading.decision, "\n".join(said)))


def chat(
    context: Context,
    scene: options.OwnScene = "",
    robot: options.Robot = None,
    speed: options.Speed = 10,
    seed: options.Seed = 0,
    profile: options.Profile = "",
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
) -> None:
    """Talk with a robot in the terminal, also while it works. Ctrl-D leaves."""
    from agentos_cli.chat import Chat
    from agentos_cli.desk import open_agent

    settings = options.own_settings(context, scene, robot, "chat")
    with open_agent(scene, robot, **settings) as agent:
        Chat(agent).run()
