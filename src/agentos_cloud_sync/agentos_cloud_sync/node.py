"""cloud_sync: keeps the robot's memory and its fleet hub in step."""

from agentos_cloud_sync.syncing import Syncing
from agentos_core.errors import InputError
from agentos_core.nodes import CLOUD_SYNC
from agentos_core.settings import Settings
from agentos_ros import endpoints
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve


def set_up(link: Link, settings: Settings) -> None:
    if not settings.hub:
        raise InputError("hub: no address is given, so there is nothing to sync with")
    syncing = Syncing(settings, simulated=settings.simulated)
    link.resources.callback(syncing.close)
    serve(link, endpoints.SYNC, syncing.now)


def main() -> None:
    run_node(CLOUD_SYNC, set_up)


if __name__ == "__main__":
    main()
