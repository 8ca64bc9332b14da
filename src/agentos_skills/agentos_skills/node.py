"""skill_runner: an action server for each skill."""

from functools import partial
from pathlib import Path

from agentos_core.nodes import RUNNER
from agentos_core.plan import Step
from agentos_core.robot import OnProgress, Report
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.skill import InfeasibleError, Skill, find_skill
from agentos_core.task import Cancellation
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve, serve_action
from agentos_skills.catalogue import SKILLS
from agentos_skills.runner import SkillRunner


def set_up(link: Link, settings: Settings) -> None:
    site = load_scene(Path(settings.scene)).site
    runner = SkillRunner(
        site, clients.DriveClient(link), clients.GateClient(link), clients.MemoryClient(link)
    )

    def run(
        skill: Skill, ticket: str, step: Step, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report:
        try:
            find_skill(step, [skill])
        except InfeasibleError as error:
            return Report("denied", str(error))
        with cancellation.triggering(lambda: runner.arm("")):
            return runner.run(ticket, step, on_progress)

    serve(link, endpoints.ARM, runner.arm)
    for skill in SKILLS:
        endpoint = endpoints.skill_endpoint(skill.name)
        serve_action(link, endpoint, partial(run, skill), lambda report: report.status == "ok")


def main() -> None:
    run_node(RUNNER, set_up)


if __name__ == "__main__":
    main()
