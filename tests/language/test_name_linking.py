"""Phrases to names, and sketches to goals, without the language model."""

import pytest

from agentos_core.goal import check_names
from agentos_core.language import Name
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.language import sketch
from agentos_planner.language.grounding import Grounding
from agentos_planner.language.linker import Linker

KINDS = {
    "item": "mug book red_box blue_box brass_key laundry soap_bar accordion",
    "surface": "trolley toy_shelf shoe_rack shelf_b packing_table",
    "room": "kitchen bedroom bay_3 bay_12 inbound storage",
    "door": "lab_door",
    "button": "call_button",
    "person": "user sam_jones dana",
}
NAMES = [
    *(Name(name, kind) for kind, names in KINDS.items() for name in names.split()),
    Name("scanner", "item", ("barcode reader",)),
    Name("living_room", "room", ("lounge",)),
    Name("lectern", "surface", ("reading stand",)),
]


@pytest.fixture(scope="module")
def linker() -> Linker:
    store.prepare(store.to_stderr)
    return Linker(Embedder())


def ground(linker: Linker, spelling: str, names: list[Name] = NAMES) -> Grounding:
    return Grounding(linker, spelling, sketch.read(f" {spelling}\n"), names)


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("lounge", "living_room"),
        ("sitting room", "living_room"),
        ("barcode reader", "scanner"),
        ("cup", "mug"),
        ("green mug", "mug"),
        ("books", "book"),
        ("big red box", "red_box"),
        ("box that is blue", "blue_box"),
        ("red carton", "red_box"),
        ("shoe shelf", "shoe_rack"),
        ("key", "brass_key"),
        ("bar of soap", "soap_bar"),
        ("white table", "packing_table"),
        ("door to the lab", "lab_door"),
        ("storage room", "storage"),
        ("kitchn", "kitchen"),
        ("Shelf B", "shelf_b"),
        ("bay three", "bay_3"),
        ("bay 03", "bay_3"),
        ("sam", "sam_jones"),
    ],
)
def test_a_phrase_links_to_the_name_it_means(linker: Linker, phrase: str, name: str) -> None:
    link = linker.link(phrase, NAMES)
    assert (link.sure, link.choices[0].name) == (True, name)


def test_embeddings_link_words_that_the_thesaurus_lacks(linker: Linker) -> None:
    link = linker.link("bike", [*NAMES, Name("bicycle", "item")])
    assert (link.sure, link.choices[0].name) == (True, "bicycle")


@pytest.mark.parametrize(
    "phrase",
    [
        *("banana", "garage", "bathroom", "outbound", "boot", "dara", "it", "shoes", "stand"),
        *("box", "green box", "silver key", "back door", "laundry room", "other mug"),
        *("shelf c", "shelf_c", "bay 4", "bay one", "bay 1 2", "2 mugs", "mug or the book"),
    ],
)
def test_an_unknown_or_ambiguous_phrase_is_never_guessed(linker: Linker, phrase: str) -> None:
    assert not linker.link(phrase, NAMES).sure


def test_kinds_break_ties_for_what_is_carried(linker: Linker) -> None:
    names = [Name("user", "person"), Name("tool_box", "item"), Name("fuse_box", "obstacle")]
    assert str(ground(linker, "give box", names).reading.goal) == "at(tool_box, user)"
    assert ground(linker, "go box", names).reading.decision == "ask"


def test_every_verb_makes_its_condition(linker: Linker) -> None:
    reading = ground(
        linker,
        "put mug > trolley & give book | take key | open door | go bay 3 | close door"
        " & press button & inspect scanner & tell dana > all done | come",
    ).reading
    assert reading.decision == "act" and reading.goal
    check_names(reading.goal, {name.name: name.kind for name in NAMES})
    assert str(reading.goal) == (
        "at(mug, trolley) and at(book, user) then at(brass_key, robot) then open(lab_door)"
        " then at(robot, bay_3) then closed(lab_door) and pressed(call_button)"
        ' and inspected(scanner) and told(dana, "all done") then at(robot, user)'
    )
    assert reading.message.startswith("I will put the mug on the trolley and bring the book to you")


@pytest.mark.parametrize("spelling", ["none", "open mug", "give kitchen", "tell mug > hi"])
def test_a_verb_that_cannot_apply_is_unsupported(linker: Linker, spelling: str) -> None:
    reading = ground(linker, spelling).reading
    assert (reading.decision, reading.goal) == ("unsupported", None)


def test_a_thing_is_never_put_on_itself(linker: Linker) -> None:
    reading = ground(linker, "put mug > mug").reading
    assert reading.decision == "ask"
    assert str(reading.goal) != "at(mug, mug)"


@pytest.mark.parametrize(
    ("answer", "thing"),
    [
        ("the red one", "red_box"),
        ("Blue.", "blue_box"),
        ("blue_box", "blue_box"),
        ("sorry, I meant the mug", "mug"),
    ],
)
def test_an_answer_settles_the_question(linker: Linker, answer: str, thing: str) -> None:
    grounding = ground(linker, "give box")
    assert grounding.settle(answer)
    assert str(grounding.reading.goal) == f"at({thing}, user)"


@pytest.mark.parametrize(
    "answer",
    ["", "yes", "the box", "the green one", "not the red one", "anything but the mug", "kitchen"],
)
def test_an_unhelpful_answer_leaves_the_question_open(linker: Linker, answer: str) -> None:
    grounding = ground(linker, "give box")
    assert not grounding.settle(answer)
    assert grounding.reading.decision == "ask"


def test_yes_accepts_a_lone_suggestion(linker: Linker) -> None:
    grounding = ground(linker, "take silver key")
    assert "brass_key" in grounding.reading.message
    assert grounding.settle("Yes, please")
    assert str(grounding.reading.goal) == "at(brass_key, robot)"


def test_a_scene_without_a_user_asks_where(linker: Linker) -> None:
    grounding = ground(linker, "give mug", [name for name in NAMES if name.name != "user"])
    assert (grounding.reading.decision, grounding.reading.goal) == ("ask", None)
    assert grounding.settle("the kitchen")
    assert str(grounding.reading.goal) == "at(mug, kitchen)"


def test_an_empty_scene_asks(linker: Linker) -> None:
    reading = ground(linker, "put mug > shelf", []).reading
    assert (reading.decision, reading.goal) == ("ask", None)
