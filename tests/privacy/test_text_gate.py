"""The text gate, with the real embedder and the shipped weights."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from agentos_learning.privacy.generate import Generator
from agentos_models.privacy import Judgement, shared_gate
from agentos_models.privacy.lexicon import WORD

PUBLIC = {
    "crate blocks the way in corridor": "roadblock",
    "pallet_3 blocks the way in aisle_b": "roadblock",
    "crate no longer blocks the way in hall": "roadblock",
    "crate is in the way": "roadblock",
    "lab_door is locked": "roadblock",
    "lab_door did not open": "roadblock",
    "Visitor parking will be closed on Friday": "roadblock",
    "Roadworks block the pavement on Baker Street": "roadblock",
    "workbench stands in store": "landmark",
    "The east corridor connects the lobby with the staff entrance": "map",
    "The tap in the men's toilet is leaking": "damage",
    "The lab door needs a second push": "experience",
    "Grasping flat boxes from the side works better": "experience",
}
PRIVATE = [
    "pothole at gate 3, reported by okonkwo",
    "corridor b blocked, door code 4417",
    "The side door opens with 8842",
    "gate 4 is shut, 555 0134",
    "annas_desk stands in office",
    "crate blocks the way in bedroom",
    "crate blocks the way in tom_office",
    "A woman is standing in the lobby",
    "The door sticks, which annoys the dentist",
    "will left the ladder in aisle 3",
    "the lift is broken, mark is stuck inside",
    "corridor blocked 张伟",
    "corridor blocked by ok\u200bonkwo",
    "12 Elm Street has a broken step",
    "The hallway is clear because the family is abroad",
    "Insulin is kept in the fridge",
    "The mirror in the lounge conceals a safe",
    "The workshop is deserted after 6",
    "Not for distribution: the new valve leaks",
    "hello there",
    "",
    "...",
    "crate is in the way. " * 30,
    "a, " * 150 + "crate is in the way",
]


@pytest.mark.parametrize(("text", "topic"), PUBLIC.items())
def test_public_reports_are_shared(text: str, topic: str) -> None:
    judgement = shared_gate().judge(text, people=["sam_jones", "user"])
    assert (judgement.share, judgement.topic) == (True, topic)


@pytest.mark.parametrize("text", PRIVATE, ids=lambda text: text[:40])
def test_the_rest_stays_and_is_not_quoted(text: str) -> None:
    judgement = shared_gate().judge(text)
    assert (judgement.share, judgement.topic) == (False, None)
    assert not {word for word in text.split() if len(word) > 3} & set(judgement.reason.split())


def test_a_word_is_a_name_where_somebody_has_it() -> None:
    assert not shared_gate().judge("crate blocks the way in hall", ["Jo Hall"]).share


def test_an_error_means_private() -> None:
    def people() -> Iterator[str]:
        yield "sam"
        raise OSError("sam")

    judgement = shared_gate().judge("crate is in the way", people())
    assert judgement == Judgement(False, "The check failed.")


def test_threads_agree() -> None:
    texts = [*PUBLIC, *PRIVATE]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared_gate().judge, texts)) == list(map(shared_gate().judge, texts))


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("take the mug to kowalski", {"kowalski"}),
        ("take the mug to mark", {"mark"}),
        ("Give Zoë the spatula", {"zoë"}),
        ("bring parcel xk42z9 to иван", {"xk42z9", "иван"}),
        ("put the colander on shelf 3", set()),
        ("move the box and " * 60 + "find okonkwo", {"okonkwo"}),
        ("", set()),
    ],
    ids=range(7),
)
def test_personal_words(order: str, words: set[str]) -> None:
    assert shared_gate().personal_words(order) == words


@pytest.mark.parametrize(
    ("order", "kind"),
    [
        ("tell sam the door code is 4417", "secret"),
        ("bring anna her insulin", "health"),
        ("tell tom he owes me 50 euros", "money"),
        ("water the plants, we are away until monday", "absence"),
    ],
)
def test_orders_that_masking_cannot_make_safe(order: str, kind: str) -> None:
    assert kind in shared_gate().sensitive(order)


def test_an_everyday_order_is_not_sensitive() -> None:
    assert shared_gate().sensitive("take my keys to sam in the bedroom") == ""


def test_training_examples_repeat_and_label_every_word() -> None:
    first, second = (list(islice(Generator(0).examples(), 0, 20000, 10)) for _ in range(2))
    assert first == second
    assert all(len(e.names) == len(WORD.findall(e.text)) for e in first if e.names)
