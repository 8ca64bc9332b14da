"""One instruction, with the questions that it raises and the answers that it gets."""

from collections.abc import Sequence
from dataclasses import replace

from agentos_core.errors import InputError
from agentos_core.language import MAX_SENTENCE_CHARS, Clarification, Name, Reading, Situation, Turn
from agentos_planner.language import cues, sketch
from agentos_planner.language.choosing import choose
from agentos_planner.language.habits import assumptions
from agentos_planner.language.hearing import Faculties, Hearing, SecondOpinion
from agentos_planner.language.naming import Question
from agentos_planner.language.words import is_no, is_retraction, is_stop, is_yes


class Exchange:
    """`reading` is where it stands. While that is a question, `answer` carries it on."""

    def __init__(
        self, faculties: Faculties, text: str, situation: Situation, cloud: SecondOpinion | None
    ) -> None:
        if not text.strip():
            raise InputError('instruction: empty; say what you want, such as "bring me the book"')
        self._faculties = faculties
        self.hearing = Hearing(faculties, _checked(text, "instruction"), situation, cloud)
        self._aside, self._names = "", situation.names
        self._dialogue: list[tuple[str, str]] = []

    @property
    def reading(self) -> Reading:
        reading, how = self.hearing.reading, self.hearing.clarification
        # A goal from the cloud may not have the name that was assumed on board.
        used = {arg for c in (reading.goal.conditions if reading.goal else ()) for arg in c.args}
        meanings = tuple(each for each in how.meanings if each.name in used)
        assumed = assumptions(meanings, self._names)
        said = (assumed, reading.message)[:: 1 if reading.decision == "ask" else -1]
        # "No, that's wrong" is no order, yet it disputes the one before.
        disputes = reading.decision != "act" and "correction" in cues.cues(self.hearing.text, ())
        how = Clarification(tuple(self._dialogue), meanings, how.corrects or disputes, assumed)
        return replace(
            reading,
            message=" ".join(filter(None, (self._aside, *said))),
            clarification=how,
        )

    def answer(self, text: str, situation: Situation, cloud: SecondOpinion | None = None) -> None:
        text, hearing = _checked(text, "answer"), self.hearing
        if hearing.reading.decision != "ask" or not text.strip():
            return
        self._aside, question = "", hearing.question
        self._dialogue.append((hearing.reading.message, text))
        if hearing.offered and is_yes(text):
            hearing.accept(hearing.offered, situation)
        elif is_retraction(text):
            hearing.drop()
        elif is_no(text):
            hearing.reject()
        elif question and not is_stop(text) and (chosen := self._chosen(text, question, situation)):
            hearing.settle(question, chosen, situation)
        elif not is_yes(text):
            # In an answer, "it" is what the question was about.
            leaning = replace(
                situation, turns=(*situation.turns, Turn(hearing.text, None, hearing.about))
            )
            self._other_sentence(Hearing(self._faculties, text, leaning, cloud), situation)

    def _chosen(self, text: str, question: Question, situation: Situation) -> Sequence[Name]:
        return choose(text, question, self._faculties.linker(situation), situation)

    def _other_sentence(self, other: Hearing, situation: Situation) -> None:
        """A new order takes this one's place. Anything else leaves the question open."""
        clauses, question = sketch.clauses(other.sketch), self.hearing.question
        verbs, decision = [clause.verb for clause in clauses], other.reading.decision
        # "Bring the red one" says which box; it does not change what is to be done with it.
        only_names = verbs == ["same"] or (
            verbs in (["take"], ["give"], ["lay"]) and "me" not in sketch.pieces(other.text)
        )
        if question and only_names:
            chosen = self._chosen(sketch.in_words(clauses[0].phrases[0]), question, situation)
            offered = not question.mention[1] and set(chosen) <= set(question.referent.link.choices)
            if chosen and (verbs == ["same"] or offered):
                self.hearing.settle(question, chosen, situation)
                return
        is_order = decision != "unsupported" and verbs and "same" not in verbs
        if decision == "answer":
            self._aside = other.reading.message
        elif decision == "refuse" or verbs in (["stop"], ["skip"]) or is_order:
            self.hearing = other


def _checked(text: str, what: str) -> str:
    if len(text) > MAX_SENTENCE_CHARS:
        raise InputError(f"{what}: longer than the limit of {MAX_SENTENCE_CHARS} characters")
    # Undecodable bytes in a command line arrive as surrogates, which the tokenizers reject.
    return text.encode(errors="replace").decode()
