"""Generated talk and observations in real words, and queries on them."""

import random
from datetime import datetime, timedelta, timezone
from itertools import accumulate, count

from tokenizers import Tokenizer

from agentos_core.recall import Detection, Record
from agentos_eval.memory.month import home
from agentos_memory.english.words import STOP_WORDS
from agentos_models import store

_VOCABULARY = 6000
_STEP = timedelta(minutes=2)
_SPEAKERS = (*home.PEOPLE, "Yuki", "Dmitri", "Leila", "Callum")
_TURNS, _OBSERVED, _DETECTED = (4, 40), 0.3, 0.3
_SENTENCES = (
    "I think the {} {} was more {} than the {}.",
    "We talked about {} and {} with the {} {}.",
    "My {} has a {} for the {}, and it is very {}.",
    "Did you hear about the {} {} and its {} {}?",
    "Last week there was a {} {} about {} {}.",
)
_CAPTION = "a {} {} and some {} {} near the {place}"
_QUERIES = (
    "What did {speaker} say about the {} {}?",
    "When did {speaker} mention {} and {}?",
    "Who talked about the {} {} and the {} last month?",
    "Was there a {} {} in the {room}?",
    "Why was the {} {} more {} than the {}?",
    "{} {} {}",
    "Where is the {thing} with the {}?",
    "Where was the {thing} {days} days ago?",
)
# Each with a query in other words. Some have only words that are common in the rest.
PLANTED = (
    ("I hid the spare canoe paddle behind the boathouse.", "where is the paddle for the canoe"),
    ("Our school music group won the state final.", "who won the music final"),
    ("The dentist moved my appointment to half past nine.", "what time is the dental visit"),
    ("My father built a small house by the river.", "what did father build near the river"),
    ("Grandma's lasagne needs nutmeg and two cheeses.", "ingredients of the lasagne"),
    ("The city will close the old road for a year.", "how long is the road closed"),
    ("Our parrot has learnt to imitate the doorbell.", "which sound does the parrot copy"),
    ("My brother left the army to study law.", "what is my brother studying"),
    ("The boiler leaks whenever the radiators are on.", "is something wrong with the boiler"),
    ("The film company paid a million for her book.", "how much was paid for the book"),
    ("I am allergic to walnuts and shellfish.", "which food allergies are there"),
    ("The church in the village lost its roof in the war.", "what happened to the village church"),
)


class Chatter:
    """Words are drawn by Zipf's law. `now` moves on with each record."""

    def __init__(self, seed: int) -> None:
        self._chance, self._numbers = random.Random(seed), count()
        self._words = _common_words()
        self._weights = list(accumulate(1 / rank for rank in range(2, len(self._words) + 2)))
        self._asked: set[str] = set()
        self._session, self._turns = "", list[str]()
        self.now = datetime(2021, 1, 1, tzinfo=timezone.utc)

    def records(self, wanted: int) -> list[Record]:
        chance = self._chance
        return [
            self._seen() if chance.random() < _OBSERVED else self._said() for _ in range(wanted)
        ]

    def planted(self, text: str) -> Record:
        """Its text is also its id."""
        speaker = self._chance.choice(_SPEAKERS)
        return Record(id=text, time=self._tick(), text=text, speaker=speaker, session=text)

    def queries(self, wanted: int) -> list[str]:
        """None is ever given twice."""
        choice, fresh = self._chance.choice, list[str]()
        while len(fresh) < wanted:
            parts = {"speaker": choice(_SPEAKERS), "room": choice(home.ROOMS)}
            parts |= {"thing": choice(home.THINGS), "days": str(self._chance.randint(2, 30))}
            query = self._filled(_QUERIES[len(fresh) % len(_QUERIES)], **parts)
            if query not in self._asked:
                self._asked.add(query)
                fresh.append(query)
        return fresh

    def _said(self) -> Record:
        chance, name = self._chance, f"r{next(self._numbers)}"
        if not self._turns:
            self._session = f"talk {name}"
            self._turns = chance.sample(_SPEAKERS, 2) * (chance.randint(*_TURNS) // 2)
        text = " ".join(map(self._filled, chance.sample(_SENTENCES, chance.randint(1, 3))))
        speaker = self._turns.pop()
        return Record(id=name, time=self._tick(), text=text, speaker=speaker, session=self._session)

    def _seen(self) -> Record:
        place = self._chance.choice(home.SURFACES)
        detection = Detection(name=self._chance.choice(home.THINGS), at=place)
        return Record(
            id=f"r{next(self._numbers)}",
            time=self._tick(),
            caption=self._filled(_CAPTION, place=place),
            place=home.ROOM_OF[place],
            detections=(detection,) if self._chance.random() < _DETECTED else (),
        )

    def _filled(self, template: str, **parts: str) -> str:
        words = self._chance.choices(self._words, cum_weights=self._weights, k=template.count("{}"))
        return template.format(*words, **parts)

    def _tick(self) -> str:
        self.now += _STEP
        return self.now.isoformat()


def _common_words() -> list[str]:
    """The embedder's vocabulary lists English words by their frequency."""
    store.prepare(store.to_stderr)
    numbers = Tokenizer.from_file(str(store.embedder_tokenizer_file())).get_vocab()
    words = (word for word in sorted(numbers, key=numbers.get) if word.isascii() and word.isalpha())
    return [word for word in words if len(word) > 2 and word not in STOP_WORDS][:_VOCABULARY]
