"""OpenEQA's episodic-memory task: tours of homes, as folders of frames."""

from collections import defaultdict
from pathlib import Path

from agentos_eval.memory.sets.episodes import Episode, Footage, Question
from agentos_eval.memory.sets.published import OwnPath, Published, located, read_list

_KEYFRAMES = 24


class _Question(Published):
    question: str
    answer: str
    category: str
    episode_history: OwnPath


def read_openeqa(folder: Path) -> list[Episode]:
    """`folder` is the set's repository, or its data folder."""
    file = located(folder, "open-eqa-v0.json", "data/open-eqa-v0.json")
    tours = defaultdict(list)
    for asked in read_list(_Question, file):
        tours[asked.episode_history].append(Question(asked.question, asked.category, asked.answer))
    return [
        Episode(
            tour,
            (),
            tuple(questions),
            (Footage(file.parent / "frames" / tour, _KEYFRAMES),),
            part=tour.partition("-")[0],
        )
        for tour, questions in tours.items()
    ]
