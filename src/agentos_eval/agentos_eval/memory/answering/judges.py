"""The scoring rules of the ABot-AgentOS paper. Each gives a reply a score from 0 to 1."""

from collections.abc import Callable
from typing import Literal

from agentos_eval.memory.answering.client import Client
from agentos_eval.memory.sets.episodes import Question
from agentos_planner.cloud import endpoint

Judge = Callable[[Question, str, Client], float]

_TASK = """\
You mark a reply to a question against the reference answer. Give your reasoning in one sentence \
and then the mark, in JSON."""

_LENIENT = """\
The mark is CORRECT or WRONG. What is tested is whether the right fact was remembered, so small \
differences of wording, precision or scope do not count. The reply is CORRECT if any of these holds:
- The reference is a list, and the reply has at least one of its items.
- It says the same in other words. Feelings about one event are the same if both are positive or \
both are negative.
- It has the reference's main facts, whatever it adds.
- Its date is at most 14 days off, or its duration at most 50% off. A vague or relative time \
matches an exact one that fits it, as "last year" matches that year's number.
- It is on the same subject and has the reference's central idea.
- It names the same person, character, thing or concept, even if it describes them differently.
It is WRONG only if it has nothing of the reference, or is about something else altogether."""

_MATCH = """\
The mark is a whole number:
5 if the reply is right and leaves nothing out;
4 if it is right but for a small gap or a difference of wording;
3 if it has the main idea and lacks details that matter;
2 if it has something relevant, but is mostly vague or incomplete;
1 if it is wrong, baseless, at odds with the reference, or absent.
Other words with the same meaning are as good, and so is another description of the same place. \
A state must not be the opposite of the reference's. A count must be exact, unless the reference \
is itself rough. Invented details that go against the reference earn nothing."""

_LEVELS = """\
Be impartial. The mark is one of five:
1 if the reply is right, or means the same as the reference;
0.75 if it is right but for a small gap or a flaw of wording;
0.5 if it is partly right and lacks something that matters;
0.25 if it touches on the reference, but is mostly wrong;
0 if it is wrong, absent, beside the point, or at odds with the reference."""


class Verdict(endpoint.Reply):
    reasoning: str
    mark: Literal["CORRECT", "WRONG"]


class Match(endpoint.Reply):
    reasoning: str
    mark: Literal[1, 2, 3, 4, 5]


class Level(endpoint.Reply):
    reasoning: str
    mark: float


def right_or_wrong(question: Question, reply: str, client: Client) -> float:
    """LoCoMo. Abstaining is right exactly when there is no answer, as in the set's own code."""
    if not (reply and question.answer):
        return float(reply == question.answer)
    return client.ask(
        _marking(_LENIENT, question, reply, Verdict, lambda said: float(said.mark == "CORRECT"))
    )


def llm_match(question: Question, reply: str, client: Client) -> float:
    """OpenEQA."""
    return client.ask(_marking(_MATCH, question, reply, Match, lambda said: (said.mark - 1) / 4))


def five_levels(question: Question, reply: str, client: Client) -> float:
    """Mem-Gallery, whose references word an abstention as this does."""
    return client.ask(_marking(_LEVELS, question, reply or "Not mentioned.", Level, _level))


def right_choice(question: Question, reply: str, _client: Client) -> float:
    return float(reply == question.answer)


def _level(said: Level) -> float:
    if said.mark not in (0, 0.25, 0.5, 0.75, 1):
        raise endpoint.NonsenseError(f"{said.mark:g} is not one of the five marks")
    return said.mark


def _marking(
    rules: str,
    question: Question,
    reply: str,
    form: type[endpoint.Form],
    score: Callable[[endpoint.Form], float],
) -> endpoint.Question[endpoint.Form, float]:
    context = f"Question: {question.text}\nReference: {question.answer}\nReply: {reply}"
    return endpoint.Question("judge", f"{_TASK}\n{rules}", context, form, score)
