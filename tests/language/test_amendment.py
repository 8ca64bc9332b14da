"""How a sentence changes the goal of a task that is under way."""

from dataclasses import replace

import pytest
from scripted import after, read

from agentos_core.goal import parse_goal
from agentos_planner.amendment import amended

TASK = "at(red_box, shelf) and at(mug, user) then at(robot, kitchen)"
REST = " then at(robot, kitchen)"


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("go to the study => go study", "at(robot, study)"),
        ("bring the book instead => give book", "at(book, user)"),
        (
            "bring the book too => give book",
            f"at(red_box, shelf) and at(mug, user) and at(book, user){REST}",
        ),
        ("also go to the study => go study", f"{TASK} then at(robot, study)"),
        (
            "also check the mug => inspect mug",
            f"at(red_box, shelf) and at(mug, user) and inspected(mug){REST}",
        ),
        ("after that sit => sit", f"{TASK} then sitting(robot)"),
        ("first shut the front door => close front door", f"closed(front_door) then {TASK}"),
        (
            "put the mug on the shelf => put mug > shelf",
            f"at(red_box, shelf) and at(mug, shelf){REST}",
        ),
        ("no , the blue box => same blue box", f"at(mug, user) and at(blue_box, shelf){REST}"),
        (
            "the book instead of the mug => same book - mug",
            f"at(red_box, shelf) and at(book, user){REST}",
        ),
        ("only bring the mug => give mug", "at(mug, user)"),
        ("ok then sit => sit", f"{TASK} then sitting(robot)"),
        ("forget the mug => skip mug", f"at(red_box, shelf){REST}"),
        ("don't go to the kitchen => skip kitchen", "at(red_box, shelf) and at(mug, user)"),
        ("stop", ""),
    ],
)
def test_a_sentence_changes_the_task(line, goal):
    task = parse_goal(TASK)
    reading = read(line, situation=replace(after(task), under_way=task))
    assert reading.decision == "act", reading.message
    assert str(amended(task.stages, reading)) == goal


@pytest.mark.parametrize("line", ["remark", "where mug", "skip book", "give box", "none"])
def test_anything_else_leaves_it_alone(line):
    task = parse_goal(TASK)
    assert read(line, situation=replace(after(task), under_way=task)).decision != "act"
