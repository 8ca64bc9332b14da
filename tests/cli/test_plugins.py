import json
import os
import subprocess
import sys
import zipfile

import pytest

from support import ROOT, command, used, write_scene


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The example, built and unpacked as pip would install it."""
    folder = tmp_path_factory.mktemp("plugin")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT / "examples" / "look_under", check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


@pytest.mark.parametrize("how", [[], ["--ros"]])
def test_an_installed_skill_is_planned_gated_and_run(tmp_path, site, how):
    arguments = ["--scene", write_scene(tmp_path), "--goal", "inspected(desk) and inspected(box)"]
    finished = command(
        "run", *arguments, "--json", *how, env=os.environ | {"PYTHONPATH": str(site)}
    )
    result = json.loads(finished.stdout)
    assert (result["outcome"], used(result)) == ("done", ["look_under", "inspect_object"])


def test_a_broken_plugin_is_named(tmp_path):
    info = tmp_path / "bad-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: bad\n")
    (info / "entry_points.txt").write_text("[agentos.skills]\nbad = builtins:dict\n")
    finished = command("tools", "--scene", "flat", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert finished.returncode == 1
    assert "builtins:dict is broken" in finished.stderr
