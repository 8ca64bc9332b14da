import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import ROOT


def test_the_wheel_does_the_main_job_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = (
        "import agentos, json, sys; result = agentos.simulate('flat').run('bring me the mug'); "
        "files = [m.__file__ for n, m in sys.modules.items() "
        "if n.startswith(('agentos', 'rclpy'))]; "
        "print(json.dumps([result.outcome, files]))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment)
    outcome, files = json.loads(output)
    assert outcome == "done"
    assert all(file.startswith(str(tmp_path)) for file in files)


def test_a_missing_compiler_gets_one_message(tmp_path):
    for name in ("Makefile", "requirements.lock", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    environment = os.environ | {"CXX": "no-such-compiler"}
    made = subprocess.run(
        ["make", "demo"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert made.returncode != 0
    assert made.stderr.count("sudo apt install build-essential") == 1
    assert not (tmp_path / ".venv").exists()


def test_colcon_installs_every_file_of_every_package():
    missing = []
    for package in (path.name for path in (ROOT / "src").iterdir() if (path / path.name).is_dir()):
        source = ROOT / "src" / package / package
        (installed,) = (ROOT / "install" / package).glob(f"**/*-packages/{package}")
        for folder, _, files in os.walk(source, followlinks=True):
            names = (Path(folder, name).relative_to(source) for name in files)
            missing += [n for n in names if n.suffix != ".pyc" and not (installed / n).exists()]
    assert missing == []
