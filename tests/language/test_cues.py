import pytest

from agentos_planner.language import cues, sketch


@pytest.mark.parametrize(
    ("lead_in", "joining"),
    [
        ("once you've got through those,", "after"),
        ("when that's sorted,", "after"),
        ("one more thing:", "also"),
        ("change of plan: once you can,", "instead"),
        ("", "instead"),
    ],
)
def test_an_addition_does_not_replace_the_task(lead_in, joining):
    heard = cues.cues(f"{lead_in} go to the lab", sketch.read(" go lab"))
    assert cues.joining(heard) == joining
