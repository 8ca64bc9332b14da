"""Reaching a Go2 through Unitree's SDK. Nothing here is imported until it is used."""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

from agentos_core.errors import UnavailableError
from agentos_core.settings import LOOPBACK

SPORT_STATE, LOW_STATE, CLOUD = "rt/sportmodestate", "rt/lowstate", "rt/utlidar/cloud"
TYPES = {
    SPORT_STATE: ("unitree_go", "SportModeState_"),
    LOW_STATE: ("unitree_go", "LowState_"),
    CLOUD: ("sensor_msgs", "PointCloud2_"),
}
JOINTS = tuple(
    f"{leg}_{part}_joint" for leg in ("FR", "FL", "RR", "RL") for part in ("hip", "thigh", "calf")
)
"""In the order of the robot's motors."""
_STAND_IN_COPY = Path(sys.prefix) / "stand_in_sdk"
_REPLY_LIMIT_S = 0.3


def require_sdk(interface: str) -> None:
    """The copy that `make setup` installs is not Unitree's own, so it drives no real robot."""
    if not importlib.util.find_spec("unitree_sdk2py") and interface == LOOPBACK:
        sys.path.append(str(_STAND_IN_COPY))
    if not all(map(importlib.util.find_spec, ("unitree_sdk2py", "cyclonedds"))):
        target = "setup" if interface == LOOPBACK else "sdk"
        raise UnavailableError(
            f"Unitree's SDK is missing: sudo apt install cyclonedds-dev, then make {target}"
        )


def configuration(interface: str) -> str:
    """The SDK's own also logs to a fixed file, which crashes Cyclone DDS 0.10.4."""
    chosen = f"<Interfaces><NetworkInterface name={quoteattr(interface)}/></Interfaces>"
    return f'<CycloneDDS><Domain Id="any"><General>{chosen}</General></Domain></CycloneDDS>'


def message_type(package: str, name: str) -> Any:
    return getattr(importlib.import_module(f"unitree_sdk2py.idl.{package}.msg.dds_"), name)


class Connection:
    """A process can make one."""

    def __init__(self, interface: str, domain: int) -> None:
        require_sdk(interface)
        from cyclonedds.domain import DomainParticipant
        from unitree_sdk2py.core import channel

        channel.ChannelConfigHasInterface = configuration(interface)
        if not channel.ChannelFactory().Init(domain, interface):
            raise UnavailableError(f"interface: cannot use {interface}; `agentos doctor` says why")
        self._participant = DomainParticipant(domain)

    def sport(self) -> Any:
        from unitree_sdk2py.go2.sport.sport_client import SportClient

        return _started(SportClient())

    def video(self) -> Any:
        from unitree_sdk2py.go2.video.video_client import VideoClient

        return _started(VideoClient())

    def newest(self, topic: str) -> "Newest":
        from cyclonedds.sub import DataReader
        from cyclonedds.topic import Topic

        kind = message_type(*TYPES[topic])
        return Newest(DataReader(self._participant, Topic(self._participant, topic, kind)), kind)


class Newest:
    """Polled, since decoding each of 500 states a second would keep a core busy."""

    def __init__(self, reader: Any, kind: type) -> None:
        self._reader, self._kind = reader, kind

    def take(self) -> Any:
        """The latest message since the last call, or None."""
        return next((each for each in self._reader.take(1) if isinstance(each, self._kind)), None)


def _started(client: Any) -> Any:
    client.SetTimeout(_REPLY_LIMIT_S)
    client.Init()
    return client
