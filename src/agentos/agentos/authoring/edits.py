"""The changes that an editor makes to a draft. Each gives the new draft, and a name to select."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import shapely

from agentos.authoring import references
from agentos.authoring.document import Document
from agentos.authoring.doorways import fit_door
from agentos.authoring.draft import Draft
from agentos.authoring.proposal import propose
from agentos_core.errors import InputError, unknown
from agentos_core.files import beside, reference_to
from agentos_core.floor import Floor, build_floor
from agentos_core.goal import ROBOT
from agentos_core.occupancy import image_file, read_occupancy
from agentos_core.profile import load_profile
from agentos_core.scene import Site
from agentos_core.scene_schema import Point, name_from
from agentos_core.thing import DEFAULT_SIZES

Edited = tuple[Draft, str]
Fields = dict[str, Any]
# A proposed room is left out if drawn rooms already cover this share of it.
_COVERED = 0.3


def add(draft: Draft, floor: str, fields: Fields) -> Edited:
    """A thing if the fields have a kind, and else a room. The first person is the user."""
    taken, kind = _names(draft), fields.get("kind", "room")
    name = "user" if kind == "person" and "user" not in taken else _numbered(kind, taken)
    keys = ["rooms" if kind == "room" else "things", name]
    return draft.edited(lambda d: d.set(keys, fields | _on(draft, floor))), name


def add_door(draft: Draft, floor: str, at: Point) -> Edited:
    pose, width = fit_door(bare_floor(draft, floor), at)
    size = DEFAULT_SIZES["door"]._replace(y=round(width, 2))
    fields = {"kind": "door", "at": [round(pose.x, 2), round(pose.y, 2)], "size": size}
    return add(draft, floor, fields | ({"yaw": yaw} if (yaw := round(pose.yaw, 3)) else {}))


def add_proposed_rooms(draft: Draft, floor: str) -> Edited:
    spec, taken, on = draft.spec, _names(draft), _on(draft, floor)
    here = [room for room in spec.rooms.values() if (room.floor or _first(draft)) == floor]
    drawn = shapely.union_all(shapely.make_valid([shapely.Polygon(r.polygon) for r in here]))
    proposal = propose(_map(draft, floor), load_profile(spec.robot.profile, draft.path))
    shapes = map(shapely.Polygon, proposal.rooms)
    fresh = [room for room in shapes if room.intersection(drawn).area < _COVERED * room.area]
    if not fresh:
        raise InputError("no room was found beyond those that are drawn")

    def change(document: Document) -> None:
        for room in fresh:
            taken.add(name := _numbered("room", taken))
            document.set(["rooms", name], {"polygon": room.exterior.coords[:-1]} | on)

    return draft.edited(change), ""


def take_names(draft: Draft, told: Site) -> Edited:
    """The names that a robot on the same map was told. One replaces room_2; others are aliases."""
    scene = draft.load()
    known = {name_from(form) for each in scene.names for form in (each.name, *each.aliases)}
    grids = {name: floor.grid for name, floor in scene.site.floors.items()}
    fresh = [
        naming
        for naming in told.namings
        if name_from(naming.name) not in known
        and grids.get(naming.floor) == told.floors[naming.floor].grid
    ]
    named = [room for room in scene.with_namings(*fresh).site.rooms.values() if room.given]
    if not named:
        raise InputError('the robot knows no further name here; tell it "this is the kitchen"')

    def change(document: Document) -> None:
        for room in named:
            name = room.name
            if name not in draft.spec.rooms:
                corners = room.polygon.exterior.coords[:-1]
                document.set(["rooms", name], {"polygon": corners} | _on(draft, room.floor))
            elif re.fullmatch(r"room_\d+", name):
                references.rename(document, name, name := name_from(room.called))
            aliases = [each for each in room.aliases if name_from(each) != name]
            document.set(["rooms", name, "aliases"], aliases or None)

    return draft.edited(change), ""


def update(draft: Draft, name: str, fields: Fields) -> Edited:
    """Of a room, a thing or the robot; with no name, of the scene. None unsets a field."""
    keys = _keys(draft, name) if name else []

    def change(document: Document) -> None:
        for field, value in fields.items():
            document.set([*keys, field], value, before=() if name else (ROBOT,))

    return draft.edited(change), name


def rename(draft: Draft, name: str, to: str) -> Edited:
    _keys(draft, name)
    new = _usable(to, _names(draft) - {name})
    return draft if new == name else draft.edited(lambda d: references.rename(d, name, new)), new


def remove(draft: Draft, name: str) -> Edited:
    """What was at it stays where it was."""
    if _keys(draft, name) == [ROBOT]:
        raise InputError("a scene needs its robot")
    spec = draft.spec
    gone = spec.things.get(name) or spec.rooms[name]
    room = spec.rooms.get(name)
    middle = room and shapely.Polygon(room.polygon).point_on_surface().coords[0]
    at = middle or spec.things[name].at

    def change(document: Document) -> None:
        references.remove(document, name)
        for other in (other for other, thing in spec.things.items() if thing.at == name):
            document.set(["things", other, "at"], at)
            document.set(["things", other, "floor"], gone.floor)

    return draft.edited(change), ""


def add_floor(draft: Draft, name: str, map_file: Path) -> Edited:
    read_occupancy(map_file)
    new = _usable(name, draft.spec.maps)

    def change(document: Document) -> None:
        _list_floors(document, draft)
        document.set(["floors", new], reference_to(map_file, draft.path))

    return draft.edited(change), new


def rename_floor(draft: Draft, floor: str, to: str) -> Edited:
    _map(draft, floor)
    new = _usable(to, draft.spec.maps.keys() - {floor})

    def change(document: Document) -> None:
        _list_floors(document, draft)
        references.rename_floor(document, floor, new)

    return draft if new == floor else draft.edited(change), new


def remove_floor(draft: Draft, floor: str) -> Edited:
    _map(draft, floor)
    spec = draft.spec
    if floor == _first(draft):
        raise InputError("the first floor stays")
    there = [name for name, one in (spec.rooms | spec.things).items() if one.floor == floor]
    there += [name for name, thing in spec.things.items() if floor in thing.floors]
    if there := there + [ROBOT] * (spec.robot.floor == floor):
        raise InputError(f"{there[0]} is still on the floor '{floor}'")
    return draft.edited(lambda document: document.set(["floors", floor], None)), ""


def bare_floor(draft: Draft, floor: str) -> Floor:
    """A floor's map and mask, with none of the scene's things."""
    files = [_map(draft, floor)]
    if draft.spec.keepout and floor == _first(draft):
        files.append(beside(draft.path, draft.spec.keepout))
    parts = [part for file in files for part in (file, image_file(file))]
    return _bare(tuple(files), tuple(part.exists() and part.stat().st_mtime_ns for part in parts))


@lru_cache(maxsize=2)
def _bare(files: tuple[Path, ...], _versions: object) -> Floor:
    occupancy, *mask = map(read_occupancy, files)
    if not occupancy.free.any():
        raise InputError(f"{files[0]}: the map has no free cell; check its thresholds")
    return build_floor(occupancy, mask[0] if mask else None, (), ())


def _list_floors(document: Document, draft: Draft) -> None:
    if draft.spec.map:
        document.set(["floors"], draft.spec.maps, before=["map"])
        document.set(["map"], None)


def _keys(draft: Draft, name: str) -> list[str]:
    if name == ROBOT:
        return [ROBOT]
    if name not in _names(draft):
        raise InputError(unknown("room or thing", name, _names(draft)))
    return ["rooms" if name in draft.spec.rooms else "things", name]


def _names(draft: Draft) -> set[str]:
    return {*draft.spec.rooms, *draft.spec.things}


def _usable(typed: str, taken: Container[str]) -> str:
    if not (name := name_from(typed)):
        raise InputError("a name needs a letter or a digit")
    if name in taken or name == ROBOT:
        raise InputError(f"the name '{name}' is taken")
    return name


def _numbered(kind: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := f"{kind}_{number}") not in taken)


def _first(draft: Draft) -> str:
    return next(iter(draft.spec.maps))


def _on(draft: Draft, floor: str) -> Fields:
    _map(draft, floor)
    return {} if floor == _first(draft) else {"floor": floor}


def _map(draft: Draft, floor: str) -> Path:
    if floor not in draft.spec.maps:
        raise InputError(unknown("floor", floor, draft.spec.maps))
    return beside(draft.path, draft.spec.maps[floor])
