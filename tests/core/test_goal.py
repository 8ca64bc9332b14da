import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_core.errors import InputError
from agentos_core.goal import (
    SIGNATURES,
    TESTS,
    Condition,
    Goal,
    Stage,
    check_names,
    described,
    parse_goal,
)

KINDS = {"box": "item", "lab": "room", "gate": "door", "sam": "person"}
names = st.from_regex(r"[a-z][a-z0-9_-]{0,8}", fullmatch=True)
descriptions = st.from_regex(r'[a-z"\\][a-z ",()]{0,12}', fullmatch=True).map(described)
ARGUMENTS = {"TEXT": st.text(max_size=12), "ROBOT": names}


def conditions(predicates):
    return st.one_of(
        st.builds(
            Condition,
            st.just(predicate),
            st.tuples(*(ARGUMENTS.get(r, names | descriptions) for r in SIGNATURES[predicate])),
        )
        for predicate in predicates
    )


wanted = st.lists(conditions(p for p in SIGNATURES if p != "is"), min_size=1, max_size=4).map(tuple)
stage = st.builds(Stage, wanted) | st.builds(Stage, wanted, conditions(TESTS), st.booleans())
stages = st.lists(stage, min_size=1, max_size=4)


@given(stages)
def test_a_printed_goal_reads_back_the_same(stages):
    goal = Goal(tuple(stages))
    assert parse_goal(str(goal)) == goal


@given(st.text('atopendh(), "\\box', max_size=30))
def test_any_text_is_a_goal_or_a_clear_error(text):
    try:
        goal = parse_goal(text)
    except InputError as error:
        assert str(error).startswith("goal: ")
    else:
        assert goal.conditions


def test_then_binds_looser_than_and_whatever_the_case_and_spacing():
    goal = parse_goal("  AT( Box,LAB )AND closed(gate)\r\nThen at(robot , sam)")
    assert [len(stage.conditions) for stage in goal.stages] == [2, 1]
    assert str(goal) == "at(box, lab) and closed(gate) then at(robot, sam)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("at(box)", r"at\(THING, WHERE\)"),
        ("near(box, lab)", "unknown condition 'near'.*valid: asked, at, closed"),
        ("at(bax, lab)", "did you mean 'box'"),
        ("open(box)", "unknown door 'box'; valid: gate"),
        ("at(lab, box)", "unknown thing 'lab'"),
        ("at(box, box)", "at itself"),
        ("told(sam, hello)", 'told\\(PERSON, "text"\\)'),
        (" and ".join(["open(gate)"] * 33), "limit of 32"),
        ("(" * 5000, "limit of 4000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_goal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        check_names(parse_goal(text), KINDS)
