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
    "Dr. Patel went to room 204": "Dr. Patel in room 204",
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
    "I was tidying up and stuck the mug on the desk": "mug on desk by Sam",
    "If anyone wants the mug, I've set it down on the desk": "mug on desk by Sam",
    "Forgot to tell you, I put the mug on the desk": "mug on desk by Sam",
    "It was me who put the mug on the desk": "mug on desk by Sam",
    "I saw Oskar leave the mug on the desk": "mug on desk by Oskar",
    "I'm sure the mug is on the desk": "mug on desk",
    "You'll find the mug on the desk": "mug on desk",
    "That's not true, the tablet is in the car": "tablet in car",
    "I thought I'd lost the pen but it was in the car": "pen in car",
    "When I got back I put the milk in the fridge": "milk in fridge by Sam",
    "Leo, I put your boots in the shed": "Leo's boots in shed by Sam",
    "I put your boots in the shed": "boots in shed by Sam",
    "The mug ended up in the sink": "mug in sink",
    "The mug got moved to the sink": "mug in sink",
    "I managed to get the sofa into the lounge": "sofa in lounge by Sam",
    "We transferred Mr. Hughes to bed 9": "Mr. Hughes in bed 9",
    "A courier from DHL dropped off the toner": "toner by courier",
    "keys are on the desk i left the pen in the car": "keys on desk; pen in car by Sam",
    "The mug is on the desk now, I just put it there": "mug on desk by Sam",
    "I moved a mug to the study and a pen to the desk": "mug in study by Sam; pen on desk by Sam",
    "dig out the card for me, it's in the drawer": "card in drawer",
    "On the desk: mug, pen": "mug on desk; pen on desk",
    "desk: mug and pen": "mug on desk; pen on desk",
    "keys: hallway table": "keys on hallway table",
    "Detected mug, pen, vase on desk": "mug on desk; pen on desk; vase on desk",
    "Patrol found the mug on the desk in the study": "mug on desk (study)",
    "[12:03] Frame 412: mug on desk": "mug on desk",
    "mug: desk -> shelf": "mug on shelf",
    "object=mug location=desk room=study": "mug at desk (study)",
    "I've switched to chamomile tea, make that my usual": "Sam usual chamomile tea",
    "From now on bring me green tea": "Sam usual green tea",
    "My usual is a flat white with oat milk": "Sam usual flat white with oat milk",
    "I prefer 21 degrees": "Sam usual 21 degrees",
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
    "Bring me green tea",
    "Water plants in the kitchen",
    "Swing by the loading dock",
    "switch on the light",
    "pls put teh scanner on chargng dock",
    "waht is in the drawer",
    "If you need the drill, put it in the van",
    "I want the mug washed and the plate put on the shelf",
    "Max says the mug is in the sink, the pen is on the desk",
    "It is recommended that the door is locked",
    "I forgot to put the milk in the fridge",
    "I got tired",
    "TODO: mug -> dishwasher",
    "action=put object=mug location=desk",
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
        Claim("mug", "location", "lab", "in", actor="robot", verb="take")
    ]


def test_bringing_a_thing_and_leaving_it_is_one_deed():
    assert read_claims("Tom brought a parcel and left it by the door", "", WEDNESDAY) == [
        Claim("parcel", "location", "door", "near", actor="Tom", verb="bring")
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


@pytest.mark.parametrize(
    "piece",
    ["a", "a-", "mug, ", "mug and ", "on the desk ", "now ", "is ", "i was ", "a=b ", "a: b -> "],
)
def test_a_long_text_is_read_quickly(piece):
    started = time.process_time()
    read_claims(piece * (20_000 // len(piece)), "Sam", WEDNESDAY)
    assert time.process_time() - started < 2


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.text())
def test_any_text_gives_only_claims_with_a_subject(text, speaker):
    assert all(claim.subject for claim in read_claims(text, speaker, WEDNESDAY))
