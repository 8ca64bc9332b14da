"""Sketches for the public sentences (ALFRED and HuRIC), which come with goals only."""

from itertools import groupby

from agentos_core.goal import ROBOT, USER
from agentos_eval.language.data import Labelled
from agentos_learning.language.generate import Example
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Phrase

LEAST_SIMILARITY = 0.45  # below this, the sentence names something other than its label does

# The sets give goals but not phrases. To find those, sentences are cut at these words.
_BETWEEN_PHRASES = frozenset(
    """
    a an the my your this that some one it them me you i is to from off on onto in into inside at
    by near next beside under underneath behind above over with and then up down out back away
    close towards of . , ? ! ; : please robot can could would put place move take get pick grab
    bring carry set drop throw go walk come enter give find transfer leave relocate release catch
    lay toss store hang return putting placing moving slowly quickly below
    where which there sitting located it's its other against front outside across remove retrieve
    discard dispose hold stick insert let for that's between they are
    """.split()  # noqa: SIM905
)
_PARTS = frozenset(
    ["top", "side", "left", "right", "front", "center", "middle", "edge", "end", "corner", "seat"]
)


def examples(rows: list[Labelled], embedder: Embedder) -> list[Example]:
    """An example for each distinct sentence in which the goal's phrases can be found."""
    found = {sketch.prompt(row.text): _example(row, embedder) for row in rows}
    return [example for example in found.values() if example]


def _example(row: Labelled, embedder: Embedder) -> Example | None:
    if row.goal is None:
        return Example(row.text, sketch.alone("none"))
    words = sketch.pieces(row.text)
    if "or" in words or ("and" in words and "it" not in words):
        return None  # the label covers only the first of several objects
    thing, where = row.goal.conditions[0].args
    verb = "go" if thing == ROBOT else {USER: "give", ROBOT: "take"}.get(where, "put")
    found, chosen = _noun_phrases(words), [-1]
    for name in (name for name in (thing, where) if name not in (ROBOT, USER)):
        aliases = next(known.aliases for known in row.situation.names if known.name == name)
        forms = embedder.embed([name.replace("_", " "), *aliases])
        scores = {
            index: float((forms @ embedder.embed([each])[0]).max())
            for index, (each, is_source) in enumerate(found)
            if index > chosen[-1] and not is_source
        }
        if max(scores.values(), default=0.0) < LEAST_SIMILARITY:
            return None
        chosen.append(max(scores, key=scores.__getitem__))
    phrases = (
        Phrase(found[index][0], _place([each for each, _ in found[index + 1 : end]], found[index]))
        for index, end in zip(chosen[1:], [*chosen[2:], len(found)], strict=True)
    )
    return Example(row.text, ((Clause(verb, tuple(phrases)),),))


def _place(following: list[str], thing: tuple[str, bool]) -> str:
    """The first phrase after a thing says where it is, unless it names the thing again."""
    return next((each for each in following if each not in thing[0]), "")


def _noun_phrases(words: list[str]) -> list[tuple[str, bool]]:
    """The runs of words that may name something, and whether each follows a word like "from"."""
    inside: list[bool] = []
    for word, after in zip(words, [*words[1:], ""], strict=False):
        continues = bool(inside) and inside[-1]
        joins = continues and (word == "can" or (word == "of" and after not in _BETWEEN_PHRASES))
        inside.append(joins or not (word in _BETWEEN_PHRASES or (word in _PARTS and after == "of")))
    phrases, lead_in = [], []
    for is_phrase, run in groupby(zip(inside, words, strict=True), key=lambda pair: pair[0]):
        run_words = [word for _, word in run]
        if not is_phrase:
            lead_in = run_words
        elif not _PARTS.issuperset(run_words):
            phrases.append((" ".join(run_words), not {"from", "off", "out"}.isdisjoint(lead_in)))
    return phrases
