"""simgate_node: judges plans, and vouches for its approvals to the skill runner."""

from agentos_core.nodes import GATE
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve
from agentos_simgate.gate import Judge, SimGate


def set_up(link: Link, settings: Settings) -> None:
    judge = Judge(settings.draws, settings.workers)
    link.resources.callback(judge.pool.close)
    site = scene_for(settings).site
    gate = SimGate(site, clients.MemoryClient(link), judge)
    serve(link, endpoints.CHECK, gate.check)
    serve(link, endpoints.REDEEM, gate.redeem)


def main() -> None:
    run_node(GATE, set_up)


if __name__ == "__main__":
    main()
