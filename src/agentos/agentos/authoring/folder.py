"""The one folder in which an editor may open and save, and the files that it may also read."""

import hashlib
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path

from agentos.authoring.document import Document, decoded
from agentos.authoring.draft import Draft, first_draft, read_draft
from agentos_core.errors import InputError
from agentos_core.files import MAX_FILE_BYTES, parse_yaml, read_bytes, read_yaml, write_whole
from agentos_core.occupancy import image_file, read_occupancy
from agentos_core.paths import DEMO_SCENE, find_scene
from agentos_core.scene_schema import name_from

DEMOS = ("flat", "works")
_YAML, _IMAGES = (".yaml", ".yml"), (".pgm", ".png", ".bmp")
_DEEPEST, _MOST_FOLDERS, _MOST_FILES = 3, 500, 300


class ConflictError(InputError):
    """Saving would replace a file that the person has not seen, whose `stamp` this has."""

    def __init__(self, message: str, stamp: str) -> None:
        super().__init__(message)
        self.stamp = stamp


class Folder:
    """Names are relative to the folder. Nothing leads out of it: not `..`, and not a link."""

    def __init__(self, root: Path) -> None:
        self.root, self._writing = root.resolve(), threading.Lock()
        self._named: set[Path] = set()

    def path(self, name: str) -> Path:
        path = Path(os.path.normpath(self.root / name))
        if "\0" in name or not self._holds(path):
            raise InputError(f"{name}: the editor keeps to the folder {self.root}")
        if path.suffix.lower() not in _YAML:
            raise InputError(f"{name}: the name must end in .yaml")
        return path

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def listing(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {"scene": [], "map": [], "": []}
        for path in islice(filter(self._holds, self._yaml_files()), _MOST_FILES):
            found[_kind(path)].append(self.name(path))
        return {"scenes": found["scene"], "maps": found["map"]}

    def open(self, file: Path) -> tuple[Draft, str]:
        """A draft in the folder, and the stamp of its file; none if it is yet to be saved.

        A map gives a new scene, and a demo or a scene from elsewhere gives a copy.
        """
        file, kind = file.parent.resolve() / file.name, _kind(file)
        if kind == "map":
            self._named.add(file.resolve())
            return first_draft(file, self._unused("scene"), rooms=False), ""
        stamp, draft = _stamp(file), read_draft(file)
        self._named.update(named.resolve() for named in draft.files.values())
        if self._holds(file) and not _is_demo(file):
            return draft, stamp
        return draft.moved(self._unused(f"my_{file.stem}")), ""

    def checked(self, draft: Draft) -> Draft:
        """A draft may name only files in the folder, or ones that an opened scene named."""
        for keys, file in draft.files.items():
            if "\0" in str(file) or not (self._holds(file) or file.resolve() in self._named):
                raise InputError(f"{'.'.join(keys)}: the editor keeps to the folder {self.root}")
        return draft

    def save(self, draft: Draft, name: str, replacing: str) -> tuple[Draft, str]:
        """`replacing` is the stamp of the file that the person has seen, or agreed to replace."""
        path = self.path(name)
        draft.load()
        with self._writing:
            if _is_demo(path):
                raise InputError(f"{name} is a demo scene; save a copy under another name")
            if path.exists() and _kind(path) != "scene" and path != draft.path:
                raise InputError(f"{name} exists and is no scene; choose another name")
            if path.exists() and (stamp := _stamp(path)) != replacing:
                how = "has changed since it was opened" if replacing else "exists already"
                raise ConflictError(f"{name} {how}.", stamp)
            # The package's maps move with each install, so the scene gets its own.
            shipped = {f for f in draft.files.values() if _is_shipped(f) and not self._holds(f)}
            copies = {
                file: self._add_map(
                    file.name, read_bytes(file), read_bytes(image_file(file)), ".png"
                )
                for file in shipped
            }
            saved = draft.moved(path, copies)
            write_whole(path, saved.content)
        return saved, _digest(saved.content)

    def add_map(self, name: str, description: bytes, image_name: str, image: bytes) -> Path:
        """Keeps a map under a name that is not in use, if the map reader accepts it."""
        suffix = Path(image_name).suffix.lower()
        if suffix not in _IMAGES:
            raise InputError(f"{image_name}: a map's image is a PGM, PNG or BMP file")
        if len(description) > MAX_FILE_BYTES:
            raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        with self._writing:
            return self._add_map(name, description, image, suffix)

    def _add_map(self, name: str, description: bytes, image: bytes, suffix: str) -> Path:
        fields = parse_yaml(description, Path(name))
        if not isinstance(fields, dict) or "image" not in fields:
            raise InputError(f"{name}: not a Nav2 map, as it names no image")
        path = self._unused(name_from(Path(name).stem) or "map", suffix)
        document = Document(decoded(description, Path(name)))
        document.set(["image"], path.with_suffix(suffix).name)
        files = {path.with_suffix(suffix).name: image, path.name: document.text.encode()}
        with tempfile.TemporaryDirectory() as trial:
            for file, content in files.items():
                write_whole(Path(trial, file), content)
            try:
                read_occupancy(Path(trial, path.name))
            except InputError as error:
                raise InputError(str(error).replace(f"{trial}/", "")) from None
        for file, content in files.items():
            write_whole(self.root / file, content)
        return path

    def _unused(self, stem: str, *suffixes: str) -> Path:
        for each in chain([stem], (f"{stem}_{number}" for number in count(2))):
            if not any(os.path.lexists(self.root / (each + end)) for end in (".yaml", *suffixes)):
                break
        return self.root / f"{each}.yaml"

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def _yaml_files(self) -> Iterator[Path]:
        """Nearest first, since the folder may be a whole home."""
        folders = [self.root]
        for folder in islice(folders, _MOST_FOLDERS):
            with suppress(OSError):
                for path in sorted(p for p in folder.iterdir() if not p.name.startswith(".")):
                    if path.suffix.lower() in _YAML and path.is_file():
                        yield path
                    elif len(path.parts) - len(self.root.parts) < _DEEPEST and path.is_dir():
                        folders += [] if path.is_symlink() else [path]


def _kind(path: Path) -> str:
    with suppress(InputError):
        if path.is_file() and isinstance(fields := read_yaml(path), dict):
            scene = "robot" in fields and ("map" in fields or "floors" in fields)
            return "scene" if scene else "map" if "image" in fields and "origin" in fields else ""
    return ""


def _is_demo(path: Path) -> bool:
    return path.resolve() in [find_scene(name).resolve() for name in DEMOS]


def _is_shipped(path: Path) -> bool:
    return path.resolve().parent == DEMO_SCENE.resolve().parent and _kind(path) == "map"


def _stamp(path: Path) -> str:
    return _digest(read_bytes(path))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
