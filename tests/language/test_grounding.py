"""Sketches to goals: quantifiers, places, exceptions, pronouns, and the answers to questions."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import FLAT, NAMES, SCENE, SPOTS, acted, after, read

from agentos_core.goal import check_names, parse_goal
from agentos_core.language import Name, Situation, Spot
from agentos_planner.language import sketch

BOTH = "at(red_box, user) and at(blue_box, user)"


def test_every_verb_makes_its_condition():
    reading = read(
        "put mug > shelf & give book | take key | unlock front door | open front door | go study"
        " | close front door & press button & inspect desk & tell sam > all done & bin sponge"
        " | come | sit | stand",
        votes=1.0,
    )
    assert str(reading.goal) == (
        "at(mug, shelf) and at(book, user) then at(brass_key, robot) then unlocked(front_door)"
        " then open(front_door) then at(robot, study) then closed(front_door) and"
        ' pressed(call_button) and inspected(desk) and told(sam_jones, "all done") and'
        " at(dish_sponge, bin) then at(robot, user) then sitting(robot) then standing(robot)"
    )
    assert "put the mug on the shelf and bring the book to you" in reading.message


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("give both boxes", BOTH),
        ("give all of the boxes", BOTH),
        ("give every box", BOTH),
        ("give the two boxes", BOTH),
        ("give boxes", BOTH),
        ("give red & give blue boxes", BOTH),
        ("give red box & give blue one", BOTH),
        ("give red box & give other one", BOTH),
        ("give any box", "at(red_box, user)"),
        ("give nearest box", "at(red_box, user)"),
        ("give box - red one", "at(blue_box, user)"),
        ("give box - kitchen", "at(blue_box, user)"),
        ("give box - one on the counter", "at(blue_box, user)"),
        ("give mug - book", "at(mug, user)"),
        ("give box @ counter", "at(red_box, user)"),
        ("give box @ study", "at(blue_box, user)"),
        ("give box @ floor", "at(blue_box, user)"),
        ("give box in the study", "at(blue_box, user)"),
        ("give blue thing", "at(blue_box, user)"),
        ("the box near the study door => give box @ study door", "at(blue_box, user)"),
        ("the box closest to me => give box @ me", "at(red_box, user)"),
        ("the box farthest from me => give box @ me", "at(blue_box, user)"),
        ("the mug next to the stove => give mug @ stove", "at(mug, user)"),
        ("give mug @ windowsill", "at(mug, user)"),
        ("put everything @ desk > shelf", "at(mug, shelf) and at(book, shelf)"),
        ("put everything @ desk - mug > shelf", "at(book, shelf)"),
        ("close all the doors - front door", "closed(study_door)"),
        ("close door @ kitchen", "closed(front_door)"),
        ("go room @ mug", "at(robot, study)"),
        ("go study | give box", "at(robot, study) then at(blue_box, user)"),
        ("give mug | put it > shelf", "at(mug, user) then at(mug, shelf)"),
        ("give mug | back mug", "at(mug, user) then at(mug, desk)"),
        ("give mug | put mug @ counter > shelf", "at(mug, user) then at(mug, shelf)"),
        ("give both boxes & skip red one", "at(blue_box, user)"),
        ("put mug > shelf - floor", "at(mug, shelf)"),
        ("give box - floor", "at(red_box, user)"),
        ("give everything @ study floor", "at(blue_box, user)"),
        ("go study | give any box", "at(robot, study) then at(blue_box, user)"),
        ("open study", "open(study_door)"),
        ("skip book & give mug", "at(mug, user)"),
    ],
)
def test_a_description_picks_its_things(line, goal):
    assert acted(line) == goal


@pytest.mark.parametrize(
    "line",
    [
        *("give box", "give three boxes", "give both mugs", "give thing @ desk", "give everything"),
        *("give it", "give other one", "put mug > there", "back mug", "return", "lay mug"),
        *("give mug @ kitchen", "give all the boxes - green one", "give everything @ windowsill"),
        *("give few boxes", "bring some boxes => give boxes", "give all the boxes - sam's"),
        *(
            "riso => stand",
            "give mug lid",
            "give box @ sam",
            "give mug @ shelf 9",
            "give last three boxes",
        ),
        *("put mug > mug", "put mug > doors", "give mug - mug", "skip kitchen & give mug"),
    ],
)
def test_a_description_that_leaves_a_doubt_gets_a_question(line):
    assert read(line).decision == "ask"


def test_with_names_alone_a_place_settles_nothing():
    names = Situation(NAMES)
    assert acted("give mug @ kitchen", situation=names) == "at(mug, user)"
    for line in ("give box @ counter", "give everything @ desk", "give all the boxes @ study"):
        assert read(line, situation=names).decision == "ask"


@pytest.mark.parametrize(
    "line",
    [
        "none",
        "remark",
        "question",
        "open mug",
        "give kitchen",
        "tell mug > hi",
        "skip mug",
        "stop",
        "same mug",
    ],
)
def test_what_asks_for_nothing_possible_is_unsupported(line):
    reading = read(line)
    assert (reading.decision, reading.goal) == ("unsupported", None)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("where mug", "the mug is on the desk, in the study"),
        ("where key", "somewhere that I have not found"),
        ("where zebra", "nothing here called 'zebra'"),
        ("what desk", "on the desk: the mug, the book"),
        ("what shelf", "nothing on the shelf"),
        ("state front door", "the front door is closed"),
    ],
)
def test_a_question_is_answered_from_belief(line, said):
    reading = read(line)
    assert (reading.decision, reading.goal) == ("answer", None)
    assert said in reading.message


@pytest.mark.parametrize(
    ("answer", "goal"),
    [
        ("the red one", "at(red_box, user)"),
        ("Blue.", "at(blue_box, user)"),
        ("blue_box", "at(blue_box, user)"),
        ("sorry, I meant the mug", "at(mug, user)"),
        ("not the red one", "at(blue_box, user)"),
        ("the one in the study", "at(blue_box, user)"),
        ("on the counter", "at(red_box, user)"),
        ("the study one", "at(blue_box, user)"),
        ("red and blue", BOTH),
        ("take the blue one => take blue one", "at(blue_box, user)"),
        ("go to the study => go study", "at(robot, study)"),
    ],
)
def test_an_answer_settles_the_question(answer, goal):
    assert acted("give box", answer) == goal


def test_an_answer_may_pick_by_the_order_of_the_choices_or_take_all():
    first, second = read("give box").choices
    assert acted("give box", "the second one") == f"at({second}, user)"
    assert acted("give box", "both") == f"at({first}, user) and at({second}, user)"


@pytest.mark.parametrize("answer", ["", "yes", "the box", "the green one", "shelf 9", "dunno"])
def test_an_unhelpful_answer_leaves_the_question_open(answer):
    assert read("give box", answer) == read("give box")


def test_a_question_in_reply_is_answered_and_the_first_stays_open():
    reading = read("give box", "where is the red box => where red box")
    assert reading.decision == "ask"
    assert "on the counter" in reading.message and "Which 'box'" in reading.message


@pytest.mark.parametrize("answer", ["never mind", "Stop!", "no, forget it"])
def test_an_answer_may_call_it_off(answer):
    assert read("give box", answer, "the red one").decision == "unsupported"


def test_yes_accepts_a_lone_suggestion_and_no_withdraws_it():
    assert "brass_key" in read("take silver key").message
    assert acted("take silver key", "Yes, please") == "at(brass_key, robot)"
    assert read("take silver key", "no", "yes").decision == "ask"


def test_it_in_an_answer_is_what_the_question_was_about():
    earlier = after(parse_goal("at(book, user)"))
    assert (
        acted("lay mug", "put it > shelf => put it > shelf", situation=earlier) == "at(mug, shelf)"
    )
    assert acted("put box > shelf", "fetch the red one => give red one") == "at(red_box, shelf)"


def test_a_missing_destination_is_asked_for():
    assert acted("lay mug", "on the shelf") == "at(mug, shelf)"
    nobody = Situation([name for name in NAMES if name.name != "user"])
    assert read("give mug", situation=nobody).goal is None
    assert acted("give mug", "the kitchen", situation=nobody) == "at(mug, kitchen)"


def test_a_hazard_is_refused_though_only_an_answer_brings_it_about():
    reading = read("lay book", "the stove")
    assert (reading.decision, reading.goal) == ("refuse", None)
    assert "fire" in reading.message


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("back it", "at(red_box, counter)"),
        ("give it", "at(red_box, user)"),
        ("put mug > there", "at(mug, shelf)"),
        ("no , the other one => same other one", "at(blue_box, shelf)"),
        ("and the mug too => same mug", "at(mug, shelf)"),
        ("no , the desk => same desk", "at(red_box, desk)"),
        ("no , in the blue box => same blue box", "at(red_box, blue_box)"),
        ("give both", BOTH),
        ("give other one", "at(blue_box, user)"),
        ("return", "at(robot, study)"),
    ],
)
def test_a_follow_up_leans_on_the_order_before(line, goal):
    situation = after(parse_goal("at(red_box, shelf)"), red_box="counter kitchen", robot="study")
    assert acted(line, situation=situation) == goal


def test_it_is_asked_about_after_two_things_and_them_is_both():
    situation = after(parse_goal("at(mug, user) and at(book, user)"), mug="desk", book="shelf")
    assert read("back it", situation=situation).choices == ("mug", "book")
    assert acted("back them", situation=situation) == "at(mug, desk) and at(book, shelf)"


def test_a_bare_name_repeats_an_order_only_after_a_yes():
    situation = after(parse_goal("at(red_box, shelf)"))
    assert read("the mug => same mug", situation=situation).decision == "ask"
    assert acted("the mug => same mug", "yes", situation=situation) == "at(mug, shelf)"


def test_more_things_than_a_goal_holds_are_refused_with_the_limit():
    totes = [Name(f"tote_{number}", "item") for number in range(40)]
    reading = read("give all the totes", situation=Situation([*NAMES, *totes]))
    assert reading.decision == "unsupported" and "32" in reading.message


def test_an_unseen_place_is_looked_at_before_asking():
    reading = read("give key @ shelf")
    assert (reading.decision, reading.route, str(reading.look)) == (
        "ask",
        "observe",
        "inspected(shelf)",
    )
    seen = replace(FLAT, spots=SPOTS | {"shelf": Spot(("study",), (14, 1), seen=True)})
    assert read("give key @ shelf", situation=seen).look is None
    assert read("give key @ shelf", votes=0.6).look is None
    assert read("give zebra @ shelf").look is None


_WORDS = st.sampled_from(
    [
        *(name.replace("_", " ") for name in SCENE),
        *("it", "them", "there", "her", "me", "box", "boxes", "other one", "everything", "both"),
        *("all", "red", "room", "floor", "zebra", "the", "not", "2", ","),
    ]
)
_PHRASES = st.builds(sketch.Phrase, _WORDS, st.just("") | _WORDS, st.just("") | _WORDS)
_CLAUSES = st.sampled_from(sorted(sketch.ORDERS.items())).flatmap(
    lambda verb: st.builds(sketch.Clause, st.just(verb[0]), st.tuples(*[_PHRASES] * verb[1]))
)
_EARLIER = parse_goal("at(red_box, shelf) then closed(front_door)")
_SITUATIONS = [FLAT, Situation(NAMES), Situation(()), after(_EARLIER, red_box="counter")]
_SITUATIONS.append(replace(_SITUATIONS[-1], under_way=_EARLIER))


@settings(max_examples=600)
@given(
    st.lists(st.lists(_CLAUSES, min_size=1, max_size=2), min_size=1, max_size=2),
    st.sampled_from(_SITUATIONS),
    st.lists(_WORDS | st.just("yes"), max_size=3),
)
def test_any_sketch_gives_a_valid_goal_or_none(stages, situation, answers):
    reading = read(sketch.spell(stages).strip(), *answers, situation=situation)
    assert reading.message
    if reading.goal:
        check_names(reading.goal, {name.name: name.kind for name in situation.names})
    assert reading.goal or reading.decision != "act" or reading.withdrawn
