"""Training sentences in idiomatic wording: one errand, or up to four in one go.

A `written_4_*.txt` holds templates as in errands.yaml, under headings. `= give {x}` starts the
sketch of each template below it, and what a template has in [brackets] continues that sketch.
A template that starts with ! is no imperative. The slots `c` and `st` are a thing and its state.
"""

import random
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml

from agentos_learning.language.errands import errands
from agentos_learning.language.generate import Example, Writer, written
from agentos_learning.language.slots import PHRASEBOOK, Slots
from agentos_planner.language import sketch
from agentos_planner.language.focus import is_pronoun
from agentos_planner.language.sketch import Clause, Phrase, Sketch

MOST_PIECES = 75

_HELD_OUT_ONE_IN = 10
_LENGTHS = {2: 25, 3: 45, 4: 30}
_SOURCES = {"idiom": 66, "known": 22, "plain": 12}
_SPOILED_SHARE = 0.025
_PHRASES_DRAWN = 3000
_NESTED = {"fetch": 3, "carry": 4, "put": 3, "go": 1, "doors": 2, "message": 5, "check": 1}
_ANY_ORDER = {"put", "give", "close", "bin", "back", "press"}
_NO_OPENER = ("don't ", "rather ", "kindly ", "please ", "let's ")
_SKETCHED = re.compile(r"\[([^\]]*)\]")
_BREAK = re.compile(r"[.?;:]")
_QUESTION = re.compile(r"(?:can|could|would|will|may|might|mind|any chance|how about|what about) ")
_IMPERATIVE = re.compile(
    r"(?:ask|bring|carry|check|close|deliver|fetch|find|give|go|hand|have|inspect|let|locate|look"
    r"|open|put|search|see|shut|take|tell|track|verify) "
)
_LEANS_ON_ANOTHER = re.compile(r"\b(?:instead|too|also|first|before|actually|as well|thanks?)\b")


@dataclass(frozen=True)
class _Template:
    marked: str
    imperative: bool


@dataclass(frozen=True)
class _Errand:
    text: str
    sketch: Sketch
    imperative: bool = True

    @property
    def verbs(self) -> set[str]:
        return {clause.verb for clause in sketch.clauses(self.sketch)}

    @property
    def branches(self) -> bool:
        return not self.verbs.isdisjoint(sketch.GUARDS)

    @property
    def message(self) -> str:
        last = self.sketch[-1][-1]
        return last.phrases[1].words if last.verb == "tell" else ""

    @property
    def in_any_order(self) -> bool:
        return len(self.sketch) == 1 and self.verbs <= _ANY_ORDER


def singles(count: int, rng: random.Random, *, held_out: bool = False) -> list[Example]:
    """One errand, change of task or look-alike each. A tenth of the templates are `held_out`."""
    writer = _ChainWriter(rng, held_out=held_out)
    return [writer.single() for _ in range(count)]


