"""A sentence in; a goal, a question or a refusal to guess out."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from agentos_core.errors import InputError, UnavailableError
from agentos_core.language import MAX_SENTENCE_CHARS, Name, Reading
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch, wording
from agentos_planner.language.grounding import Answer, Grounding
from agentos_planner.language.linker import Linker
from agentos_planner.language.sketch import Sketch
from agentos_planner.language.words import is_yes

ADAPTER_VARIABLE = "AGENTOS_ADAPTER"
CONFIDENT = 0.8
MOST_PIECES = 40  # on sentences longer than it was trained on, the model drops clauses


class Interpreter:
    """Implements `agentos_core.language.Language`. Thread-safe, and keeps no conversation."""

    def __init__(self, adapter: Path | None = None) -> None:
        # Imported here so that the sketch format can be used without loading llama.cpp.
        from agentos_models.language_model import LanguageModel

        store.prepare(store.to_stderr)
        adapter = adapter or Path(os.environ.get(ADAPTER_VARIABLE) or store.SHIPPED_ADAPTER)
        self._model = LanguageModel(adapter.expanduser())
        if self._model.adapter_note(sketch.FORMAT_KEY) != sketch.FORMAT:
            raise UnavailableError(
                f"{adapter} was not trained for sketch format {sketch.FORMAT}; "
                "make a new adapter with `agentos train language`"
            )
        self._linker = Linker(Embedder())

    def understand(self, text: str, names: Sequence[Name], answers: Sequence[str] = ()) -> Reading:
        if not text.strip():
            raise InputError('instruction: empty; say what you want, such as "bring me the book"')
        for what, given in (("instruction", text), *(("answer", answer) for answer in answers)):
            if len(given) > MAX_SENTENCE_CHARS:
                raise InputError(
                    f"{what}: longer than the limit of {MAX_SENTENCE_CHARS} characters"
                )
        replies = (Answer(answer, partial(self._phrases, answer)) for answer in answers)
        return self._read(text, names, replies)

    def _read(self, text: str, names: Sequence[Name], answers: Iterator[Answer]) -> Reading:
        sketches = self._sketches(text)
        readings = [Grounding(self._linker, text, names, iter(())).read(each) for each in sketches]
        best = readings[0] if readings else Reading("ask", None, wording.UNCLEAR)
        if best.decision == "unsupported":
            return best
        # Sketches that differ only in how much of a phrase they copy vote for the same reading.
        votes = zip(readings, sketches.values(), strict=True)
        confidence = sum(
            probability
            for reading, probability in votes
            if (reading.decision, reading.goal) == (best.decision, best.goal)
        )
        if confidence < CONFIDENT:
            return self._confirm(best, names, answers)
        if best.decision == "act":
            return best
        return Grounding(self._linker, text, names, answers).read(next(iter(sketches)))

    def _confirm(self, guess: Reading, names: Sequence[Name], answers: Iterator[Answer]) -> Reading:
        """Ask about a doubtful reading. An answer approves it, or is the instruction anew."""
        complete = guess.goal if guess.decision == "act" else None
        for answer in answers:
            if complete and is_yes(answer.text):
                return guess
            if (reading := self._read(answer.text, names, answers)).decision != "unsupported":
                return reading
        kinds = {name.name: name.kind for name in names}
        question = wording.confirmation(complete, kinds) if complete else wording.UNCLEAR
        return Reading("ask", guess.goal, question)

    def _sketches(self, text: str) -> dict[Sketch, float]:
        """Each likely sketch with its probability, likeliest first."""
        count = len(sketch.pieces(text))
        if count == 0:
            return {(): 1.0}
        if count > MOST_PIECES:
            return {}
        found: dict[Sketch, float] = {}
        for completion in self._model.complete(sketch.prompt(text), sketch.grammar(text)):
            found.setdefault(sketch.read(completion.text), completion.probability)
        return found

    def _phrases(self, text: str) -> list[str]:
        """What a sentence such as "I want the red one" asks to have fetched or carried."""
        return [
            phrase
            for found, probability in self._sketches(text).items()
            if probability >= CONFIDENT
            for stage in found
            for clause in stage
            for phrase in clause.phrases
        ]
