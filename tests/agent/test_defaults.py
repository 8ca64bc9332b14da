"""What a user gets without asking for it."""

from types import SimpleNamespace

import pytest

from agentos.memories import locate_memory
from agentos_core.errors import InputError
from agentos_core.files import validate
from agentos_core.settings import CLOUD_KEY_VARIABLE, ModelSettings, Settings
from agentos_planner.planner import Planner
from support import command_here


def test_a_real_robots_plan_is_approved_only_by_its_id():
    planner, approved = Planner.__new__(Planner), []
    planner._running = SimpleNamespace(approve=approved.append)
    planner._settings = Settings(scene="flat", hardware="go2")
    with pytest.raises(InputError, match="by its id"):
        planner.approve("")
    planner.approve("1a2b")
    assert approved == ["1a2b"]


def test_a_key_crosses_no_network_in_the_clear(monkeypatch):
    remote = {"cloud_url": "http://models.invalid/v1"}
    assert validate(ModelSettings, remote, "options").cloud_url
    monkeypatch.setenv(CLOUD_KEY_VARIABLE, "secret")
    with pytest.raises(InputError, match="use https"):
        validate(ModelSettings, remote, "options")
    for safe in ("http://127.0.0.1:1", "http://[::1]:1", "http://localhost", "https://a.invalid"):
        assert validate(ModelSettings, {"cloud_url": safe}, "options").cloud_url == safe


def test_real_means_the_sites_own_robot():
    def real():
        return locate_memory("flat", "", True, "")

    usual = real()
    assert usual.stem == "go2"
    usual.parent.mkdir(parents=True)
    usual.with_stem("ada").touch()
    assert real().stem == "ada"
    usual.touch()
    with pytest.raises(InputError, match="ada, go2"):
        real()


def test_forgetting_in_a_memory_that_is_not_there_is_no_success():
    done = command_here("memory", "forget", "--person", "Anna", "--scene", "flat", "--real")
    assert (done.returncode, "no such memory" in done.stderr) == (2, True)
