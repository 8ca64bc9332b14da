"""The way to a Go2: the SDK, the network interface, and the robot's own topics."""

import fcntl
import json
import socket
import struct
import subprocess
import sys
from array import array

from agentos.doctor import machine
from agentos.doctor.check import Check, skipped
from agentos_core.settings import LOOPBACK
from agentos_robot.go2.sdk import CLOUD, LOW_STATE, SPORT_STATE

_SUBNET, _LIMIT_S = "192.168.123.", 15.0
_SIOCGIFCONF, _SIOCGIFFLAGS, _IFF_UP, _IFF_RUNNING = 0x8912, 0x8913, 0x1, 0x40
_FLAGS, _ADDRESS = struct.Struct("16sH22x"), struct.Struct("16s4x4s16x")
_FIXES = {
    LOW_STATE: "restart the Go2",
    SPORT_STATE: "the pose comes from the sport service: turn it on in Unitree's app",
    CLOUD: "the scan comes from the lidar: see that it spins, and turn it on in Unitree's app",
}


def examine(interface: str | None, domain: int = 0) -> list[Check]:
    """A Go2 is in DDS domain 0, unless a running robot's settings say otherwise."""
    sdk = machine.sdk(interface)
    if not interface:
        return [sdk, *skipped("give --interface to listen for a Go2", "interface", "go2")]
    way = [sdk, network(interface)]
    if broken := [check.name for check in way if check.status == "fail"]:
        return [*way, *skipped(f"it needs the {' and the '.join(broken)}", "go2")]
    return [*way, _listen(interface, domain)]


def network(interface: str) -> Check:
    names = [name for _, name in socket.if_nameindex()]
    if interface not in names:
        fix = f"choose the one with the Go2's cable, of {', '.join(names)}"
        fix += "; a container needs the host's network"
        return Check("interface", "fail", f"there is no interface {interface}", fix)
    flags, addresses = _state(interface)
    detail = f"{interface} is up, with {', '.join(addresses) or 'no address'}"
    if not flags & _IFF_UP:
        detail, fix = f"{interface} is down", f"sudo ip link set {interface} up"
    elif not flags & _IFF_RUNNING:
        detail, fix = f"{interface} has no link", "plug in the cable, and turn the Go2 on"
    elif interface != LOOPBACK and not any(each.startswith(_SUBNET) for each in addresses):
        detail += f", and the Go2 is in {_SUBNET}0/24"
        fix = f"if the Go2's cable is in it: sudo ip address add {_SUBNET}99/24 dev {interface}"
    else:
        return Check("interface", "ok", detail)
    return Check("interface", "fail", detail, fix)


def _state(interface: str) -> tuple[int, list[str]]:
    """Its flags and all its IPv4 addresses, without `ip`, which a container may lack."""
    name, table = interface.encode(), array("B", bytes(256 * _ADDRESS.size))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        _, flags = _FLAGS.unpack(fcntl.ioctl(handle, _SIOCGIFFLAGS, _FLAGS.pack(name, 0)))
        fcntl.ioctl(handle, _SIOCGIFCONF, struct.pack("iP", len(table), table.buffer_info()[0]))
    return flags, [
        socket.inet_ntoa(address)
        for label, address in _ADDRESS.iter_unpack(table)
        if label.rstrip(b"\0").partition(b":")[0] == name
    ]


def _listen(interface: str, domain: int) -> Check:
    command = [sys.executable, "-m", "agentos.doctor.probe", interface, str(domain)]
    where, reinstall = f"on {interface}, in DDS domain {domain}", "make clean setup sdk"
    try:
        ended = subprocess.run(command, capture_output=True, text=True, timeout=_LIMIT_S)
    except subprocess.TimeoutExpired:
        return Check("go2", "fail", f"the SDK hung {where}", reinstall)
    if ended.returncode:
        why = ended.stderr.strip().rpartition("\n")[2] or f"exit code {ended.returncode}"
        return Check("go2", "fail", f"the SDK failed {where}: {why}", reinstall)
    heard = json.loads(ended.stdout.splitlines()[-1])
    if len(silent := heard["silent"]) == len(_FIXES):
        fix = (
            "start the stand-in: agentos up --scene SCENE --stand-in"
            if interface == LOOPBACK
            else f"let the Go2 boot, and try `ping {_SUBNET}161`; if it answers, let UDP and "
            "multicast through the firewall, and check sdk_domain and that the model is an EDU"
        )
        return Check("go2", "fail", f"nothing is heard {where}", fix)
    if silent:
        detail = f"the Go2 is heard {where}, but no data comes on {', '.join(silent)}"
        return Check("go2", "fail", detail, "; ".join(_FIXES[topic] for topic in silent))
    clock = f"its clock, which is not used, is {heard['ahead_s']:+.1f} s from ours"
    return Check("go2", "ok", f"{', '.join(_FIXES)} carry data {where}; {clock}")
