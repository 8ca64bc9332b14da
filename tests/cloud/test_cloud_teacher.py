import json

import pytest

from agentos_core.errors import UnavailableError
from agentos_core.settings import ModelSettings
from agentos_learning.policy.distilling import distil
from agentos_learning.policy.draws import draws
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.policy.traces import read_traces
from agentos_learning.rewards import Judge


def from_the_endpoint(mock, worlds, out):
    teacher = ModelSettings(**mock.settings())
    distil(worlds, out, teacher=teacher, judge=Judge(), workers=None, progress=lambda _: None)
    return list(read_traces(out))


def test_an_endpoint_teaches_and_the_judge_drops_its_false_claims(mock, tmp_path):
    worlds = draws("test", 0, 2, ("easy",))
    sound = by_the_agent(worlds)[0]
    script = iter([*(str(turn.action) for turn in sound.turns), "finish"])
    mock.replies["teacher"] = lambda handler: handler.complete(json.dumps({"action": next(script)}))
    assert from_the_endpoint(mock, worlds, tmp_path / "t.jsonl") == [sound]
    assert sound.world.task.instruction in mock.contexts[0]


def test_a_teacher_that_never_succeeds_is_an_error(mock, tmp_path):
    mock.replies["teacher"] = {"action": "quit"}
    with pytest.raises(UnavailableError, match="kept none"):
        from_the_endpoint(mock, draws("test", 0, 2), tmp_path / "t.jsonl")
