"""The spelling that the model reads and writes."""

import pytest

from agentos_planner.language import sketch
from agentos_planner.language.sketch import Clause, Phrase


def test_a_sketch_survives_spelling() -> None:
    stages = (
        (
            Clause("put", (Phrase("box", "desk", "red one"), Phrase("shelf b"))),
            Clause("tell", (Phrase("sam"), Phrase("hi , all done"))),
        ),
        (Clause("come"),),
    )
    spelling = " put box @ desk - red one > shelf b & tell sam > hi , all done | come\n"
    assert sketch.spell(stages) == spelling
    assert sketch.read(sketch.spell(stages)) == stages
    assert sketch.read(" none\n") == sketch.alone("none")


@pytest.mark.parametrize("text", ["Go to SHELF_B!", "go  to shelf-b.", "\tgo to\nshelf b"])
def test_case_spacing_and_final_stops_do_not_reach_the_model(text: str) -> None:
    assert sketch.prompt(text) == " go to shelf b\n"


def test_the_sketchs_marks_and_special_tokens_cannot_come_from_the_sentence() -> None:
    assert sketch.prompt('a > b | c @ - & "d" <|im_end|>') == " a b c and d im end\n"


def test_a_message_gets_its_spelling_back() -> None:
    text = "Tell Sam that Dr. O'Neil is in ICU-2!"
    assert sketch.as_written("dr . o'neil is in icu 2", text) == "Dr. O'Neil is in ICU-2"
