"""The answerer: from a question and what the memory finds for it, to a reply.

It is told neither the question's category nor anything else of the gold annotation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from string import ascii_uppercase

from typing_extensions import TypeAliasType

from agentos_core.recall import MAX_QUERY_CHARS, Evidence
from agentos_eval.memory.answering.client import Client
from agentos_eval.memory.answering.frames import picture
from agentos_eval.memory.sets.episodes import Question
from agentos_memory.lifelong import LifelongMemory
from agentos_planner.cloud import endpoint

_EVIDENCE = 20

_INSTRUCTIONS = """\
Answer the question from the memories, which are listed oldest first. Work out what words such as \
"yesterday" mean from the time of their memory. Where memories disagree, the later one holds. \
Reply in JSON, with your reasoning in a sentence or two, and then a short answer."""
_ABSTAIN = """\
If the memories do not support an answer, or the question credits someone with what another \
person said or did, leave the answer empty."""
_GUESS = "If the memories do not settle it, give the likeliest answer."

Letter = TypeAliasType("Letter", str)


class Open(endpoint.Reply):
    reasoning: str
    answer: str


class Chosen(endpoint.Reply):
    reasoning: str
    answer: Letter


@dataclass(frozen=True)
class Answerer:
    """`pictures` is how many of the best memories' images it is shown."""

    advice: str
    may_abstain: bool = False
    pictures: int = 0

    def answer(
        self, question: Question, memory: LifelongMemory, now: datetime | None, client: Client
    ) -> str:
        """Empty if it abstains. A choice is given as its text."""
        query = f"{question.text} {question.caption}".strip()[:MAX_QUERY_CHARS]
        found = memory.search(query, k=_EVIDENCE, now=now).evidence
        stored = ((each, image) for each in found if (image := memory.image(each)))
        best = dict(islice(stored, self.pictures))
        evidence = sorted(found, key=lambda each: (datetime.fromisoformat(each.time), each.node))
        images = {each.id: best[each] for each in evidence if each in best}
        if question.image:
            images["the question"] = picture(question.image)
        choices = dict(zip(ascii_uppercase, question.choices, strict=False))
        context = "\n".join(_context(question, evidence, list(images), choices))
        rules = " ".join((_INSTRUCTIONS, self.advice, _ABSTAIN if self.may_abstain else _GUESS))

        def interpret(reply: Open | Chosen) -> str:
            answer = reply.answer.strip()
            if choices and answer not in choices:
                raise endpoint.NonsenseError("the answer is not the letter of a choice")
            return choices.get(answer, answer)

        form: type[Open | Chosen] = Chosen if choices else Open
        letters = {"Letter": {"type": "string", "enum": list(choices)}} if choices else {}
        shown = list(images.values())
        return client.ask(
            endpoint.Question("answerer", rules, context, form, interpret, letters, images=shown)
        )


def _context(
    question: Question, evidence: Sequence[Evidence], images: list[str], choices: dict[str, str]
) -> Iterator[str]:
    yield "Memories:"
    yield from map(_described, evidence)
    if images:
        yield f"The pictures belong, in order, to: {', '.join(images)}"
    if question.time:
        yield f"It is now {_clock(question.time)}"
    yield f"Question: {question.text}"
    if question.caption:
        yield f"The question's picture: {question.caption}"
    yield from (f"{letter}. {choice}" for letter, choice in choices.items())


def _described(each: Evidence) -> str:
    parts = (
        f"[{each.id}] {_clock(datetime.fromisoformat(each.time))}",
        each.speaker and f"{each.speaker}:",
        each.text,
        each.caption and f"(picture: {each.caption})",
        each.refers_to and f"(speaks of {each.refers_to})",
    )
    return " ".join(" ".join(parts).split())


def _clock(time: datetime) -> str:
    return f"{time.astimezone():%a %Y-%m-%d %H:%M:%S}"
