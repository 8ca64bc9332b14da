"""The commands that make and check scene files."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from agentos_cli import options
from agentos_core.errors import InputError

scene = Typer(help="Make and check scene files.", no_args_is_help=True, rich_markup_mode=None)
_GREY_IS_FREE = (
    "its free_thresh reads the grey of unmapped cells as free floor, so routes may cross them; "
    "set free_thresh: 0.196 there"
)


@scene.command()
def init(
    nav2_map: Annotated[Path, Argument(metavar="MAP", help="A Nav2 map's YAML file.")],
    out: Annotated[Path, Option(help="The scene file to write.")] = Path("scene.yaml"),
    force: Annotated[bool, Option("--force", help="Replace that file if it exists.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write a scene for a map, with proposed rooms, a start for the robot, and a user."""
    from agentos.authoring.draft import first_draft
    from agentos_cli.display import line, note, output, print_json
    from agentos_core.files import write_whole
    from agentos_core.occupancy import image_file, read_occupancy

    nav2_map, out = nav2_map.expanduser(), out.expanduser()
    if nav2_map.suffix.lower() in (".pgm", ".png", ".bmp"):
        raise InputError(f"{nav2_map}: give the map's YAML file, which names this image")
    if out.resolve() in (nav2_map.resolve(), image_file(nav2_map).resolve()):
        raise InputError(f"{out}: that is the map itself; choose another --out")
    if out.exists() and not force:
        raise InputError(f"{out}: it exists already; choose another --out, or add --force")
    draft = first_draft(nav2_map, out)
    write_whole(out, draft.content)
    if (read_occupancy(nav2_map).free != read_occupancy(nav2_map, doubt_grey=True).free).any():
        note("warning", f"{nav2_map}: {_GREY_IS_FREE}")
    spec, file = draft.spec, shlex.quote(str(out))
    if as_json:
        rooms = {name: {"polygon": room.polygon} for name, room in spec.rooms.items()}
        robot = spec.robot.model_dump(exclude={"floor"})
        print_json({"scene": str(out), "rooms": rooms, "robot": robot})
        return
    place = next(reversed(spec.rooms), "user")
    output.print(line("wrote", f"{out}, with {len(spec.rooms)} room{'s' * (len(spec.rooms) != 1)}"))
    output.print(line("edit", f"agentos console --scene {file}"))
    output.print(line("try", f"agentos run --scene {file} --goal 'at(robot, {place})'"))


@scene.command()
def check(
    file: Annotated[str, Argument(metavar="SCENE", help="A scene file, 'flat' or 'works'.")],
    as_json: options.Json = False,
) -> None:
    """List the rooms and things that the robot cannot get to, and why. Exit 0 if none, else 4."""
    from agentos.authoring.draft import read_draft
    from agentos.authoring.survey import Survey
    from agentos_cli.display import line, output, print_json
    from agentos_core.paths import find_scene

    found = Survey(read_draft(find_scene(file)).load()).unreachable()
    if as_json:
        print_json({"ok": not found, "unreachable": [each._asdict() for each in found]})
    elif not found:
        output.print(line("ok", "the robot can get to every room and thing", "green"))
    else:
        for each in found:
            output.print(line(each.kind, each.reason, "red"))
    raise Exit(4 if found else 0)


@scene.command()
def export(
    file: Annotated[str, Argument(metavar="SCENE", help="A scene file, 'flat' or 'works'.")],
    usd: Annotated[Path, Option(help="The .usda, .usdc or .usd to write.", show_default=False)],
    floor: Annotated[str, Option(help="Another than the robot's.", show_default=False)] = "",
    profile: options.Profile = "",
    as_json: options.Json = False,
) -> None:
    """Write the scene as believed, with the robot, as a USD stage with physics."""
    from agentos_cli.display import line, output, print_json
    from agentos_core.extras import require_usd
    from agentos_core.files import validate
    from agentos_core.scene_file import scene_for
    from agentos_core.settings import Settings

    require_usd()
    from agentos_isaac.stages import export

    believed = scene_for(validate(Settings, {"scene": file, "profile": profile}, "options"))
    floor = export(believed, usd := usd.expanduser(), floor)
    others = [name for name in believed.site.floors if name != floor]
    if as_json:
        print_json({"usd": str(usd), "floor": floor, "other_floors": others})
        return
    output.print(line("wrote", f"{usd}, of the floor '{floor}'" if others else str(usd)))
    if others:
        output.print(line("also", f"--floor {', '.join(others)}"))
