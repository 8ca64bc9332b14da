"""A core kept busy planning: python -m agentos_eval.stopping.load. It ends with its parent."""

import os

from agentos_core.goal import parse_goal
from agentos_core.paths import DEMO_SCENE
from agentos_core.scene_file import load_scene
from agentos_planner.search import propose
from agentos_simgate.gate import Judge


def main() -> None:
    parent, scene, judge = os.getppid(), load_scene(DEMO_SCENE), Judge(workers=1)
    goal = parse_goal("at(book, user)")
    while os.getppid() == parent:
        judge([propose(goal.stages, scene, 0.0, {}).plan], goal, scene)


if __name__ == "__main__":
    main()
