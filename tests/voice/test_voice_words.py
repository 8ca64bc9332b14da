"""What is decided on text: stops, the wake word, hints and the wording of replies."""

import numpy as np
import pytest

from agentos_core.language import Name
from agentos_core.news import Line
from agentos_core.task import Result
from agentos_perception.speech import spoken_reply
from agentos_perception.speech.hints import MOST_TOKENS, Hinted, Hints, is_echo
from agentos_perception.speech.phrases import after_wake_word, calls_stop, is_sequel, without_echo

SPELLINGS = ("stop button", "top shelf", "mug")


@pytest.mark.parametrize(
    "text",
    [
        "Stop.", "STOP STOP STOP", "Robot, halt!", "No no no stop", "Wait.", "Hold on.", "Freeze!",
        "Put it down and stop.", "Bring me the, no, stop!", "Don't stop", "Could you stop now",
        "Somebody tell it to stop!", "Stuff.", "Careful, don't move!", "Tell Sam I am late. Stop!",
        "Will you let go and stop", "Emergency stop",
    ],
)  # fmt: skip
def test_a_stop_is_heard_in_many_forms(text):
    assert calls_stop(text, SPELLINGS)


@pytest.mark.parametrize(
    "text",
    [
        "", "No.", "Never mind.", "Go to the bus stop.", "Press stop button.", "Top.",
        "Tell Sam to stop the conveyor.", "Go to the hall and stop there.", "Stop by the kitchen.",
        "Go to the lab and wait.", "Bring me the stopwatch.", "Freeze the peas.",
    ],
)  # fmt: skip
def test_an_order_or_an_answer_is_no_stop(text):
    assert not calls_stop(text, SPELLINGS)


def test_a_mild_word_waits_for_the_end_of_the_sentence():
    assert not calls_stop("Wait", finished=False)
    assert calls_stop("Stop", finished=False)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Robot, go home.", "go home."),
        ("OK robot go home", "go home"),
        ("A robot. Go home.", "Go home."),
        ("A robot go home.", "go home."),
        ("A robot can go home.", None),
        ("Robots, go home.", "go home."),
        ("See you later. Hey robot, go home.", "go home."),
        ("Where is the mug, robot?", "Where is the mug?"),
        ("Robot, robot.", ""),
        ("Go home.", None),
        ("The robot, I think, is slow.", None),
        ("Tell the robot to go home.", None),
        ("Robots are fun.", None),
        ("Robot was in the kitchen.", None),
        ("Robert, go home.", None),
    ],
)
def test_only_what_is_said_to_the_robot_is_an_order(text, order):
    assert after_wake_word(text, "robot") == order


def test_the_wake_word_may_be_a_phrase():
    assert after_wake_word("Hey Rex, sit down.", "hey rex") == "sit down."
    assert after_wake_word("Rex, sit down.", "hey rex") is None


def test_a_stop_is_told_from_the_robots_own_words():
    own = "I have changed nothing. Say stop to end it."
    assert not calls_stop(without_echo("nothing. They stop to end it.", own))
    assert calls_stop(without_echo("I have changed stop nothing", own))


def test_hints_stay_short_among_2000_things_and_find_the_one_that_was_said():
    nouns = [f"{a}{b}{c}o" for a in "bdfgklmnpt" for b in "aeiou" for c in "bdfgklmnpt"]
    names = [Name(f"{c}_{n}", "item") for c in ("red", "tan", "big", "old") for n in nouns]
    hints = Hints([*names, Name("kettlebell", "item")], "robot", lambda text: list(text.encode()))
    nearest = hints.near("Bring me the cattle bell.").prompt
    assert "red" not in hints.first.prompt
    assert nearest.startswith("kettlebell,")
    assert len(nearest) <= len(hints.first.prompt) + MOST_TOKENS + 1
    assert hints.keeps_names("the cattle bell", "the kettlebell")
    assert not hints.keeps_names("the red bado", "the red bato")


def test_favour_mends_a_near_miss_but_outbids_neither_a_name_nor_a_stop():
    known = ["other", "mug", "rug", "mud", "stop"]
    hinted = Hinted(
        ["mug", "rug"], "robot", lambda w: [known.index(w[1:]) if w[1:] in known else 9]
    )

    def chosen(**chances):
        scores = np.array([chances.get(word, -20.0) for word in known] + [-20.0] * 5)
        return known[hinted.choose([], scores)]

    assert chosen(mud=-0.5, mug=-2) == "mug"
    assert chosen(mud=-0.1, mug=-6) == "mud"
    assert chosen(rug=-0.6, mug=-0.8) == "rug"
    assert chosen(stop=-0.6, mug=-0.8) == "stop"


def test_numbered_names_take_one_hint_and_hints_read_back_are_known():
    names = [Name(f"bay_{number}", "room") for number in range(500)]
    names += [Name("mug", "item", ("cup",))]
    prompt = Hints(names, "robot", lambda text: list(text.encode())).first.prompt
    assert prompt.startswith("bay, mug, cup. ")
    assert is_echo("Bay, mug, cup.", prompt)
    assert not is_echo("The mug.", prompt)


@pytest.mark.parametrize(
    ("news", "said"),
    [
        (Result("done", "seen to hold: at(book, user)"), "Done."),
        (Result("done", "finished: found(mug)\nThe mug is here."), "Done. The mug is here."),
        (Line(1, "result", "finished: found(mug)\nThe mug is here.", outcome="done"), "Done."),
        (Line(1, "goal", "at(red_box, user)"), "I will bring the red box to you."),
        (Result("done", "finished: open(a) if closed(a)\nclosed(a) held."), "Done."),
        (Line(1, "step", "1/4 move_to_pose(book)"), ""),
        (
            Result("needs_input", "Which 'box' do you mean: red_box or tan_box?"),
            "Which box do you mean: red box or tan box?",
        ),
        (
            Result("refused", "red_box at (1.5, -2.0) weighs 20 kg, and the robot cannot lift it"),
            "I can't do that. Red box weighs 20 kilograms, and I cannot lift it.",
        ),
        (
            Result("partial", "seen to hold: open(a). Left for help: at(mug, user), as it is hot"),
            "I did a part of that. I need help to bring the mug to you, as it is hot.",
        ),
    ],
)
def test_replies_sound_like_speech(news, said):
    assert spoken_reply(news, [Name("user", "person")]) == said


def test_only_a_further_step_is_the_rest_of_an_order():
    assert is_sequel("Then go to the hall.") and is_sequel("And then, put it down")
    assert not any(map(is_sequel, ["Go to the hall.", "And that was that.", "Then he left."]))
