import time
from datetime import datetime, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_memory.english.statements import Claim, read_claims
from agentos_memory.english.words import key

WEDNESDAY = datetime(2023, 5, 10, 15, 20, tzinfo=timezone.utc)
FACTS = {
    "The mug is back on the desk in the study.": "mug on desk (study)",
    "The milk is in the kitchen, on the counter": "milk on counter (kitchen)",
    "red_box is on shelf_b": "red_box on shelf_b",
    "THE PALLET IS IN BAY A": "PALLET in BAY A",
    "Remember that my passport\u2019s in the safe": "Sam's passport in safe",
    "The centrifuge is in the cold room": "centrifuge in cold room",
    "The mug that was on the desk is now in the sink": "mug in sink",
    "the mug and the book are on the desk": "mug on desk; book on desk",
    "There are three parcels in the mailroom": "parcels in mailroom",
    "On the desk is a laptop": "laptop on desk",
    "The keys were left on the table by Anna": "keys on table by Anna",
    "Anna moved the mug from the shelf onto the desk": "mug on desk by Anna",
    "I put the mug in the sink and the pen on the bed": "mug in sink by Sam; pen on bed by Sam",
    "Anna keeps the tape in the top left drawer": "tape in top left drawer by Anna",
    "Robot spotted the mug on shelf 3": "mug on shelf 3",
    "Saw the mug": "mug",
    "Anna brought a parcel": "parcel by Anna",
    "I found the keys. They were in the car.": "keys in car",
    "Anna came by. She left her umbrella in the hall.": "Anna's umbrella in hall by Anna",
    "The charger is in the van, can you bring it?": "charger in van",
    "Mug on the desk": "Mug on desk",
    "a photo of a red mug on a wooden table": "red mug on wooden table",
    "A counter with a toaster on it": "toaster on counter",
    "anna has the keys": "keys with anna",
    "Anna gave Bob the keys": "keys with Bob by Anna",
    "The parcel was picked up by Bob": "parcel with Bob by Bob",
    "Dr. Patel went to room 204": "Dr. Patel at room 204",
    "The mug is on the desk, not on the shelf": "mug on desk; mug not on shelf",
    "The mug is no longer on the desk": "mug not on desk",
    "Wrench missing from workbench": "Wrench not at workbench",
    "The mug is missing": "mug not",
    "The door is shut and locked": "door state closed; door state locked",
    "The door isn't locked": "door state unlocked",
    "Anna locked the lab door": "lab door state locked by Anna",
    "Turned off the oven": "oven state off by Sam",
    "The light in the kitchen is on": "kitchen light state on",
    "Back door open": "Back door state open",
    "my usual drink is the green tea": "Sam usual drink green tea",
    "green tea is my usual": "Sam usual green tea",
    "Anna's favourite mug is the blue one": "Anna usual mug blue mug",
    "I prefer tea to coffee": "Sam usual tea",
    "make my usual the red mug": "Sam usual red mug",
    "my usual is now chamomile, not green tea": "Sam usual chamomile",
    "My favourite mug is in the sink": "Sam's favourite mug in sink",
}
NO_FACTS = [
    "Put the mug on the desk and the book on the shelf",
    "Anna, put the mug on the desk",
    "Stack chairs in the hall",
    "Make sure the door is locked and the oven is off",
    "is the mug on the desk",
    "The mug is on the desk, right?",
    "I will put the mug on the desk",
    "Anna is in the lab tomorrow",
    "Anna is in the lab on Friday",
    "Maybe the keys are in the car",
    "If the door is open, close it",
    "Anna didn't put the mug on the desk",
    "Failed to place the mug on the desk",
    "Goal: mug on desk",
    "It is on the desk",
    "She left the keys on the desk",
    "The bin is not full",
    "The door is usually locked",
    "Anna works in the lab",
    "I'm in love",
    "Anna is on the phone",
    "The offer is on the table",
    "The oven is on fire",
    "I took a shower",
    "I have a dog",
    "I always have fun",
    "Bring me my usual",
]
PIECES = sorted({word for text in [*FACTS, *NO_FACTS] for word in text.split()} | set(",.:'_"))


def brief(claim):
    link = claim.preposition if claim.slot == "location" else claim.slot
    room, actor = claim.room and f"({claim.room})", claim.actor and f"by {claim.actor}"
    parts = claim.subject, "not" * claim.gone, link, claim.value, room, actor
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(("text", "facts"), FACTS.items())
def test_a_statement_gives_its_facts(text, facts):
    assert "; ".join(map(brief, read_claims(text, "Sam", WEDNESDAY))) == facts


@pytest.mark.parametrize("text", NO_FACTS)
def test_orders_questions_doubts_and_idioms_give_none(text):
    assert read_claims(text, "Sam", WEDNESDAY) == []


def test_a_text_without_a_speaker_is_the_robots_own():
    assert read_claims("I took my mug to the lab", "", WEDNESDAY) == [
        Claim("mug", "location", "lab", "at", actor="robot", verb="take")
    ]


def test_a_clause_has_its_own_time_or_that_of_its_sentence():
    text = "Yesterday I locked the shed, Bob opened it at 3 pm and I shut the gate, but it is open"
    assert [str(claim.period) for claim in read_claims(text, "Sam", WEDNESDAY)] == [
        "9 May 2023",
        "9 May 2023, 15:00",
        "9 May 2023, 15:00",
        "None",
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("The Red_Boxes", "red box"),
        ("some top-shelves", "top shelf"),
        ("Zoë\u2019s glasses", "zoë's glass"),
        ("bay A", "bay a"),
        ("A", "a"),
        (" ", ""),
    ],
)
def test_names_have_a_comparable_form(name, expected):
    assert key(name) == key(expected) == expected


@pytest.mark.parametrize("piece", ["a", "a-", "mug, ", "mug and ", "on the desk ", "now ", "is "])
def test_a_long_text_is_read_quickly(piece):
    started = time.process_time()
    read_claims(piece * (20_000 // len(piece)), "Sam", WEDNESDAY)
    assert time.process_time() - started < 2


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.text())
def test_any_text_gives_only_claims_with_a_subject(text, speaker):
    assert all(claim.subject for claim in read_claims(text, speaker, WEDNESDAY))
