"""How each public set is read, answered and scored."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from agentos_eval.memory.answering import judges
from agentos_eval.memory.answering.answerer import Answerer
from agentos_eval.memory.sets.egolife import read_egolife
from agentos_eval.memory.sets.episodes import Episode
from agentos_eval.memory.sets.locomo import read_locomo
from agentos_eval.memory.sets.mem_gallery import read_mem_gallery
from agentos_eval.memory.sets.next_qa import read_next_qa
from agentos_eval.memory.sets.openeqa import read_openeqa


@dataclass(frozen=True)
class Protocol:
    read: Callable[[Path], list[Episode]]
    answerer: Answerer
    judge: judges.Judge
    metric: str


PROTOCOLS = {
    "locomo": Protocol(
        read_locomo,
        Answerer(
            "The memories are from talks between two people. Give dates in full. You may combine "
            "them with common knowledge.",
            may_abstain=True,
        ),
        judges.right_or_wrong,
        "judged accuracy",
    ),
    "openeqa": Protocol(
        read_openeqa,
        Answerer("The memories are frames from a tour of one building.", pictures=8),
        judges.llm_match,
        "LLM-Match",
    ),
    "mem-gallery": Protocol(
        read_mem_gallery,
        Answerer(
            "The memories are from a user's talks with an assistant. Asked which pictures are "
            "meant, list their ids, such as D4:IMG_002, in order. Asked whether something "
            "conflicts with the talks, answer Yes or No.",
            may_abstain=True,
            pictures=4,
        ),
        judges.five_levels,
        "five-level score",
    ),
    "next-qa": Protocol(
        read_next_qa,
        Answerer("The memories are frames of one video. Answer with a letter.", pictures=8),
        judges.right_choice,
        "accuracy",
    ),
    "egolife": Protocol(
        read_egolife,
        Answerer(
            "The memories are what Jake, who asks the question, saw and heard in one week. Day 1 "
            "is 1 January. Answer with a letter.",
            pictures=1,
        ),
        judges.right_choice,
        "accuracy",
    ),
}
