"""The commands that listen and speak."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from agentos_cli import measuring, options
from agentos_core.errors import InputError
from agentos_core.extras import require_extra

Recordings = Annotated[
    list[Path] | None,
    Argument(
        metavar="[FILE]...", help="Recordings, in place of the microphone.", show_default=False
    ),
]
VoiceName = Annotated[str, Option(help="ljspeech, john, cori, or a Piper voice's .onnx file.")]
Microphone = Annotated[str, Option(help="An input device's number or name.", show_default=False)]
Speaker = Annotated[str, Option(help="An output device's number or name.", show_default=False)]

commands = Typer(rich_markup_mode=None)


@commands.command()
def listen(
    context: Context,
    files: Recordings = None,
    scene: options.OwnScene = "",
    robot: options.Robot = None,
    wake: Annotated[str, Option(help="The word that starts an order; '' for none.")] = "robot",
    speak: Annotated[
        bool | None,
        Option(help="Reply aloud; by default only to the microphone.", show_default=False),
    ] = None,
    replies: Annotated[
        Path | None, Option(help="A folder to save the replies in, as WAV.", show_default=False)
    ] = None,
    voice: VoiceName = "ljspeech",
    microphone: Microphone = "",
    speaker: Speaker = "",
    speed: options.Speed = 10,
    seed: options.Seed = 0,
    profile: options.Profile = "",
    remember: options.Remember = False,
    as_json: options.Json = False,
) -> None:
    """Give orders by voice: "Robot, bring me the book". "Stop" needs no wake word."""
    require_extra("voice")
    from agentos_cli.announcer import Announcer
    from agentos_cli.desk import Desk, open_agent
    from agentos_cli.listening import Listening
    from agentos_perception.speech import Ears, devices
    from agentos_perception.speech.sound import read_recording

    settings = options.own_settings(context, scene, robot, "listen")
    # What cannot be used is refused before any robot starts, or moves.
    recordings = [read_recording(file) for file in files or ()]
    if not files:
        devices.check(microphone, "input")
    aloud = not files if speak is None else speak
    with closing(Announcer(voice, speaker if aloud else None, replies)) as announcer:
        ears = Ears(wake)
        with open_agent(scene, robot, **settings) as agent, closing(Desk(agent)) as desk:
            listening = Listening(desk, ears, announcer, as_json)
            raise Exit(listening.to_files(recordings) if files else listening.to_room(microphone))


@commands.command()
def transcribe(
    files: Recordings = None,
    scene: Annotated[str, Option(help="A scene whose names are hints.", show_default=False)] = "",
    microphone: Microphone = "",
    as_json: options.Json = False,
) -> None:
    """Print what is said, a line for each recording or sentence. No robot hears it."""
    require_extra("voice")
    from agentos_cli.display import note, print_json
    from agentos_core.paths import find_scene
    from agentos_core.scene_file import load_scene
    from agentos_perception.speech import Ears, Listener, devices
    from agentos_perception.speech.sound import read_recording

    def show(text: str, stop: bool, **source: str) -> None:
        print_json({**source, "text": text, "stop": stop}) if as_json else print(text, flush=True)

    names = load_scene(find_scene(scene)).names if scene else []
    if files:
        recordings, ears = [read_recording(file) for file in files], Ears()
        for file, recording in zip(files, recordings, strict=True):
            text = ears.transcribe(recording, names)
            show(text, ears.calls_stop(text, names), file=str(file))
        return
    devices.check(microphone, "input")
    listener = Listener(Ears(wake=""), names)
    with devices.microphone(microphone) as blocks, suppress(KeyboardInterrupt):
        note("ready", "listening; Ctrl-C leaves")
        for heard in (each for block in blocks for each in listener.feed(*block)):
            show(heard.text, heard.stop)


@commands.command()
def say(
    text: Annotated[str, Argument(help="What to say.", show_default=False)],
    out: Annotated[
        Path | None, Option(help="A WAV file to write, in place of speaking.", show_default=False)
    ] = None,
    voice: VoiceName = "ljspeech",
    speaker: Speaker = "",
) -> None:
    """Say something in the robot's voice."""
    require_extra("voice")
    from agentos_cli.announcer import save_speech
    from agentos_perception.speech import Voice, devices

    if not any(map(str.isalnum, text)):
        raise InputError("there is nothing to say")
    if out and out.suffix.lower() != ".wav":
        raise InputError(f"--out: {out} must end in .wav")
    if out:
        save_speech(out, Voice(voice).say(text))
        return
    devices.check(speaker, "output")
    speaking = Voice(voice)
    devices.play(speaking.samples(text), speaking.rate, speaker)


@measuring.bench.command("voice")
def bench_voice(
    seed: options.Seed = 0, quick: measuring.Quick = False, as_json: options.Json = False
) -> None:
    """Synthesised orders in noise, from the end of speech to the goal; stops, and false starts."""
    require_extra("voice")
    from agentos_eval.voice.bench import bench_voice

    found = bench_voice(seed=seed, quick=quick, progress=measuring.progress)
    measuring.report({"benchmark": "voice", "seed": seed}, found.metrics, as_json, found.tables)
