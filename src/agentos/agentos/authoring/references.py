"""The places in a scene file, its `truth` included, that name a room, a thing or a floor."""

from collections.abc import Iterator
from typing import Any

from ruamel.yaml.comments import CommentedMap

from agentos.authoring.document import Document, rekey, spelt

_NAMING = ("at", "key", "button", "thing", "target", "walks")
_FLOOR_NAMING = ("floor", "floors")


def rename(document: Document, old: str, new: str) -> None:
    for table in _tables(document):
        rekey(table, old, new)
    for holder, key in _mentions(document, old, _NAMING):
        holder[key] = new


def rename_floor(document: Document, old: str, new: str) -> None:
    rekey(document.mapping(["floors"]), old, new)
    for holder, key in _mentions(document, old, _FLOOR_NAMING):
        holder[key] = new


def remove(document: Document, name: str) -> None:
    """With it go its overrides, the faults and events that name it, and every other mention."""
    for table in _tables(document):
        table.pop(spelt(table, name), None)
    for listed in _scripts(document):
        for index in reversed(range(len(listed))):
            if any(_names(_field(listed[index], key), name) for key in _NAMING):
                del listed[index]
    for holder, key in reversed(list(_mentions(document, name, _NAMING))):
        del holder[key]


def _tables(document: Document) -> Iterator[CommentedMap]:
    """The mappings whose keys are names."""
    root = document.root
    tables = [
        _field(root, "rooms"),
        _field(root, "things"),
        _field(_field(root, "truth"), "things"),
    ]
    tables += [_field(entry, "knows") for entry in _values(tables[-1])]
    return (table for table in tables if isinstance(table, CommentedMap))


def _scripts(document: Document) -> list[list[Any]]:
    lists = (_field(_field(document.root, "truth"), key) for key in ("faults", "events"))
    return [listed for listed in lists if isinstance(listed, list)]


def _mentions(document: Document, name: str, fields: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    """Each mapping or list that has the name as a value, and its key there."""
    entries = [_field(document.root, "robot")]
    entries += [entry for table in _tables(document) for entry in table.values()]
    entries += [entry for listed in _scripts(document) for entry in listed]
    slots: list[tuple[Any, Any]] = []
    for entry in (entry for entry in entries if isinstance(entry, CommentedMap)):
        for key, value in entry.items():
            if key.lower() in fields and isinstance(value, list):
                slots += [(value, index) for index in range(len(value))]
            elif key.lower() in fields:
                slots.append((entry, key))
            elif key.lower() == "knows" and fields == _NAMING and isinstance(value, dict):
                slots += [(value, thing) for thing in value]
    # A list of two numbers is a point, even if a room is called 4.
    points = {id(_field(entry, "at")) for entry in entries}
    distinct = {(id(holder), key): (holder, key) for holder, key in slots}.values()
    return ((h, key) for h, key in distinct if id(h) not in points and _names(h[key], name))


def _names(value: object, name: str) -> bool:
    return isinstance(value, str) and value.strip().lower() == name


def _field(node: object, key: str) -> Any:
    return node.get(spelt(node, key)) if isinstance(node, CommentedMap) else None


def _values(node: object) -> list[Any]:
    return list(node.values()) if isinstance(node, dict) else []
