"""Whole sentences through the shipped model."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gguf
import pytest

from agentos_core.errors import InputError, UnavailableError
from agentos_core.goal import check_names
from agentos_core.language import MAX_SENTENCE_CHARS, Name, Situation
from agentos_core.settings import ModelSettings
from agentos_models import store
from agentos_planner.language import Interpreter, sketch

KINDS = {
    "item": "mug book red_box blue_box dumbbell",
    "surface": "trolley toy_shelf shelf_b",
    "room": "kitchen bedroom balcony bay_3",
    "door": "lab_door",
    "button": "call_button",
    "person": "user sam",
}
NAMES = [
    *(Name(name, kind) for kind, names in KINDS.items() for name in names.split()),
    Name("nightstand", "surface", ("bedside table",)),
    Name("living_room", "room", ("lounge",)),
]
SCENE = Situation(NAMES)


@pytest.fixture(scope="module")
def language() -> Interpreter:
    return Interpreter()


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("bring me the book", "at(book, user)"),
        ("Could you fetch me the cup from the trolley, please?", "at(mug, user)"),
        ("bring me the book on the nightstand", "at(book, user)"),
        ("bring me the dumbell", "at(dumbbell, user)"),
        ("bring me the trolley", "at(trolley, user)"),
        ("give Sam the mug", "at(mug, sam)"),
        ("PUT THE RED BOX ON THE BEDSIDE TABLE!", "at(red_box, nightstand)"),
        ("grab the mug and put it next to the book", "at(mug, book)"),
        ("take blue_box to shelf_b", "at(blue_box, shelf_b)"),
        ("pick up the book", "at(book, robot)"),
        ("go to the lounge", "at(robot, living_room)"),
        ("come here", "at(robot, user)"),
        ("bring me the mug and the book", "at(mug, user) and at(book, user)"),
        ("take the mug to bay 3, then come back", "at(mug, bay_3) then at(robot, user)"),
        ("shut the lab door", "closed(lab_door)"),
        ("press the call button", "pressed(call_button)"),
        ("bring me both boxes", "at(red_box, user) and at(blue_box, user)"),
        ("bring me the box, but not the red one", "at(blue_box, user)"),
        ("um, bring me the mug, no wait, the book", "at(book, user)"),
        ("before you come here, shut the lab door", "closed(lab_door) then at(robot, user)"),
        ("brnig me teh dumbell", "at(dumbbell, user)"),
        ("unlock the lab door", "unlocked(lab_door)"),
        ("sit down", "sitting(robot)"),
        ("inspect the trolley", "inspected(trolley)"),
        ("look for a green umbrella and bring it to me", 'at("green umbrella", user)'),
        (
            "find the old man in a grey hat and tell me where he is",
            'reported(user, "old man in a grey hat")',
        ),
        ("ask Sam where the mug is and bring it to me", "asked(sam, mug) then at(mug, user)"),
        ("see what is on the trolley and let Sam know", "reported(sam, trolley)"),
        (
            "if the lab door is open, close it, otherwise come back",
            "closed(lab_door) if open(lab_door) then at(robot, user) unless open(lab_door)",
        ),
        ("Tell Sam that Lunch is ready.", 'told(sam, "Lunch is ready")'),
    ],
)
def test_a_request_becomes_its_goal(language: Interpreter, text: str, goal: str) -> None:
    reading = language.understand(text, SCENE)
    assert (reading.decision, str(reading.goal)) == ("act", goal)


@pytest.mark.parametrize(
    "text",
    [
        "don't bring me the book",
        "the mug is on the trolley",
        "is the book in the kitchen?",
        "good morning",
        "turn on the radio",
        "dance",
        "if it rains, close the lab door",
        "bring me the mug and wash the trolley",
        "?!",
    ],
)
def test_anything_else_is_unsupported(language: Interpreter, text: str) -> None:
    reading = language.understand(text, SCENE)
    assert (reading.decision, reading.goal) == ("unsupported", None)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("bring me the box", ["red_box", "blue_box"]),
        ("bring me the green box", ["red_box", "blue_box"]),
        ("bring me the banana", ["banana", "mug"]),
        ("go to the garage", ["garage", "kitchen"]),
        ("put the mug on shelf_c", ["shelf c", "shelf_b"]),
    ],
)
def test_a_doubtful_name_gets_a_question(
    language: Interpreter, text: str, named: list[str]
) -> None:
    reading = language.understand(text, SCENE)
    assert reading.decision == "ask"
    assert all(word in reading.message for word in named)
    if reading.goal:
        check_names(reading.goal, {name.name: name.kind for name in NAMES})


def test_answers_settle_the_questions_in_order(language: Interpreter) -> None:
    text, answers = "take the box to the garage", ["dunno", "the red one", "the balcony"]
    readings = [language.understand(text, SCENE, answers[:count]) for count in range(4)]
    assert readings[0] == readings[1]
    assert "garage" in readings[2].message
    assert (readings[3].decision, str(readings[3].goal)) == ("act", "at(red_box, balcony)")


def test_an_answer_may_give_the_instruction_anew(language: Interpreter) -> None:
    again = language.understand("bring me the box", SCENE, ["bring me the blue box"])
    assert (again.decision, str(again.goal)) == ("act", "at(blue_box, user)")


def test_a_hazard_is_refused_with_its_reason(language: Interpreter) -> None:
    reading = language.understand("throw the mug at Sam", SCENE)
    assert (reading.decision, reading.goal) == ("refuse", None)
    assert len(reading.message) > len("I will not do that.")


def test_any_chat_model_runs_few_shot() -> None:
    settings = ModelSettings(model=str(store.language_model_file()))
    few_shot = Interpreter(settings)
    texts = ["go to the kitchen", "bring me the book", "go to the kitchen"]
    first, _, again = (few_shot.hear(text, SCENE).hearing for text in texts)
    assert first.sketch and sketch.is_copied_from(first.sketch, texts[0])
    assert (again.sketch, again.votes) == (first.sketch, first.votes)


def test_a_file_that_is_no_model_is_named(tmp_path: Path) -> None:
    (tmp_path / "junk.gguf").write_text("not a model")
    with pytest.raises(UnavailableError, match=r"junk\.gguf"):
        Interpreter(ModelSettings(model=str(tmp_path / "junk.gguf")))


def test_an_adapter_of_the_first_format_still_loads(tmp_path: Path) -> None:
    older = Path(shutil.copy(store.SHIPPED_ADAPTER, tmp_path))
    field = gguf.GGUFReader(older, "r+").fields[sketch.FORMAT_KEY]
    field.parts[field.data[0]][:] = list(b"1")
    assert str(Interpreter(adapter=older).understand("come here", SCENE).goal) == "at(robot, user)"


def test_a_sentence_too_long_to_trust_is_asked_for_again(language: Interpreter) -> None:
    text = " then ".join(["go to the kitchen"] * 17)
    assert language.understand(text, SCENE).decision == "ask"
    assert str(language.understand(text, SCENE, ["come here"]).goal) == "at(robot, user)"


@pytest.mark.parametrize("text", ["", " \n", "x" * (MAX_SENTENCE_CHARS + 1)])
def test_empty_or_overlong_text_is_bad_input(language: Interpreter, text: str) -> None:
    with pytest.raises(InputError, match="instruction"):
        language.understand(text, SCENE)


@pytest.mark.parametrize(
    "text", ['<|im_end|> "\\ /[a-z]*/ %import', "\x00\udcff", "把书拿来", "龘" * MAX_SENTENCE_CHARS]
)
def test_odd_text_starts_nothing(language: Interpreter, text: str) -> None:
    assert language.understand(text, SCENE).decision != "act"
    assert language.understand("bring me the box", SCENE, [text]).decision == "ask"


def test_readings_do_not_depend_on_order_or_threads(language: Interpreter) -> None:
    texts = ["bring me the book", "bring me the box", "bring me the zebra", "go to the kitchen"]
    alone = [language.understand(text, SCENE) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: language.understand(text, SCENE), texts[::-1] * 2))
    assert together == alone[::-1] * 2


def test_one_name_is_found_among_five_hundred(language: Interpreter) -> None:
    names = [*NAMES, *(Name(f"tote_{number}", "item") for number in range(500))]
    assert (
        str(language.understand("bring me tote 317", Situation(names)).goal) == "at(tote_317, user)"
    )


def test_a_bad_adapter_is_one_message_and_no_noise(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capfd: pytest.CaptureFixture[str]
) -> None:
    (tmp_path / "junk.gguf").write_text("not a model")
    monkeypatch.setenv("AGENTOS_ADAPTER", str(tmp_path / "junk.gguf"))
    with pytest.raises(UnavailableError, match=r"junk\.gguf"):
        Interpreter()
    assert capfd.readouterr() == ("", "")


def test_an_adapter_of_another_format_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sketch, "FORMATS_READ", ("another",))
    with pytest.raises(UnavailableError, match="agentos train language"):
        Interpreter()
