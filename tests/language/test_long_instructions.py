"""Instructions of several errands, and the words that overrule a sketch."""

from dataclasses import replace

import pytest
from scripted import FLAT, acted, exchange, read

from agentos_core.goal import parse_goal
from agentos_planner.language import sketch, voting
from agentos_planner.language.disguise import read_with_plain_names

UMBRELLA = '"blue umbrella"'
OR_REPORT = (
    f"at({UMBRELLA}, user) if found({UMBRELLA}) "
    f"then reported(user, {UMBRELLA}) unless found({UMBRELLA})"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Get the mug. Then sit, and then stand.", ["Get the mug.", "sit", "stand."]),
        ("Get the mug. Once that's sorted, sit.", ["Get the mug.", "sit."]),
        ("Get the mug. Once you see Sam, sit.", []),
        ("If the door is open, then shut it.", []),
        ("Get the mug. Next to it is a book.", []),
        ("If it is open, shut it, then tell me", ["If it is open, shut it", "tell me"]),
    ],
)
def test_a_text_is_cut_only_where_something_comes_next(text, expected):
    assert voting.parts(text) == expected


def voted(text, known):
    def reader(said):
        return {sketch.read(spelled): chance for spelled, chance in known.get(said, {}).items()}

    vote = voting.likeliest(text, reader, lambda found: sketch.spell(found).replace(" the", ""))
    return sketch.spell(vote.sketch).strip(), round(vote.probability, 2)


def test_parts_are_joined_and_like_spellings_vote_together():
    known = {"Get the mug.": {"give mug": 0.5, "give the mug": 0.4}, "sit.": {"sit": 0.9}}
    assert voted("Get the mug. Then sit.", known) == ("give mug | sit", 0.81)


def test_a_part_that_is_no_order_is_never_left_out():
    text = "Get the mug. Then dance."
    known = {"Get the mug.": {"give mug": 1.0}, "dance.": {"none": 1.0}, text: {"none": 0.6}}
    assert voted(text, known) == ("none", 0.6)


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("tell Sam the lift works again => tell sam > the lift works", "the lift works again"),
        ("tell Sam the lift works please => tell sam > the lift works", "the lift works"),
        ("tell Sam I said thank you => tell sam > i said", "I said thank you"),
        ("let Sam know the bus is here => inform sam", "the bus is here"),
        ("find Sam and say that we won => find sam | report we won", "we won"),
    ],
)
def test_a_message_is_passed_on_whole(line, goal):
    assert acted(line) == f'told(sam_jones, "{goal}")'


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("let Sam know where the mug is => inform sam > mug", "reported(sam_jones, mug)"),
        ("the mug goes on the shelf, put it there => put mug @ shelf > shelf", "at(mug, shelf)"),
        ("fetch the dish sponge => give dish", "at(dish_sponge, user)"),
        ("fetch the blue umbrella => give blue umbrella", f"at({UMBRELLA}, user)"),
        ("see who is in the study => find everyone @ study | report", "reported(user, study)"),
        (
            "find a blue umbrella and bring it, or tell me if you can't. "
            "=> find blue umbrella | give it",
            OR_REPORT,
        ),
        (
            "find a blue umbrella and bring it, otherwise tell me "
            "=> find blue umbrella | give it | else & report",
            OR_REPORT,
        ),
    ],
)
def test_the_words_settle_what_the_sketch_left_out(line, goal):
    assert acted(line) == goal


@pytest.mark.parametrize("words", ["purple unicorn", "green box", "umbrella"])
def test_other_unknown_things_still_get_a_question(words):
    assert read(f"fetch the {words} => give {words}").decision == "ask"


def test_it_is_the_thing_that_was_just_called_off():
    busy = replace(FLAT, under_way=parse_goal("at(book, user) then at(mug, user)"))
    line = "don't bring me the mug, give it to Sam => skip mug | put it > sam"
    assert acted(line, situation=busy) == "at(mug, sam_jones)"


def test_a_name_that_starts_like_me_is_read_as_another():
    def reader(text):
        assert text == "Give anna the mug"
        return {sketch.read("put mug > anna"): 1.0}

    (found,) = read_with_plain_names(reader, ["mei", "sam"], "Give Mei the mug")
    assert sketch.spell(found) == " put mug > mei\n"


def test_the_message_is_the_one_for_the_person_named():
    task = parse_goal('told(user, "hello") then told(sam_jones, "lunch")')
    busy = replace(FLAT, under_way=task)
    reading = read("Sam knows, so skip the message => skip message", situation=busy)
    assert reading.withdrawn == task.conditions[1:]
    assert not read("skip the message => skip message", situation=busy).withdrawn


def test_a_swap_leaves_the_other_errands():
    task = parse_goal("at(red_box, desk) then at(mug, user)")
    line = "I have changed my mind about the mug. The book instead => give book"
    reading = read(line, situation=replace(FLAT, under_way=task))
    assert (reading.joining, reading.withdrawn) == ("swap", task.conditions[1:])


def test_a_report_that_the_sketch_lost_is_not_dropped_in_silence():
    assert read("get the mug or tell me why not => give mug").decision == "ask"


def test_a_plus_between_words_is_and():
    assert sketch.pieces("mug + book, +5") == ["mug", "and", "book", ",", "5"]


@pytest.mark.parametrize(
    ("line", "amends"),
    [("Sam wants the box => put box > sam", True), ("bring me the box => give box", False)],
)
def test_a_doubtful_sentence_that_names_part_of_the_task_is_a_change(line, amends):
    busy = replace(FLAT, under_way=parse_goal("at(mug, sam_jones) then at(book, user)"))
    said = exchange(line, situation=busy)
    assert (said.reading.decision, said.hearing.amends) == ("ask", amends)


def test_a_message_can_be_said_to_be_for_someone_else():
    busy = replace(FLAT, under_way=parse_goal('told(sam_jones, "hi")'))
    line = "that is for me, not Sam. Tell me hi => tell me > not sam | tell me > hi"
    assert acted(line, situation=busy) == 'told(user, "hi")'


def test_an_and_inside_a_message_does_not_end_it():
    news = "the tea and cake are here"
    line = f"let Sam know that {news} => inform sam > {news}"
    assert acted(line) == f'told(sam_jones, "{news}")'


def test_a_fallback_report_keeps_the_step_that_shared_its_stage():
    text = "find a blue umbrella and bring it, or tell me if you can't"
    assert acted(f"{text} => find blue umbrella | give it & report") == OR_REPORT
