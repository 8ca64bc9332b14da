"""planner_node: one action for a whole task, with feedback and cancel."""

from typing import Any

from std_msgs.msg import String

from agentos_core.bag.recorder import recorder_for
from agentos_core.nodes import PLANNER
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.task import Event, Request, Result
from agentos_planner.execution import Parts
from agentos_planner.planner import Planner
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_ros.topics import LATCHED, STEP
from agentos_skills.catalogue import skills


def set_up(link: Link, settings: Settings) -> None:
    parts = Parts(
        scene_for(settings).site,
        clients.BrakeClient(link),
        clients.GateClient(link, settings),
        clients.SkillsClient(link, skills()),
        clients.VerifierClient(link),
        clients.MemoryClient(link),
        clients.RecallClient(link),
        None if settings.hardware == "none" else clients.AskerClient(link),
    )
    planner = recorder_for(settings, link.resources).tasks(Planner(parts, settings))
    step = link.node.create_publisher(String, STEP, LATCHED)

    def execute(*arguments: Any) -> Result:
        *request, send, cancellation = arguments

        def tell(event: Event) -> None:
            if event.phase == "step":
                step.publish(String(data=event.text))
            send(event)

        try:
            return planner.run(Request(*request), tell, cancellation)
        finally:
            if not planner.busy:
                step.publish(String())

    serve_action(link, endpoints.EXECUTE, execute, lambda result: result.outcome == "done")
    serve(link, endpoints.APPROVE, planner.approve)
    serve(link, endpoints.REJECT, planner.reject)
    serve(link, endpoints.NEWS, planner.news)
    serve(link, endpoints.CONFIRM, planner.confirm)
    serve(link, endpoints.ACTIVITY, planner.activity)


def main() -> None:
    run_node(PLANNER, set_up)


if __name__ == "__main__":
    main()
