"""verifier_node: looks through the robot, tells memory, and judges conditions."""

from agentos_core.bag.recorder import recorder_for
from agentos_core.nodes import VERIFIER
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_ros import clients, endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve
from agentos_verifier.verifier import ObservingVerifier


def set_up(link: Link, settings: Settings) -> None:
    site, recorder = scene_for(settings).site, recorder_for(settings, link.resources)
    robot = recorder.observer(clients.ObserverClient(link))
    verifier = recorder.verifier(ObservingVerifier(site, robot, clients.MemoryClient(link)))
    serve(link, endpoints.VERIFY, verifier.verify)


def main() -> None:
    run_node(VERIFIER, set_up)


if __name__ == "__main__":
    main()
