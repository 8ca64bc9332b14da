"""skill_runner: an action server for each skill."""

from functools import partial

from agentos_core.bag.recorder import recorder_for
from agentos_core.binding import find_skill
from agentos_core.nodes import RUNNER
from agentos_core.plan import Step
from agentos_core.protocols import Summary
from agentos_core.robot import OnProgress
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.skill import InfeasibleError, Skill
from agentos_core.task import Cancellation
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_skills.catalogue import skills
from agentos_skills.performance import Rig
from agentos_skills.runner import SkillRunner


def set_up(link: Link, settings: Settings) -> None:
    rig = Rig(
        scene_for(settings).site,
        recorder_for(settings, link.resources).drive(clients.DriveClient(link)),
        clients.GateClient(link, settings),
        clients.MemoryClient(link),
        clients.VerifierClient(link),
        settings.approval == "auto",
    )
    runner = SkillRunner(rig)

    def run(
        skill: Skill, ticket: str, step: Step, on_progress: OnProgress, cancellation: Cancellation
    ) -> Summary:
        try:
            find_skill(step, [skill])
        except InfeasibleError as error:
            return Summary("denied", str(error))
        with cancellation.triggering(lambda: runner.arm("")):
            return runner.run(ticket, step, on_progress)

    serve(link, endpoints.ARM, runner.arm)
    for skill in skills():
        endpoint = endpoints.skill_endpoint(skill.name)
        serve_action(link, endpoint, partial(run, skill), lambda summary: summary.status == "ok")


def main() -> None:
    run_node(RUNNER, set_up)


if __name__ == "__main__":
    main()
