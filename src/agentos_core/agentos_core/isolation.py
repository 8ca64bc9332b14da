"""Keeping a simulation's DDS traffic on loopback, in a ROS domain of its own."""

import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from agentos_core.errors import UnavailableError
from agentos_core.paths import SHARE

# Domains above 101 use ports that Linux hands out to other programs.
_DOMAINS = range(60, 102)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def claim_domain() -> tuple[int, socket.socket]:
    """A domain that no other simulation here uses, and a claim that lasts until it is closed."""
    for domain in _DOMAINS:
        if str(domain) == os.environ.get("ROS_DOMAIN_ID"):
            continue
        claim = socket.socket(socket.AF_UNIX)
        try:
            claim.bind(f"\0agentos-domain-{domain}")
        except OSError:
            claim.close()
        else:
            return domain, claim
    raise UnavailableError(f"all {len(_DOMAINS)} simulation domains are in use; end one first")


def loopback_environment(domain: int) -> dict[str, str]:
    """The profile binds to 127.0.0.1 alone; ROS's LOCALHOST range would listen on every address."""
    return {
        "ROS_DOMAIN_ID": str(domain),
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(SHARE / "config" / "loopback_dds.xml"),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_STATIC_PEERS": "",
        "ROS_DISCOVERY_SERVER": "",
        "ROS_LOCALHOST_ONLY": "",
    }


@contextmanager
def on_loopback(domain: int) -> Iterator[None]:
    """The middleware reads its settings from the environment, while a node is being created."""
    wanted = loopback_environment(domain)
    before = {name: os.environ[name] for name in wanted if name in os.environ}
    os.environ.update(wanted)
    try:
        yield
    finally:
        for name in wanted:
            del os.environ[name]
        os.environ.update(before)
