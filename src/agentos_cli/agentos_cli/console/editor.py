"""The editor's API. The page holds the draft's text, so the console keeps none and undo is free."""

import base64
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter
from PIL import Image
from pydantic import Base64Bytes, Field

from agentos.authoring import edits
from agentos.authoring.draft import Draft
from agentos.authoring.folder import DEMOS, ConflictError, Folder
from agentos.authoring.survey import Survey
from agentos_cli.console.body import Body
from agentos_cli.console.floors import floor_png
from agentos_cli.console.station import Station
from agentos_cli.views import Json, floor_json, rounded
from agentos_core.errors import InputError, unknown
from agentos_core.files import reference_to
from agentos_core.geometry import Mask
from agentos_core.occupancy import read_occupancy
from agentos_core.paths import find_scene
from agentos_core.profile import PROFILES, load_profile
from agentos_core.scene_schema import Point
from agentos_core.thing import DEFAULT_SIZES

_CUT_OFF_COLOUR = (230, 57, 70, 110)
_Name = Annotated[str, Field(max_length=1000)]


class Opening(Body):
    """With neither, the scene last saved, or what the console was started with."""

    file: _Name = ""
    demo: _Name = ""


class Upload(Body):
    name: _Name
    description: Base64Bytes
    image_name: _Name
    image: Base64Bytes


class Sent(Body):
    file: _Name
    text: str
    floor: _Name = ""


class Edit(Sent):
    action: Literal[
        "add", "door", "propose", "take_names", "update", "rename", "remove",
        "mask", "add_floor", "rename_floor", "remove_floor",
    ]  # fmt: skip
    name: _Name = ""
    to: _Name = ""
    map: _Name = ""
    at: Point = (0, 0)
    fields: Annotated[dict[str, Any], Field(max_length=32)] = {}


class Saving(Sent):
    to: _Name
    replacing: _Name = ""


class Running(Body):
    file: _Name


def router(station: Station, folder: Path, opened: Path | None) -> APIRouter:
    api, files = APIRouter(prefix="/api/editor"), Folder(folder)

    def draft_of(sent: Sent) -> Draft:
        return files.checked(Draft(files.path(sent.file), sent.text))

    def shown(draft: Draft, **more: object) -> Json:
        return {"file": files.name(draft.path), "text": draft.text} | _view(draft) | more

    @api.get("/files")
    def listing() -> Json:
        facts = {"folder": str(files.root), "opened": bool(opened), "runs": bool(station.simulate)}
        profiles = sorted(path.stem for path in PROFILES.glob("*.yaml"))
        choices = {"demos": DEMOS, "profiles": profiles, "sizes": DEFAULT_SIZES}
        return facts | choices | files.listing()

    @api.post("/open")
    def open_file(opening: Opening) -> Json:
        if opening.demo and opening.demo not in DEMOS:
            raise InputError(unknown("demo", opening.demo, DEMOS))
        file = find_scene(opening.demo) if opening.demo else opened
        draft, stamp = files.open(file if file and not opening.file else files.path(opening.file))
        return shown(draft, stamp=stamp)

    @api.post("/upload")
    def upload(sent: Upload) -> Json:
        path = files.add_map(sent.name, sent.description, sent.image_name, sent.image)
        return {"file": files.name(path)}

    @api.post("/edit")
    def edit(sent: Edit) -> Json:
        before = draft_of(sent)
        try:
            draft, name = _edited(before, sent, files, station)
            return shown(files.checked(draft), name=name)
        except InputError as error:
            raise InputError(_fault(error, before)["message"]) from None

    @api.post("/floor")
    def floor(sent: Sent) -> Json:
        level = edits.bare_floor(draft_of(sent), sent.floor)
        return {"extent": floor_json(level), "picture": _inline(floor_png(level))}

    @api.post("/check")
    def check(sent: Sent) -> Json:
        draft = draft_of(sent)
        try:
            scene = draft.load()
        except InputError as error:
            return {"fault": _fault(error, draft), "unreachable": [], "positions": {}}
        if sent.floor not in scene.site.floors:
            raise InputError(unknown("floor", sent.floor, scene.site.floors))
        survey, placed = Survey(scene), [t for t in scene.belief.things if t.position]
        return {
            "unreachable": [each._asdict() for each in survey.unreachable()],
            "positions": {thing.name: rounded(thing.pose) for thing in placed},
            "overlay": _inline(_tinted(survey.cut_off(sent.floor))),
        }

    @api.post("/save")
    def save(sent: Saving) -> Json:
        nonlocal opened
        try:
            draft, stamp = files.save(draft_of(sent), sent.to, sent.replacing)
        except ConflictError as conflict:
            return {"conflict": str(conflict), "stamp": conflict.stamp}
        opened = draft.path
        return shown(draft, stamp=stamp)

    @api.post("/run")
    def start(sent: Running) -> None:
        if not station.simulate:
            raise InputError("running nodes take the file at their next start")
        station.restart(files.path(sent.file))

    return api


