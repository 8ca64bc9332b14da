"""A sentence in; a goal, a question or a refusal to guess out."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentos_core.errors import InputError, UnavailableError
from agentos_core.language import MAX_SENTENCE_CHARS, Name, Reading
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch, wording
from agentos_planner.language.grounding import Grounding
from agentos_planner.language.linker import Linker
from agentos_planner.language.sketch import Sketch
from agentos_planner.language.words import is_yes

ADAPTER_VARIABLE = "AGENTOS_ADAPTER"
CONFIDENT = 0.8  # the probability from which a reading needs no confirmation
WORTH_ASKING_ABOUT = 0.4  # below this, a question about one name would be beside the point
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
        return self._read(_encodable(text), names, map(_encodable, answers))

    def _read(self, text: str, names: Sequence[Name], answers: Iterator[str]) -> Reading:
        sketches = self._sketches(text)
        if not sketches:
            return self._confirm(Reading("ask", None, wording.UNCLEAR), names, answers)
        groundings = [Grounding(self._linker, text, each, names) for each in sketches]
        best = groundings[0]
        if best.reading.decision == "unsupported":
            return best.reading
        # Sketches that differ only in how much of a phrase they copy vote for the same reading.
        confidence = sum(
            probability
            for rival, probability in zip(groundings, sketches.values(), strict=True)
            if (rival.reading.decision, rival.reading.goal)
            == (best.reading.decision, best.reading.goal)
        )
        if confidence < WORTH_ASKING_ABOUT:
            return self._confirm(best.reading, names, answers)
        while best.reading.decision == "ask":
            answer = next(answers, None)
            if answer is None:
                return best.reading
            if not best.settle(answer) and self._restates(answer, next(iter(sketches))):
                return self._read(answer, names, answers)
        if confidence < CONFIDENT:
            return self._confirm(best.reading, names, answers)
        return best.reading

    def _confirm(self, guess: Reading, names: Sequence[Name], answers: Iterator[str]) -> Reading:
        """Ask about a doubtful reading. An answer approves it, or is the instruction anew."""
        complete = guess.goal if guess.decision == "act" else None
        for answer in answers:
            if complete and is_yes(answer):
                return guess
            if (reading := self._read(answer, names, answers)).decision != "unsupported":
                return reading
        question = wording.confirmation(complete, names) if complete else wording.UNCLEAR
        return Reading("ask", guess.goal, question)

    def _restates(self, answer: str, original: Sketch) -> bool:
        """Whether an answer gives the same sort of instruction again, in full."""
        return _verbs(next(iter(self._sketches(answer)), ())) == _verbs(original)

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


def _verbs(found: Sketch) -> list[str]:
    return [clause.verb for stage in found for clause in stage]


def _encodable(text: str) -> str:
    """Undecodable bytes in a command line arrive as surrogates, which the tokenizers reject."""
    return text.encode(errors="replace").decode()
