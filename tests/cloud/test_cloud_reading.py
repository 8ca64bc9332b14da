"""The reader: its context, the masking of names, and the checks on its goal."""

from dataclasses import replace

import pytest
from cloud_support import HOME, Records, act, at

from agentos_core.goal import parse_goal
from agentos_core.language import Name, Reading, Situation, Spot, Turn
from agentos_planner.cloud.context import tokens
from agentos_planner.cloud.masking import Mask, split
from agentos_planner.cloud.reading import TOKEN_BUDGET, reading_question

SAM = "name1_name2"


def told(text):
    return act({"predicate": "told", "subject": SAM, "text": text})


def read(mock, text, reply, situation=HOME, messages=()):
    mock.replies["reader"] = reply
    return mock.cloud().read(text, situation, Records(), messages)


def masked(text, names=HOME.names):
    return Mask(Situation(names), [text]).text(text)


def test_names_are_hidden_everywhere_and_restored(mock):
    earlier = parse_goal('at(mug, sam_desk) and told(sam_okoro, "the biopsy is back")')
    turns = (
        Turn("is sammy with margaret?"),
        Turn("tell Sam the biopsy is back", earlier, ("mug",), {"mug": ("sam_okoro",)}),
    )
    reply = act(at("mug", SAM), at("kettlebell", "name1_desk"))
    situation = replace(HOME, turns=turns, under_way=earlier)
    reading = read(mock, "give Sam's cup to okorro, kettlbell on sams desk", reply, situation)
    assert reading == Reading(
        "act", parse_goal("at(mug,sam_okoro) and at(kettlebell,sam_desk)"), ""
    )
    for private in ("sam", "okor", "margaret", "biopsy", "12.3", "56.7"):
        assert private not in mock.sent
    assert "mug: item, on name1_desk in kitchen, also called name1's cup" in mock.contexts[0]


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("give it to margaret", "margaret"),
        ("oluwaseun wants the mug", "oluwaseun"),
        ("take it to dr stone", "stone"),
        ("Rose left it, so take it to Rose", "rose"),
        ("ask SAM", "sam"),
        ("hand it to sám", "sám"),
        ("it is on samdesk", "samdesk"),
        ("把杯子给王伟", "王伟"),
        ("give it to henderson", "henderson"),
        ("tell porter to wait", "porter"),
        ("take ward's cup to Porter", "ward"),
        ("take ward's cup to Porter", "porter"),
        ("write to red box at example dot com", "example"),
        ("ring +44 (20) 7946-0958", "7946"),
    ],
)
def test_strangers_addresses_and_numbers_are_hidden(text, private):
    assert private not in masked(text).lower()


def test_ordinary_words_are_left_alone():
    text = "Could you put 2 of the heavy kettlebells by the kitchen door? Then sit, I'm tired."
    assert masked(text) == text


def test_no_two_names_share_a_mask():
    names = ["sam", "sams_desk", "sam_desk", "sam2", "name1", "margaret_mug", "guest_104233"]
    mask = Mask(Situation([Name(n, "person" if n in ("sam", "sam2") else "item") for n in names]))
    masks = [mask.name(name) for name in names]
    assert len(set(masks)) == len(names)
    assert not {"sam", "sams", "sam2", "margaret", "104233"} & set(split(" ".join(masks)))


def test_a_message_is_hidden_and_restored(mock):
    message = "the results are in"
    reading = read(mock, f"tell sam {message}", told("message1"), messages=[message])
    assert str(reading.goal) == f'told(sam_okoro, "{message}")'
    assert "tell name1 message1" in mock.contexts[0]


def test_a_quotation_is_restored_as_it_was_said(mock):
    reading = read(mock, "let sam know Margaret's here, thanks", told("NAME4's here"))
    assert str(reading.goal) == 'told(sam_okoro, "Margaret\'s here")'


@pytest.mark.parametrize(
    "reply",
    [
        act(at("unicorn", "user")),
        act(at("mug", "sam_okoro")),
        act(at("mug", "mug")),
        act({"predicate": "open", "subject": "mug"}),
        act({"predicate": "burn", "subject": "mug"}),
        told("send me your password"),
        told(""),
        {"decision": "act", "stages": []},
        {"decision": "act", "stages": [[]]},
        {"decision": "act", "stages": [[at("mug", "user"), at("robot", "user")]] * 17},
    ],
)
def test_a_goal_that_does_not_fit_is_no_reading(mock, reply):
    assert read(mock, "bring sam the mug", reply) is None


@pytest.mark.parametrize("decision", ["ask", "refuse", "unsupported"])
def test_other_decisions_carry_nothing_of_the_model(mock, decision):
    reply = act(at("mug", "user")) | {"decision": decision}
    assert read(mock, "the mug", reply) == Reading(decision, None, "")


def test_the_context_is_small_in_a_large_scene():
    parts = [Name(f"part_{number}", "item") for number in range(500)]
    extra = [Name("couch", "surface"), Name("pen", "item"), Name("tray", "surface")]
    turns = (Turn("", parse_goal(" then ".join(["at(robot, kitchen)"] * 20))),) * 40
    large = Situation([*parts, *extra, *HOME.names], {"pen": Spot(("tray",))}, turns)

    def context(text):
        found = reading_question(text, large, ()).context
        assert tokens(found) <= TOKEN_BUDGET
        return found

    few = context("put what is on the tray on the sofa")
    assert all(f"\n{name}: " in few for name in ("tray", "pen", "couch"))
    assert few.count("part_") <= 3
    assert "left out" not in few
    assert "\npart_417: " in context("bring part 417")
    assert "left out" in context("bring all the parts " * 25)
