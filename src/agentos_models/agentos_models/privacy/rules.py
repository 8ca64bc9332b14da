"""Vetoes by pattern and word class. Each takes tidy text, and gives a kind of cause, or ""."""

import re
from collections.abc import Iterable

import yaml

from agentos_models.privacy.lexicon import FOLDER, word_classes


class Rules:
    def __init__(self) -> None:
        rules = yaml.load((FOLDER / "rules.yaml").read_text("utf-8"), yaml.CSafeLoader)
        self._harmless = _compile(rules["harmless"])
        self._sensitive = {kind: _compile(some) for kind, some in rules["sensitive"].items()}
        private = {kind: _compile(some) for kind, some in rules["private"].items()}
        self._private = self._sensitive | private

    def sensitive(self, text: str) -> str:
        return _first_match(self._sensitive, self.blank_harmless(text))

    def private(self, text: str) -> str:
        return _first_match(self._private, self.blank_harmless(text))

    def blank_harmless(self, text: str) -> str:
        """In lower case, and with every other word where it was."""
        return self._harmless.sub(lambda match: "~" * len(match[0]), text.lower())


def _first_match(patterns: dict[str, re.Pattern[str]], text: str) -> str:
    return next((kind for kind, pattern in patterns.items() if pattern.search(text)), "")


def _compile(patterns: Iterable[str]) -> re.Pattern[str]:
    def any_of(group: re.Match[str]) -> str:
        return f"(?:{'|'.join(sorted(word_classes()[group[1]], reverse=True))})"

    return re.compile(rf"(?<!\w)(?:{re.sub(r'<([a-z_]+)>', any_of, '|'.join(patterns))})(?!\w)")
