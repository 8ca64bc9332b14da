"""The exchange itself: what is sent and logged, and every way in which it can fail."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from cloud_support import HOME, Records, act, at, serving

from agentos_core.settings import CLOUD_KEY_VARIABLE
from agentos_planner.cloud import endpoint

FETCH = act(at("mug", "user"))


def read(cloud, **options):
    log = Records()
    return cloud.read("bring me the mug", HOME, log, **options), log


def test_the_request_is_logged_as_sent_before_it_is_sent(mock):
    mock.replies["reader"], log = FETCH, []

    def record(kind, **content):
        log.append((kind, len(mock.bodies), content))

    assert str(mock.cloud().read("bring me the mug", HOME, record).goal) == "at(mug, user)"
    assert [entry[:2] for entry in log] == [("cloud_request", 0), ("cloud_reply", 1)]
    assert log[0][2]["body"] == mock.bodies[0]
    assert (json.loads(log[1][2]["reply"]), log[1][2]["failure"]) == (FETCH, "")


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (lambda h: h.hang(), "no reply within"),
        (lambda h: h.drip(), "no reply within"),
        (lambda h: h.drip(b"HTTP/1.0 200 OK\r\nSlow: ", b"a"), "no reply within"),
        (lambda h: h.answer(429, Retry_After="soon"), "HTTP 429"),
        (lambda h: h.answer(500, b"\xff broken"), "HTTP 500"),
        (lambda h: None, "the exchange failed"),
    ],
    ids=["silence", "dripping body", "dripping header", "429", "500", "hang-up"],
)
def test_a_failing_endpoint_is_asked_once_and_then_left_alone(mock, reply, failure):
    mock.replies["reader"] = reply
    cloud = mock.cloud(cloud_timeout=0.5 if "within" in failure else 60)
    reading, log = read(cloud)
    assert (reading, cloud.available) == (None, False)
    assert failure in log[-1]["failure"]
    assert read(cloud) == (None, [])
    assert len(mock.bodies) <= 1


def test_it_comes_back_after_the_time_that_the_endpoint_asked_for(mock, monkeypatch):
    mock.replies["reader"] = lambda h: h.answer(429, Retry_After="300")
    cloud = mock.cloud()
    read(cloud)
    now, mock.replies["reader"] = endpoint.monotonic(), FETCH
    monkeypatch.setattr(endpoint, "monotonic", lambda: now + 200)
    assert not cloud.available
    monkeypatch.setattr(endpoint, "monotonic", lambda: now + 301)
    assert read(cloud)[0].decision == "act"


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here is the goal.",
        "[" * 5000,
        {"decision": "act"},
        FETCH | {"say": "hello"},
        lambda h: h.answer(200, b"<html>"),
        lambda h: h.answer(200, b'{"choices": []}'),
        lambda h: h.answer(200, b'{"choices": [{"message": {"content": null}}]}'),
        lambda h: h.drip(drop=b" " * 100_000),
    ],
    ids=["prose", "nesting", "short", "extra", "html", "no choice", "no content", "endless"],
)
def test_nonsense_is_no_reading(mock, reply):
    mock.replies["reader"] = reply
    cloud = mock.cloud()
    reading, log = read(cloud)
    assert (reading, cloud.available, bool(log[-1]["failure"])) == (None, True, True)


def test_json_in_a_fence_is_read(mock):
    mock.replies["reader"] = f"```json\n{json.dumps(FETCH)}\n```"
    assert read(mock.cloud())[0].decision == "act"


def test_neither_a_redirect_nor_the_environment_leads_elsewhere(mock, monkeypatch):
    with serving() as other:
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "ambient")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: ambient\nAuthorization: ambient")
        for name in (CLOUD_KEY_VARIABLE, "NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        mock.replies["reader"] = lambda h: h.answer(307, Location=f"{other.url}/chat/completions")
        reading, log = read(mock.cloud())
        assert (reading, log[-1]["failure"], other.bodies) == (None, "HTTP 307", [])
    plain = {"host", "content-length", "content-type", "accept", "accept-encoding", "user-agent"}
    assert set(mock.headers[0]) == plain


@pytest.mark.parametrize("status", [200, 400, 401])
def test_the_key_is_sent_and_never_logged(mock, monkeypatch, caplog, status):
    monkeypatch.setenv(CLOUD_KEY_VARIABLE, "made-up-key\n")
    echo = json.dumps({"choices": [{"message": {"content": "made-up-key"}}]}).encode()
    mock.replies["reader"] = lambda h: h.answer(status, echo)
    with caplog.at_level("DEBUG"):
        _, log = read(mock.cloud())
    assert mock.headers[0]["authorization"] == "Bearer made-up-key"
    assert "made-up-key" not in json.dumps(log) + caplog.text


def test_a_stop_does_not_wait_for_the_reply(mock):
    mock.replies["reader"], log = lambda h: h.hang(), Records()

    def check_not_stopped():
        if mock.bodies:
            raise InterruptedError

    cloud = mock.cloud(cloud_timeout=600)
    with pytest.raises(InterruptedError):
        cloud.read("bring me the mug", HOME, log, check_not_stopped=check_not_stopped)
    assert cloud.available
    assert "did not wait" in log[-1]["failure"]


def test_threads_share_one_cloud(mock):
    mock.replies["reader"] = FETCH
    with ThreadPoolExecutor(4) as pool:
        assert all(reading for reading, _ in pool.map(read, [mock.cloud()] * 4))


def test_without_an_endpoint_nothing_is_loaded_or_sent(mock, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    program = (
        "import agentos, sys; agent = agentos.simulate('flat', preload=False, speed=0); "
        "print(agent.run(goal='at(footstool, hall)').outcome, 'openai' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [
        b"refused",
        b"False",
    ]
    assert mock.bodies == []
