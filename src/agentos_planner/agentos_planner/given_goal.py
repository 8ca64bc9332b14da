"""A goal that comes as text, from a user or with a handoff, and skips the language model."""

from agentos_core.goal import Goal, check_names, parse_goal
from agentos_core.scene import Scene
from agentos_core.task import Request
from agentos_planner.execution import Parts


def given_goal(request: Request, parts: Parts) -> Goal | None:
    """A handoff whose goal does not fit this scene must leave the belief as it was."""
    if not request.goal.strip():
        return None
    goal, told = parse_goal(request.goal), {t.name: t.kind for t in request.known}
    scene = Scene(parts.site, parts.memory.snapshot())
    goal = goal.renamed(scene.site.given_names)
    check_names(goal, {**told, **scene.kinds})
    if request.known:
        parts.memory.adopt(request.known)
    return goal
