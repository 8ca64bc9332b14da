"""The client against a real llama.cpp server. The model is tiny, so only the form is checked."""

import shutil
import socket
import subprocess
from contextlib import suppress

import httpx2
import pytest
from cloud_support import HOME, Records

from agentos_core.goal import parse_goal
from agentos_core.plan import Plan, Step
from agentos_core.scene_file import load_scene
from agentos_core.settings import CLOUD_KEY_VARIABLE, ModelSettings
from agentos_core.task import FailureReport
from agentos_models import store
from agentos_planner.analyst import Setback
from agentos_planner.cloud import Cloud
from agentos_planner.cloud.critic import review_question
from agentos_planner.cloud.diagnosis import diagnosis_question
from agentos_planner.cloud.proposer import proposal_question
from support import eventually, write_scene

pytestmark = pytest.mark.skipif(
    not shutil.which("llama-server"), reason="llama.cpp's llama-server is not on the PATH"
)
KEY = "made-up-key"


@pytest.fixture
def address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "-m", store.language_model_file(), "--host", "127.0.0.1"]
    command += f"--port {port} --api-key {KEY} -t 1 -c 4096 -np 1 --temp 0".split()
    with (tmp_path / "server.log").open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output)

    def ready():
        assert server.poll() is None, (tmp_path / "server.log").read_text()
        with suppress(httpx2.TransportError):
            return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    try:
        eventually(ready)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def test_the_server_takes_the_key_and_the_schema_of_every_role(address, tmp_path, monkeypatch):
    settings, log = ModelSettings(cloud_url=address, cloud_timeout=300), Records()
    monkeypatch.setenv(CLOUD_KEY_VARIABLE, "another-key")
    assert Cloud(settings).read("sit", HOME, log) is None
    assert log[-1]["failure"] == "HTTP 401"

    monkeypatch.setenv(CLOUD_KEY_VARIABLE, KEY)
    cloud, log = Cloud(settings), Records()
    cloud.read("bring me the mug", HOME, log)
    scene, goal = load_scene(write_scene(tmp_path)), parse_goal("at(robot, desk)")
    plan = Plan((Step("move_to_pose", {"target": "desk"}),))
    report = FailureReport("skill_failed", "no headway", 1, (1,), "repair", "try again")
    setback = Setback("failed", report.detail, plan.steps, 0)
    for question in (
        proposal_question(goal, scene, (), {}, 1),
        review_question([plan], goal, scene),
        diagnosis_question(report, setback, goal, scene),
    ):
        cloud.endpoint.ask(question, log, lambda: None)
    replies = [record for record in log if record["kind"] == "cloud_reply"]
    assert [reply["role"] for reply in replies] == ["reader", "proposer", "critic", "analyst"]
    for reply in replies:
        assert reply["reply"].lstrip().startswith("{"), reply
        assert "form" not in reply["failure"], reply
    assert replies[-1]["failure"] == ""
