"""An agent with all its parts in this process."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from agentos.agent import Agent
from agentos_core.bag.recorder import Recorder, recorder_for
from agentos_core.protocols import Gate, Memory, Skills, Verifier
from agentos_core.robot import Brake, Observer, Robot
from agentos_core.scene import Site
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_memory.experience import RobotMemory
from agentos_planner.execution import Parts
from agentos_planner.planner import Planner
from agentos_sim.robot import SimulatedRobot
from agentos_sim.taping import TruthTape
from agentos_simgate.gate import SimGate, judge_for
from agentos_skills.performance import Rig
from agentos_skills.runner import SkillRunner
from agentos_verifier.verifier import ObservingVerifier


def _gate(site: Site, memory: Memory, settings: Settings) -> Gate:
    return SimGate(site, memory, judge_for(settings))


@dataclass(frozen=True)
class Makers:
    """A benchmark swaps one of these, to measure what that part is worth."""

    gate: Callable[[Site, Memory, Settings], Gate] = _gate
    verifier: Callable[[Site, Observer, Memory], Verifier] = ObservingVerifier
    skills: Callable[[Rig], Skills] = SkillRunner


def local_parts(
    settings: Settings,
    robot: Robot,
    brake: Brake,
    resources: ExitStack,
    makers: Makers,
    recorder: Recorder | None = None,
) -> Parts:
    """All that a planner works with, around a simulated robot."""
    scene = scene_for(settings)
    site, recorder = scene.site, recorder or Recorder()
    memory = resources.enter_context(closing(RobotMemory(scene, settings, simulated=True)))
    memory = recorder.memory(memory)
    if settings.hub:
        from agentos_cloud_sync.syncing import Syncing

        resources.enter_context(closing(Syncing(settings, simulated=True))).now()
    gate = makers.gate(site, memory, settings)
    verifier = recorder.verifier(makers.verifier(site, robot, memory))
    skills = makers.skills(Rig(site, robot, gate, memory, verifier, settings.approval == "auto"))
    return Parts(site, brake, gate, skills, verifier, memory, memory)


def local_agent(settings: Settings) -> Agent:
    with ExitStack() as resources:
        recorder = recorder_for(settings, resources, joining=False)
        robot = resources.enter_context(closing(SimulatedRobot(settings, TruthTape(recorder))))
        robot = recorder.drive(recorder.observer(robot))
        parts = local_parts(settings, robot, robot.brake, resources, Makers(), recorder)
        planner = recorder.tasks(Planner(parts, settings))
        return Agent(
            settings.name,
            "SIM",
            planner,
            robot.brake,
            robot,
            parts.recall,
            tuple,
            resources.pop_all(),
            verifier=parts.verifier,
            site=lambda: parts.site,
            belief=parts.memory.snapshot,
        )
