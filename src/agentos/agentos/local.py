"""An agent with all its parts in this process."""

from contextlib import ExitStack, closing

from agentos.agent import Agent
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_memory.experience import RobotMemory
from agentos_planner.execution import Parts
from agentos_planner.planner import Planner
from agentos_sim.robot import SimulatedRobot
from agentos_simgate.gate import Judge, SimGate
from agentos_skills.performance import Rig
from agentos_skills.runner import SkillRunner
from agentos_verifier.verifier import ObservingVerifier


def local_agent(settings: Settings) -> Agent:
    scene = scene_for(settings)
    with ExitStack() as resources:
        site, robot = scene.site, resources.enter_context(closing(SimulatedRobot(settings)))
        memory = resources.enter_context(closing(RobotMemory(scene, settings, simulated=True)))
        if settings.hub:
            from agentos_cloud_sync.syncing import Syncing

            resources.enter_context(closing(Syncing(settings, simulated=True))).now()
        gate = SimGate(site, memory, Judge(settings.draws, settings.workers))
        verifier = ObservingVerifier(site, robot, memory)
        skills = SkillRunner(Rig(site, robot, gate, memory, verifier, settings.approval == "auto"))
        planner = Planner(
            Parts(site, robot.brake, gate, skills, verifier, memory, memory), settings
        )
        return Agent(
            settings.name, "SIM", planner, robot.brake, robot, memory, tuple, resources.pop_all()
        )
