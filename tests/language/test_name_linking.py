"""Phrases to names, without the language model."""

import pytest

from agentos_core.language import Name
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.language.linker import Linker
from agentos_planner.language.words import term

KINDS = {
    "item": "mug book red_box blue_box brass_key laundry soap_bar accordion pencil",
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
    return Linker(NAMES, Embedder())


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


def test_embeddings_link_words_that_the_thesaurus_lacks() -> None:
    names = [*NAMES, Name("bicycle", "item")]
    link = Linker(names, Embedder()).link("bike", names)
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


@pytest.mark.parametrize(
    "phrase",
    ["green box", "silver key", "shelf c", "dara", "bathroom", "pen", "back door", "mug lid"],
)
def test_the_router_has_no_say_where_the_words_rule_a_name_out(linker: Linker, phrase: str) -> None:
    assert not linker.link(phrase, NAMES).evidence


def test_the_index_misses_no_name_that_fits(linker: Linker) -> None:
    phrases = [
        "cup",
        "kitchn",
        "bar of soap",
        "shoe shelf",
        "storage room",
        "redbox",
        "box red",
        "sam",
    ]
    for phrase in phrases:
        fitting = [name for name in NAMES if linker._fit(term(phrase), name)]
        assert fitting and set(fitting) <= set(linker.catalogue.sharing_a_word(term(phrase)))
