"""Training sentences and their sketches, drawn from the phrasebook."""

import random
import re
from dataclasses import dataclass

import yaml

from agentos_learning.language.slots import PHRASEBOOK, Slots, misspell, word_lists
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Sketch

TYPO_SHARE = 0.1

_VARIED = ("item", "surface", "room", "appliance")
_CHOICE = re.compile(r"\(([^()]*)\)")
_RULE = re.compile(r"<(\w+)>")
_WHOLE_SENTENCE = "!"  # marks a form that takes no opener such as "could you"
# "and" after one of these means "then": the robot cannot be in two places at once.
_PASSING = {"go", "come", "return", "take", "open", "unlock", "sit", "stand"}


@dataclass(frozen=True)
class Example:
    text: str
    sketch: Sketch


def generate(count: int, rng: random.Random) -> list[Example]:
    writer = Writer(rng)
    return [writer.example() for _ in range(count)]


def written(sets: str, rng: random.Random) -> list[Example]:
    """The sentences that no template made: each as it is, and once more with other things in it.

    `sets` has the digit of each set of files that is wanted.
    """
    writer, found = Writer(rng), []
    for file in sorted(PHRASEBOOK.glob(f"written_[{sets}]_*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines()[1:]:
            text, _, spelling = line.partition(" => ")
            if spelling:
                example = Example(text, sketch.read(spelling))
                found += [example, writer.varied(example)]
    return found


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._book = yaml.safe_load((PHRASEBOOK / "templates.yaml").read_text())
        self._words = word_lists()

    def example(self) -> Example:
        writers = {self._single: 65, self._sequence: 14, self._no_request: 17, self._spoiled: 4}
        return self._decorated(self._rng.choices(list(writers), list(writers.values()))[0]())

    def varied(self, example: Example) -> Example:
        text, spelling = sketch.prompt(example.text)[:-1] + " ", sketch.spell(example.sketch)
        for run in sketch.copied(example.sketch):
            kinds = [kind for kind in _VARIED if run in self._words[kind]]
            if kinds and text.count(f" {run} ") == 1:
                other = self._rng.choice(self._words[kinds[0]])
                text = text.replace(f" {run} ", f" {other} ")
                spelling = re.sub(rf" {run}(?= [>@&|-]|\n)", f" {other}", spelling)
        varied = Example(text, sketch.read(spelling))
        return self._decorated(varied if sketch.is_copied_from(varied.sketch, text) else example)

    def _decorated(self, example: Example) -> Example:
        text = example.text
        if self._rng.random() < 0.1:
            text = f"{self._say('<address>')} {text}"
        if self._rng.random() < 0.14:
            text = f"{text} {self._say('<closer>')}"
        if self._rng.random() < TYPO_SHARE:
            text = self._with_typo(text, example.sketch)
        return Example(" ".join(text.split()), example.sketch)

    def _single(self) -> Example:
        request = self._request()
        if request.text.startswith(_WHOLE_SENTENCE):
            return Example(request.text[1:], request.sketch)
        return Example(self._opened(request.text), request.sketch)

    def _sequence(self) -> Example:
        first, second = self._short_order(), self._short_order()
        one, two = first.text, second.text
        stages = first.sketch + second.sketch
        style = self._rng.random()
        if style < 0.35:
            verbs = {first.sketch[-1][-1].verb, second.sketch[0][0].verb}
            if not verbs & _PASSING:
                stages = (
                    *first.sketch[:-1],
                    first.sketch[-1] + second.sketch[0],
                    *second.sketch[1:],
                )
            return Example(
                self._opened(f"{one} {self._say('(and|and|, and|and also)')} {two}"), stages
            )
        if style < 0.78:
            return Example(self._opened(self._say(f"(first|||) {one} <then> {two}")), stages)
        if style < 0.83:
            third = self._short_order()
            text = self._say(f"{one} <then> {two} (<then>|and finally) {third.text}")
            return Example(text, stages + third.sketch)
        orders = [
            f"{one} before you {two}",
            f"before you {two} , {one}",
            f"after you {one} , {two}",
            f"{two} after you {one}",
            f"{two} , but first {one}",
        ]
        return Example(self._rng.choice(orders), stages)

    def _no_request(self) -> Example:
        verb = self._rng.choices(["none", "remark", "question"], [9, 7, 4])[0]
        text = self._say(self._rng.choice(self._book[verb]))
        return Example(self._opened(text) if verb == "none" else text, sketch.alone(verb))

    def _spoiled(self) -> Example:
        """A good request that must not be carried out as it stands, or only in part."""
        order, other = self._short_order().text, self._rng.choice(self._book["none"])
        forms = {
            f"{order} <and> {other}": 3,
            f"{other} <and> {order}": 2,
            f"<condition> , {order}": 1,
            f"{order} (<condition>|<restriction>)": 2,
        }
        form = self._rng.choices(list(forms), list(forms.values()))[0]
        return Example(self._say(form), sketch.alone("none"))

    def _short_order(self) -> Example:
        while True:
            request = self._request()
            if not request.text.startswith(_WHOLE_SENTENCE) and len(request.text.split()) <= 10:
                return request

    def _request(self) -> Example:
        requests = self._book["requests"]
        key = self._rng.choices(list(requests), [each["weight"] for each in requests.values()])[0]
        slots = Slots(self._words, self._rng)
        text = self._expand(self._rng.choice(requests[key]["forms"])).format_map(slots)
        stages = ([clause.split() for clause in stage.split("&")] for stage in key.split("|"))
        return Example(
            text,
            tuple(
                tuple(Clause(verb, tuple(map(slots.phrase, used))) for verb, *used in stage)
                for stage in stages
            ),
        )

    def _opened(self, order: str) -> str:
        if self._rng.random() < 0.65:
            return order
        opener = self._say("<opener>")
        asks = opener.startswith(("can", "could", "would", "will")) and self._rng.random() < 0.6
        return f"{opener} {order}{'?' if asks else ''}"

    def _say(self, form: str) -> str:
        return self._expand(form).format_map(Slots(self._words, self._rng))

    def _expand(self, form: str) -> str:
        while _RULE.search(form):
            form = _RULE.sub(lambda rule: self._rng.choice(self._book["rules"][rule[1]]), form)
        while _CHOICE.search(form):
            form = _CHOICE.sub(lambda choice: self._rng.choice(choice[1].split("|")), form)
        return form

    def _with_typo(self, text: str, wanted: Sketch) -> str:
        """Misspell one word that the sketch does not copy."""
        copied = " ".join(sketch.copied(wanted))
        words = sketch.pieces(text)
        free = [i for i, word in enumerate(words) if len(word) > 2 and word not in copied]
        for index in self._rng.sample(free, min(1, len(free))):
            words[index] = misspell(words[index], self._rng)
        return " ".join(words)
