"""planner_node: one action for a whole task, with feedback and cancel."""

from typing import Any

from agentos_core.nodes import PLANNER
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.task import Request, Result
from agentos_planner.execution import Parts
from agentos_planner.planner import Planner
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_skills.catalogue import skills


def set_up(link: Link, settings: Settings) -> None:
    parts = Parts(
        scene_for(settings).site,
        clients.BrakeClient(link),
        clients.GateClient(link),
        clients.SkillsClient(link, skills()),
        clients.VerifierClient(link),
        clients.MemoryClient(link),
        clients.RecallClient(link),
    )
    planner = Planner(parts, settings)

    def execute(*arguments: Any) -> Result:
        *request, tell, cancellation = arguments
        return planner.run(Request(*request), tell, cancellation)

    serve_action(link, endpoints.EXECUTE, execute, lambda result: result.outcome == "done")
    serve(link, endpoints.APPROVE, planner.approve)
    serve(link, endpoints.ACTIVITY, planner.activity)


def main() -> None:
    run_node(PLANNER, set_up)


if __name__ == "__main__":
    main()
