"""A scene file's text, open to change. Comments, order and all that is not changed stay."""

import copy
import io
import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from agentos_core.errors import InputError
from agentos_core.files import PLAIN_TAGS

_LATER_SECTIONS = {"rooms": ("things", "truth"), "things": ("truth",)}


class _TextResolver(VersionedResolver):
    """Scalars stay text, as they do for the scene's reader: 007 and 1.50 are written back so."""

    @property
    def versioned_resolver(self) -> Any:
        every = super().versioned_resolver
        return {first: [r for r in rules if r[0] in PLAIN_TAGS] for first, rules in every.items()}


def decoded(content: bytes, path: Path) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InputError(f"{path}: not text in UTF-8 or UTF-16") from None


class Document:
    """Keys ignore letter case. The text must be one that the scene's reader has parsed."""

    def __init__(self, text: str) -> None:
        self._lines, self._line_end = _lines(text), "\r\n" if "\r\n" in text else "\n"
        self._yaml = YAML()
        self._yaml.Resolver = _TextResolver
        self._yaml.preserve_quotes, self._yaml.width = True, 10**6
        try:
            self.root: CommentedMap = self._yaml.load("\n".join(self._lines) + "\n")
        except YAMLError as error:
            raise InputError(f"this YAML cannot be edited here: {error}") from None
        indent, dash = _indents(self._lines)
        self._yaml.indent(mapping=indent, sequence=dash + 2, offset=dash)
        self._yaml.explicit_start = "---" in self._lines

    @property
    def text(self) -> str:
        out = io.StringIO()
        self._yaml.dump(self.root, out)
        lines = _as_written(self._lines, _lines(out.getvalue()))
        return "".join(line + self._line_end for line in lines)

    def set(self, keys: Sequence[str], value: object, before: Sequence[str] = ()) -> None:
        """None removes the key. A new key goes ahead of the first of `before`, or last."""
        parent = self.mapping(keys[:-1])
        key = spelt(parent, keys[-1])
        if value is None:
            inherited = any(key in merged for merged in parent.merge)
            # An empty value means the default, and hides what a merge would bring.
            if inherited:
                parent[key] = None
            elif key in parent:
                del parent[key]
        else:
            _put(parent, key, _node(value), before)

    def mapping(self, keys: Sequence[str]) -> CommentedMap:
        """Made if it is missing, and copied if an alias shares it, so that it can be changed."""
        node = self.root
        for name in keys:
            key = spelt(node, name)
            if not node.get(key):
                _put(node, key, CommentedMap(), _LATER_SECTIONS.get(key, ()))
            elif node[key].anchor.value:
                node[key] = copy.deepcopy(node[key])
                node[key].yaml_set_anchor(None)
            node = node[key]
        return node


def _put(parent: CommentedMap, key: str, node: object, before: Sequence[str]) -> None:
    later = [index for index, name in enumerate(parent) if name.lower() in before]
    if later and key not in parent:
        parent.insert(later[0], key, node)
    else:
        parent[key] = node


def spelt(mapping: CommentedMap, key: str) -> str:
    """The key as the file has it."""
    return next((name for name in mapping if str(name).lower() == key), key)


def rekey(mapping: CommentedMap, old: str, new: str) -> None:
    key = spelt(mapping, old)
    if key in mapping:
        comment = mapping.ca.items.pop(key, None)
        mapping.insert(list(mapping).index(key), new, mapping[key])
        del mapping[key]
        if comment:
            mapping.ca.items[new] = comment


def _node(value: object) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")
    if isinstance(value, dict):
        node: Any = CommentedMap({key: _node(each) for key, each in value.items()})
    elif isinstance(value, list | tuple):
        node = CommentedSeq(map(_node, value))
    elif isinstance(value, str) and not re.fullmatch(r"[\w ./-]+", value):
        # The two YAML libraries disagree on which signs may go unquoted.
        return DoubleQuotedScalarString(value)
    else:
        return value
    node.fa.set_flow_style()
    return node


def _lines(text: str) -> list[str]:
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]


def _indents(lines: list[str]) -> tuple[int, int]:
    """How far the file indents a mapping, and the dash of a list."""
    steps: dict[bool, int] = {}
    content = [line for line in lines if not _is_remark(line)]
    for above, line in pairwise(content):
        if above.partition(" #")[0].rstrip().endswith(":") and _depth(line) >= _depth(above):
            steps.setdefault(line.lstrip().startswith("- "), _depth(line) - _depth(above))
    return steps.get(False) or 2, steps.get(True, 2)


def _as_written(old: list[str], new: list[str]) -> Iterator[str]:
    """The new lines, with the old ones' spacing, and the remarks that went with a removed line.

    ruamel.yaml keeps neither; it also counts a remark as part of the entry above it.
    """
    was, now = ([(_depth(line), *line.split()) for line in lines] for lines in (old, new))
    waiting: list[str] = []
    for kind, start, stop, first, last in SequenceMatcher(None, was, now).get_opcodes():
        if kind == "equal":
            lines = waiting + old[start:stop]
            while lines and _is_remark(lines[-1]) and not _depth(lines[-1]):
                lines.pop()
            waiting = (waiting + old[start:stop])[len(lines) :]
            yield from lines
            continue
        added = new[first:last]
        lost = [line for line in old[start:stop] if _is_remark(line) and line not in new]
        # Remarks at the margin introduce the next section, so a new entry goes above them.
        if not (kind == "insert" and _depth(added[0])):
            added, waiting = waiting + added, []
        yield from added
        waiting += lost
    yield from waiting


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")
