"""The ReAct baseline: the harness's own loop, model, moves, observations and turn budget.

It keeps no plan, reads each subgoal's steps in place of a summary, and finishes on its own word.
"""

from agentos.harness import Harness
from agentos.harness.method import Method
from agentos.harness.primer import EXAMPLES, FIRST_MOVES, TOOLS, Primer
from agentos.harness.view import brief
from agentos_core.goal import Goal
from agentos_core.task import Result

_MOST_STEPS_SHOWN = 24
# The steps of each subgoal in the harness's examples, in order.
_EXAMPLE_STEPS = (
    "move_to_pose(oat_sack); inspect_object(oat_sack); move_to_pose(seed_sack); "
    "inspect_object(seed_sack)",
    "execute_skill(pick, seed_sack); move_to_pose(user); execute_skill(place, user)",
    "move_to_pose(orchard)",
    "move_to_pose(ines); request_assistance(There are 2 crates in the orchard., ines)",
    "search_area(yard, 1)",
    "move_to_pose(visitor); request_assistance(supper is served, visitor); search_area(loft, 1)",
    "move_to_pose(hatch); move_to_pose(user); request_assistance(The hatch is closed., user)",
)


def _examples() -> tuple[str, ...]:
    """The same tasks and moves, as this controller would have seen them."""
    steps = iter(_EXAMPLE_STEPS)

    def retold(line: str) -> list[str]:
        if line.startswith("> do:"):
            return [line, f"steps: {next(steps)}"]
        return [] if line.startswith(("> plan:", "left:")) else [line]

    whole = tuple(
        "\n".join(new for line in example.splitlines() for new in retold(line))
        for example in EXAMPLES
    )
    return tuple(example.replace("> plan:", "> do:") for example in FIRST_MOVES) + whole


class _StepByStep(Method):
    primer = Primer(TOOLS, _examples())

    def account(self, subgoal: Goal, result: Result) -> list[str]:
        steps = [
            brief(str(attempt.step).replace('"', "")) + ("" if attempt.ok else " failed")
            for attempt in result.steps[-_MOST_STEPS_SHOWN:]
        ]
        setbacks = (brief(f"setback: {report.detail}") for report in result.failures[-4:])
        log = f"steps: {'; '.join(steps) or 'none'}"
        return [log, *setbacks, *super().account(subgoal, result)]


class ReAct(Harness):
    _method = _StepByStep
