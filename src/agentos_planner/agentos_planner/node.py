"""planner_node: one action for a whole task, with feedback and cancel."""

from pathlib import Path

from agentos_core.nodes import PLANNER
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.task import Cancellation, OnEvent, Request, Result
from agentos_planner.planner import Planner
from agentos_planner.task import Parts
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_skills.catalogue import SKILLS


def set_up(link: Link, settings: Settings) -> None:
    parts = Parts(
        load_scene(Path(settings.scene)).site,
        clients.BrakeClient(link),
        clients.GateClient(link),
        clients.SkillsClient(link, SKILLS),
        clients.VerifierClient(link),
    )
    planner = Planner(parts, settings)

    def execute(
        instruction: str, goal: str, answers: tuple[str, ...], tell: OnEvent, cancel: Cancellation
    ) -> Result:
        return planner.run(Request(instruction, goal, answers), tell, cancel)

    serve_action(link, endpoints.EXECUTE, execute, lambda result: result.outcome == "done")
    serve(link, endpoints.APPROVE, planner.approve)
    serve(link, endpoints.ACTIVITY, planner.activity)


def main() -> None:
    run_node(PLANNER, set_up)


if __name__ == "__main__":
    main()