def chains(count: int, rng: random.Random, *, held_out: bool = False) -> list[Example]:
    """Two to four errands each. `held_out` chains have only held-out templates."""
    writer = _ChainWriter(rng, held_out=held_out)
    known = [] if held_out else _joinable(written("3", rng) + errands(count // 4, rng))
    lengths = rng.choices(list(_LENGTHS), list(_LENGTHS.values()), k=count)
    return [writer.chain(length, known) for length in lengths]


def more_words() -> dict[str, list[str]]:
    """The names that only these templates use, by kind."""
    return {kind: words.split(", ") for kind, words in _book()["more_words"].items()}


@cache
def _book() -> dict[str, Any]:
    return dict(yaml.safe_load((PHRASEBOOK / "chains.yaml").read_text()))


class _ChainWriter(Writer):
    def __init__(self, rng: random.Random, *, held_out: bool) -> None:
        super().__init__(rng)
        own = _book()
        self._book["rules"] |= yaml.safe_load((PHRASEBOOK / "errands.yaml").read_text())["rules"]
        self._book["rules"] |= own["rules"]
        self._joined: dict[str, float] = own["shares"]
        self._alone: dict[str, float] = own["shares"] | own["shares_alone"]
        self._enumerations: list[list[str]] = own["enumerations"]
        self._templates = {ability: _templates(ability, held_out) for ability in self._alone}
        self._words["room"] += self._words["venue"]
        self._words["news"] += [w for w in self._words["notice"] if "to" not in w.split()[:2]]
        for kind, words in (own["words"] | own["more_words"]).items():
            self._words.setdefault(kind, []).extend(words.split(", "))
        for kind, forms in own["phrases"].items():
            self._words[kind] = [self._say(f) for f in rng.choices(forms, k=_PHRASES_DRAWN)]

    def single(self) -> Example:
        ability = self._one_of(self._alone)
        errand = self._errand(ability)
        text = self._asked(errand, 0.3)
        if ability in self._joined:
            text = self._framed(text, errand, 0.0)
        return self._decorated(Example(_tidied(text), errand.sketch))

    def chain(self, length: int, known: list[_Errand]) -> Example:
        while True:
            parts = [self._link(known) for _ in range(length)]
            spoiled = self._rng.random() < _SPOILED_SHARE
            if spoiled:
                parts[self._rng.randrange(length)] = self._impossible()
            listed = self._rng.random() < 0.14
            text, stages = self._listed(parts) if listed else self._run_on(parts)
            text = _tidied(self._framed(text, parts[-1], 0.35))
            if self._rng.random() < 0.06:
                text = self._with_typo(text, stages)
            if len(sketch.pieces(text)) <= MOST_PIECES:
                return Example(text, sketch.alone("none") if spoiled else stages)

    def _listed(self, parts: list[_Errand]) -> tuple[str, Sketch]:
        marks = self._rng.choice(self._enumerations)
        end = self._rng.choice([".", ".", ";"])
        items = (f"{self._say(mark)} {part.text}" for mark, part in zip(marks, parts, strict=False))
        return f" {end} ".join(items), tuple(stage for part in parts for stage in part.sketch)

    def _run_on(self, parts: list[_Errand]) -> tuple[str, Sketch]:
        breaks = self._rng.choice([0.0, 0.0, 0.5, 0.5, 1.0])
        first = parts[0]
        ordinal = first.imperative and self._rng.random() < 0.12
        text, stages = f"first {first.text}" if ordinal else self._asked(first, 0.3), first.sketch
        for index, part in enumerate(parts[1:], 1):
            before = parts[index - 1]
            kind = self._connector(before, part, self._rng.random() < breaks)
            if index == len(parts) - 1 > 1 and self._rng.random() < 0.2:
                kind = "closing"
            connector = self._say(f"<{kind}>")
            if connector == "," and part.branches:
                connector = ", and"
            if connector.startswith(".") and not before.message and self._rng.random() < 0.08:
                text += f" {self._say('<why>')}"
            text += f" {connector} {self._asked(part, 0.25 if '.' in connector else 0.05)}"
            together = before.in_any_order and part.in_any_order and not (ordinal and index == 1)
            if together and kind.startswith("free"):
                stages = (*stages[:-1], stages[-1] + part.sketch[0])
            else:
                stages += part.sketch
        return text, stages

    def _connector(self, before: _Errand, part: _Errand, breaks: bool) -> str:
        """A rule whose words leave no doubt where a message or a branch ends."""
        breaks |= before.message.startswith(("to ", "not to "))
        breaks |= not part.imperative and bool(before.message or _BREAK.search(part.text))
        test_comes_last = part.branches and part.sketch[0][0].verb not in sketch.GUARDS
        needs_then = not breaks and (before.branches or test_comes_last)
        free = not needs_then and self._rng.random() < (0.3 if breaks else 0.55)
        return ("free" if free else "ordered") + ("_break" if breaks else "")

    def _framed(self, text: str, last: _Errand, share: float) -> str:
        if self._rng.random() < share:
            text = f"{self._say('<lead_in>')} {text}"
        if not last.message and self._rng.random() < 0.08:
            text = f"{text} {self._say('<why>')}"
        return f"{text} {self._say('<sign_off>')}" if self._rng.random() < share else text

    def _asked(self, errand: _Errand, polite_share: float) -> str:
        text = errand.text
        takes_opener = errand.imperative and not text.startswith(_NO_OPENER)
        if takes_opener and self._rng.random() < polite_share:
            text = f"{self._say('<polite>')} {text}"
        asks = _QUESTION.match(text) and not _BREAK.search(text) and self._rng.random() < 0.6
        return f"{text} ?" if asks else text

    def _link(self, known: list[_Errand]) -> _Errand:
        source = self._one_of(_SOURCES) if known else "idiom"
        if source == "known":
            return self._rng.choice(known)
        while source == "plain":
            if found := _joinable([self._short_order()]):
                return found[0]
        return self._errand(self._one_of(self._joined))

    def _impossible(self) -> _Errand:
        return _Errand(self._say(self._rng.choice(self._book["none"])), sketch.alone("none"))

    def _errand(self, ability: str) -> _Errand:
        template = self._rng.choice(self._templates[ability])
        marked = self._filled(template)
        found = sketch.read(" ".join(" ".join(_SKETCHED.findall(marked)).split()).replace(";", "|"))
        stages = [[_without_articles(clause) for clause in stage] for stage in found]
        text = " ".join(_SKETCHED.sub(" ", marked).split())
        if found[0][0].verb == "none":  # and not the errand that it spoils
            stages = [[Clause("none")]]
        return _Errand(text, sketch.read(sketch.spell(stages)), template.imperative)

    def _filled(self, template: _Template) -> str:
        slots = Slots(self._words, self._rng)
        thing, state = ("d", "door_state") if self._rng.random() < 0.35 else ("a", "status")
        slots["c"], slots["st"] = slots[thing], slots[state]
        marked = self._expand(template.marked).format_map(slots).replace(" '", "'")
        return re.sub(r"%(order|wish)", lambda kind: self._nested(kind[1] == "order"), marked)

    def _nested(self, imperative: bool) -> str:
        """A one-stage errand that can stand inside another sentence."""
        while True:
            template = self._rng.choice(self._templates[self._one_of(_NESTED)])
            if template.imperative == imperative:
                marked = self._filled(template)
                if not re.search(r"[.?;:,]| if |> (?:not )?to ", marked):
                    return marked

    def _one_of(self, shares: Mapping[str, float]) -> str:
        return self._rng.choices(list(shares), list(shares.values()))[0]


def _templates(ability: str, held_out: bool) -> list[_Template]:
    found, heading = [], ""
    lines = (PHRASEBOOK / f"written_4_{ability}.txt").read_text(encoding="utf-8").splitlines()
    for line in lines[1:]:
        if line.startswith("="):
            heading = line[1:]
        elif (zlib.crc32(line.encode()) % _HELD_OUT_ONE_IN == 0) == held_out:
            found.append(_Template(f"[{heading}] {line.lstrip('!')}", not line.startswith("!")))
    return found


def _joinable(examples: list[Example]) -> list[_Errand]:
    """The short imperatives that need no sentence before them."""
    found = []
    for example in examples:
        text = sketch.prompt(example.text).strip(" ?\n")
        errand, first = _Errand(text, example.sketch), example.sketch[0][0]
        named = first.phrases and not any(is_pronoun(each.words) for each in first.phrases)
        if (
            named
            and _IMPERATIVE.match(text)
            and errand.verbs.isdisjoint((*sketch.ALONE, "same", "skip"))
            and first.verb not in sketch.REPORTS
            and not _LEANS_ON_ANOTHER.search(text)
            and len(text.split()) <= 24
        ):
            found.append(errand)
    return found


def _without_articles(clause: Clause) -> Clause:
    """As everywhere, a phrase is copied without its article. A message keeps it."""
    named = 1 if clause.verb == "tell" else 2
    bare = (
        Phrase(*(run.removeprefix("the ") for run in (each.words, each.place, each.excepted)))
        for each in clause.phrases[:named]
    )
    return Clause(clause.verb, (*bare, *clause.phrases[named:]))


def _tidied(text: str) -> str:
    """Where two marks meet, one goes."""
    text = re.sub(r"\? (?=, )", "", " ".join(text.split()))
    return re.sub(r"([.,?;:])(?: [.,;:])+", r"\1", text)
