"""A scene that is being written: the text of its file, and where that file will be."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from agentos.authoring.document import Document, decoded
from agentos.authoring.proposal import propose
from agentos_core.errors import InputError
from agentos_core.files import (
    MAX_FILE_BYTES,
    beside,
    parse_yaml,
    read_bytes,
    reference_to,
    validate,
)
from agentos_core.profile import load_profile
from agentos_core.scene import Scene
from agentos_core.scene_file import build_scene
from agentos_core.scene_schema import SceneSpec
from agentos_sim.truth import build_truth

_STARTER = """\
# A scene: a Nav2 map, and what the robot believes is in it. Units are metres and radians.
# Edit it here, or draw it with `agentos console --scene FILE`; then `agentos scene check FILE`.
version: 1
map: none
# Where the robot starts. The profile is go2_arm, go2 or diffdrive.
robot: {profile: go2_arm}
# These rooms are guesses from the walls. Name each as you call it, such as kitchen.
# A room also takes `aliases: [lounge]`, and `keepout: true` to keep the robot out.
rooms:
# `user` is "me". Add your own things like these, with x and y in the map frame:
#   table: {kind: surface, at: [2, 1], size: [1.2, 0.8, 0.7]}
#   mug: {kind: item, at: table, aliases: [cup]}
#   front_door: {kind: door, at: [4, 2], size: [0.1, 0.9, 2], state: closed}
things:
  user: {kind: person}
"""


@dataclass(frozen=True)
class Draft:
    """Its fields are valid. The scene as a whole may not be yet, and then `load` says why."""

    path: Path
    text: str

    def __post_init__(self) -> None:
        if len(self.content) > MAX_FILE_BYTES:
            raise InputError(f"{self.path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        _ = self.spec

    @cached_property
    def content(self) -> bytes:
        return self.text.encode(errors="replace")

    @cached_property
    def spec(self) -> SceneSpec:
        return validate(SceneSpec, self._fields, self.path)

    @cached_property
    def _fields(self) -> Any:
        return parse_yaml(self.content, self.path)

    @property
    def files(self) -> dict[tuple[str, ...], Path]:
        """The files that it names, by the keys that name them."""
        spec = self.spec
        named: dict[tuple[str, ...], str | None] = {
            ("map",): spec.map,
            ("keepout",): spec.keepout,
            ("contracts",): spec.contracts,
            **{("floors", floor): file for floor, file in spec.floors.items()},
        }
        if spec.robot.profile.lower().endswith((".yaml", ".yml")):
            named["robot", "profile"] = spec.robot.profile
        for name, fields in _entries(_entries(self._fields.get("truth")).get("things")).items():
            if isinstance(picture := _entries(fields).get("picture"), str):
                named["truth", "things", name, "picture"] = picture
        return {keys: beside(self.path, file) for keys, file in named.items() if file}

    def load(self) -> Scene:
        """The scene as believed, if the robot and the simulator would both accept the file."""
        scene = build_scene(self.spec, self.path)
        if self._fields.get("truth"):
            build_truth(self._fields, self.path)
        return scene

    def edited(self, change: Callable[[Document], object], path: Path | None = None) -> "Draft":
        document = Document(self.text)
        change(document)
        return Draft(path or self.path, document.text)

    def moved(self, path: Path, copies: dict[Path, Path] | None = None) -> "Draft":
        """The same scene in another file. It names `copies` in place of their originals."""
        wanted = {keys: (copies or {}).get(file, file) for keys, file in self.files.items()}
        found = Draft(path, self.text).files
        stale = {keys: to for keys, to in wanted.items() if found[keys].resolve() != to.resolve()}

        def redirect(document: Document) -> None:
            for keys, file in stale.items():
                document.set(keys, reference_to(file, path))

        return self.edited(redirect, path) if stale else Draft(path, self.text)


def _entries(unchecked: object) -> dict[str, Any]:
    return unchecked if isinstance(unchecked, dict) else {}


def read_draft(path: Path) -> Draft:
    return Draft(path, decoded(read_bytes(path), path))


def first_draft(map_file: Path, path: Path, *, rooms: bool = True) -> Draft:
    """A scene that runs as it is: the robot, the user, and unless declined the proposed rooms."""
    proposal = propose(map_file, load_profile("go2_arm", path))
    document, (start, user) = Document(_STARTER), proposal.places
    document.set(["map"], reference_to(map_file, path))
    document.set(["robot", "at"], start.xy)
    document.set(["robot", "yaw"], start.yaw)
    document.set(["things", "user", "at"], user)
    for number, polygon in enumerate(proposal.rooms if rooms else (), 1):
        document.set(["rooms", f"room_{number}"], {"polygon": polygon})
    return Draft(path, document.text)
