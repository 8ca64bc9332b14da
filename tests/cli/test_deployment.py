"""What stands between a checkout and a robot: set-up's checks, the manifests and docker/."""

import ast
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml

from agentos_core.nodes import PACKAGES, WITH_A_HUB
from support import ROOT

WORKSPACE = sorted(path.parent.name for path in ROOT.glob("src/*/package.xml"))
ROS_MODULE = re.compile(
    r"(agentos|ament|launch|nav2|rcl|rmw|rosbag2|rosidl|tf2)(_\w+)?|rclpy"
    r"|\w+_(msgs|msgs_py|srvs|interfaces)"
)
LOOKUPS = ("FindPackageShare", "get_package_share_directory", "get_package_share_path")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def check_tools(folder, system, processor, distro, python=sys.executable):
    script(folder / "uname", f'[ "$1" = -s ] && echo {system} || echo {processor}')
    environment = {"PATH": f"{folder}:{os.environ['PATH']}", "CC": "true", "CXX": "true"}
    return subprocess.run(
        ["sh", ROOT / "scripts" / "check_tools.sh", python],
        env=environment | ({"ROS_DISTRO": distro} if distro else {}),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("system", "processor", "distro", "cause"),
    [
        ("Linux", "aarch64", None, "Linux aarch64"),
        ("Darwin", "x86_64", None, "Darwin x86_64"),
        ("Linux", "aarch64", "foxy", "foxy"),
        ("Linux", "x86_64", "humble", "humble"),
    ],
)
def test_a_machine_without_jazzy_is_sent_to_docker(tmp_path, system, processor, distro, cause):
    # The Jetson's Python is too old as well, but installing another would not help.
    checked = check_tools(tmp_path, system, processor, distro, python="false")
    assert checked.returncode == 1
    (message,) = checked.stderr.splitlines()
    assert cause in message
    assert message.endswith("docs/docker.md")


@pytest.mark.parametrize(("processor", "distro"), [("x86_64", None), ("aarch64", "jazzy")])
def test_a_machine_with_jazzy_or_its_wheels_passes(tmp_path, processor, distro):
    checked = check_tools(tmp_path, "Linux", processor, distro)
    assert (checked.returncode, checked.stderr) == (0, "")


def declared(package, tags=("depend", "exec_depend")):
    manifest = ElementTree.parse(ROOT / "src" / package / "package.xml").getroot()
    return {package} | {element.text for element in manifest if element.tag in tags}


def syntax(folder):
    for path in folder.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_bytes()))


def imported(folder):
    modules = set()
    for node in syntax(folder):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    found = filter(ROS_MODULE.fullmatch, (module.split(".")[0] for module in modules))
    return {"tf2_ros_py" if module == "tf2_ros" else module for module in found}


@pytest.mark.parametrize("package", WORKSPACE)
def test_a_manifest_declares_every_ros_package_that_is_imported(package):
    folder = ROOT / "src" / package
    assert imported(folder / package) | imported(folder / "launch") <= declared(package)
    assert imported(folder / "test") <= declared(package, ("depend", "exec_depend", "test_depend"))


def test_installing_the_bringup_installs_every_package_that_it_starts():
    names = []
    for node in syntax(ROOT / "launch"):
        if isinstance(node, ast.keyword) and node.arg == "package":
            names.append(node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(LOOKUPS):
            names += node.args
    started = {name.value for name in names if isinstance(name, ast.Constant)}
    started |= {*PACKAGES.values(), *WITH_A_HUB.values()}
    own = declared("agentos").intersection(WORKSPACE)
    assert started <= set().union(*map(declared, own))


def test_compose_starts_no_robot_unasked():
    services = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
    assert [name for name, service in services.items() if "profiles" not in service] == ["hub"]
    assert services["go2"]["restart"] == "no"


@pytest.mark.parametrize("command", [["docker/entrypoint.sh", "agentos"], ["bin/agentos"]])
def test_the_entrypoint_and_its_links_source_the_workspace(tmp_path, command):
    (tmp_path / "docker").mkdir()
    (tmp_path / "bin").mkdir()
    entrypoint = shutil.copy(ROOT / "docker" / "entrypoint.sh", tmp_path / "docker")
    (tmp_path / "bin" / "agentos").symlink_to(entrypoint)
    script(tmp_path / "install" / "setup.bash", "export SOURCED=yes")
    script(tmp_path / ".venv" / "bin" / "activate", f'PATH="{tmp_path}/.venv/bin:$PATH"')
    script(tmp_path / ".venv" / "bin" / "agentos", 'printf "%s\\n" "$SOURCED" "$PPID" "$@"')
    output = subprocess.check_output([*command, "send", "two words"], cwd=tmp_path, text=True)
    # No shell stays in between, so a stop signal reaches the command.
    assert output.splitlines() == ["yes", str(os.getpid()), "send", "two words"]
