"""Train the router: read sentences that the adapter never saw, and learn when it was right."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from agentos_core.goal import ROOM, USER, Goal
from agentos_core.language import Name, Situation
from agentos_eval.language.data import Labelled
from agentos_eval.language.scores import Heard
from agentos_learning.language.chains import more_words
from agentos_learning.language.generate import Example
from agentos_learning.language.slots import word_lists
from agentos_models.embedder import Embedder
from agentos_planner.language import evidence, sketch
from agentos_planner.language.appearance import is_of_a_person
from agentos_planner.language.calibration import Calibration, Sample
from agentos_planner.language.focus import is_pronoun
from agentos_planner.language.grounding import Grounding
from agentos_planner.language.linker import Linker

_PRIOR_PRECISION = 0.5
# A robot's own outcomes count for more than generated samples do.
_FIRMNESS = 0.2
# Training has no cloud and no other model, so these start from a guess: that agreement makes
# the odds some four times better, and that a reading which only the cloud has is even odds.
_UNTRAINED = {evidence.CLOUD_AGREES: 1.5, evidence.CLOUD_ALONE: 0.0, evidence.FEW_SHOT: 0.0}
_DISTRACTORS = {"item": 20, "surface": 6, ROOM: 4}
_SUBJECT_KINDS = {
    **dict.fromkeys(("open", "close", "unlock", "state"), "door"),
    "press": "button",
    **dict.fromkeys(("tell", "ask", "inform"), "person"),
    "go": ROOM,
}


def fit(heard: Sequence[Heard]) -> Calibration:
    prior = dict.fromkeys(evidence.TRAINED, 0.0) | _UNTRAINED
    start = Calibration(
        features=list(prior),
        weights=list(prior.values()),
        precision=(np.eye(len(prior)) * _PRIOR_PRECISION).tolist(),
    )
    samples = [Sample(each.hearing.features, each.right) for each in heard if each.hearing.features]
    return start.updated(samples, keep=_FIRMNESS)


def staged(examples: Sequence[Example], rng: random.Random) -> Iterator[Labelled]:
    """Each sentence in a scene made for it. In some, a thing is missing or has another name."""
    embedder, more = Embedder(), more_words()
    words = {kind: each + more.get(kind, []) for kind, each in word_lists().items()}
    for example in examples:
        own = _names(example, words)
        others = {
            _spelled(word): kind
            for kind, count in _DISTRACTORS.items()
            for word in rng.sample(words[kind], count)
        }
        kinds = others | own | {USER: "person"}
        situation, meant = _meaning(example, kinds, embedder)
        if meant.questions:
            continue
        goal = meant.reading.goal
        used = {arg for condition in (goal.conditions if goal else ()) for arg in condition.args}
        changeable = [name for name in own if name in used and own[name] != "person"]
        if goal and changeable and rng.random() < 0.45:
            goal = _change(goal, kinds, rng.choice(changeable), words, rng)
            situation, meant = _meaning(example, kinds, embedder)
            if not meant.questions:
                continue  # another name fits the words, so there is no telling what is right
        yield Labelled(example.text, situation, goal)


def _meaning(
    example: Example, kinds: dict[str, str], embedder: Embedder
) -> tuple[Situation, Grounding]:
    situation = Situation([Name(name, kind) for name, kind in kinds.items()])
    linker = Linker(situation.names, embedder)
    return situation, Grounding(linker, situation, example.text, example.sketch, {})


def _names(example: Example, words: dict[str, list[str]]) -> dict[str, str]:
    said = f"{sketch.prompt(example.text)[:-1]} "
    kinds = {_spelled(w): kind for kind in _DISTRACTORS for w in words[kind] if f" {w} " in said}
    people = words["person"] + words["role"]
    for clause in sketch.clauses(example.sketch):
        free_text = clause.verb in ("tell", *sketch.GUARDS)
        for index, phrase in enumerate(clause.phrases[: 1 if free_text else 2]):
            second = "surface" if clause.verb == "put" else "item"
            kind = second if index else _SUBJECT_KINDS.get(clause.verb, "item")
            plain = phrase.words.removesuffix("'s")
            kind = "door" if plain in words["door"] or plain.endswith(" door") else kind
            if not (is_pronoun(plain) or (is_of_a_person(plain) and plain not in people)):
                kinds = {
                    n: k for n, k in kinds.items() if f"_{n}_" not in f"_{_spelled(phrase.words)}_"
                }
                kinds[_spelled(phrase.words)] = "person" if phrase.words in people else kind
    return kinds


def _change(
    goal: Goal, kinds: dict[str, str], name: str, words: dict[str, list[str]], rng: random.Random
) -> Goal | None:
    """Edits `kinds`. Returns the goal that is then right, if any is."""
    kind, (*modifiers, noun) = kinds.pop(name), name.split("_")
    purpose = _spelled(rng.choice(words["item"]).split()[-1])
    if not modifiers or noun.isdecimal():
        return None
    kinds[f"{purpose}_{noun}"] = kind
    # The "green box" may well be the tool box; the "lunch box" is not.
    if not set(modifiers) <= set(words["quality"]):
        return None
    renamed = {name: f"{purpose}_{noun}"}
    return Goal(tuple(stage.renamed(renamed) for stage in goal.stages))


def _spelled(words: str) -> str:
    return "_".join(sketch.pieces(words.replace("'s", "")))