def _edited(draft: Draft, sent: Edit, files: Folder, station: Station) -> edits.Edited:
    def mask() -> edits.Edited:
        if sent.map:
            read_occupancy(files.path(sent.map))
        reference = reference_to(files.path(sent.map), draft.path) if sent.map else None
        return edits.update(draft, "", {"keepout": reference})

    actions: dict[str, Callable[[], edits.Edited]] = {
        "add": lambda: edits.add(draft, sent.floor, sent.fields),
        "door": lambda: edits.add_door(draft, sent.floor, sent.at),
        "propose": lambda: edits.add_proposed_rooms(draft, sent.floor),
        "take_names": lambda: edits.take_names(draft, station.desk.agent.scene().site),
        "update": lambda: edits.update(draft, sent.name, sent.fields),
        "rename": lambda: edits.rename(draft, sent.name, sent.to),
        "remove": lambda: edits.remove(draft, sent.name),
        "mask": mask,
        "add_floor": lambda: edits.add_floor(draft, sent.to, files.path(sent.map)),
        "rename_floor": lambda: edits.rename_floor(draft, sent.floor, sent.to),
        "remove_floor": lambda: edits.remove_floor(draft, sent.floor),
    }
    return actions[sent.action]()


def _view(draft: Draft) -> Json:
    """Lists of pairs keep the file's order, which an object with a key such as 101 would lose."""
    spec, profile = draft.spec, load_profile(draft.spec.robot.profile, draft.path)
    robot = {"name": "robot", "kind": "robot", "size": [profile.length, profile.width]}
    entries = [robot | spec.robot.model_dump()]
    entries += [{"name": name, "kind": "room"} | r.model_dump() for name, r in spec.rooms.items()]
    entries += [{"name": name} | thing.model_dump() for name, thing in spec.things.items()]
    return {"floors": list(spec.maps.items()), "keepout": spec.keepout, "entries": entries}


def _fault(error: InputError, draft: Draft) -> dict[str, str]:
    """The loader's message, and the entry and field that it begins with, if any."""
    message = str(error).removeprefix(f"{draft.path}: ")
    found = re.match(
        r"(?:(?:rooms|things)\.([\w-]+)|(robot))(?:\.(\w+))?[.\d]*: (.*)", message, re.S
    )
    if not found:
        return {"name": "", "field": "", "message": message}
    return {"name": found[1] or found[2], "field": found[3] or "", "message": found[4]}


def _tinted(mask: Mask) -> bytes:
    picture, out = Image.fromarray(mask.astype(np.uint8)), io.BytesIO()
    picture.putpalette((0, 0, 0, 0, *_CUT_OFF_COLOUR), "RGBA")
    picture.save(out, "PNG", compress_level=3)
    return out.getvalue()


def _inline(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
