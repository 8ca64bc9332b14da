"""simgate_node: judges plans, and vouches for its approvals to the skill runner."""

from dataclasses import replace

from rclpy.qos import DurabilityPolicy, QoSProfile

from agentos_core.goal import Goal
from agentos_core.nodes import GATE
from agentos_core.plan import Plan
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.verdict import Verdict
from agentos_ros import clients, endpoints
from agentos_ros.conversions import fields, fill
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve
from agentos_simgate.gate import SimGate, judge_for
from agentos_simgate.topic import VERDICTS, VERDICTS_KEPT


def set_up(link: Link, settings: Settings) -> None:
    judge = judge_for(settings)
    link.resources.callback(judge.pool.close)
    site = scene_for(settings).site
    gate = SimGate(site, clients.MemoryClient(link), judge)
    kept = QoSProfile(depth=VERDICTS_KEPT, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    topic = link.node.create_publisher(msg.Verdict, VERDICTS, kept)

    def check(plans: tuple[Plan, ...], goal: Goal) -> tuple[Verdict, ...]:
        verdicts = gate.check(plans, goal)
        for verdict in verdicts:
            # Whoever holds a ticket can move the robot, so only the caller gets it.
            topic.publish(fill(msg.Verdict(), fields(replace(verdict, ticket=""))))
        return verdicts

    serve(link, endpoints.CHECK, check)
    serve(link, endpoints.REDEEM, gate.redeem)


def main() -> None:
    run_node(GATE, set_up)


if __name__ == "__main__":
    main()
