"""Where a token may go, and what a peer that is no hub can do to the robot."""

import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from agentos_cloud_sync.client import HubClient, HubError, checked_url
from agentos_cloud_sync.protocol import MAX_REPLY_BYTES, Position
from agentos_core.errors import InputError

TOKEN = "MARKER" * 7


@pytest.mark.parametrize(
    "url",
    [
        "http://hub.invalid",
        "http://192.0.2.1:8470",
        "http://localhost.hub.invalid",
        "http://127.0.0.1.hub.invalid",
        "http://localhost@hub.invalid",
        "https://ada:MARKER@hub.invalid",
        "https://hub.invalid?token=MARKER",
        "https://hub.invalid:99999",
        "ftp://localhost",
        "localhost:8470",
        "http://[",
        "",
    ],
)
def test_an_unsafe_address_is_refused_at_construction(url):
    with pytest.raises(InputError) as raised:
        HubClient(url, TOKEN)
    assert "MARKER" not in str(raised.value)


def test_safe_addresses_pass():
    for url in (
        "http://localhost:1",
        "http://127.0.0.2",
        "http://[::1]:1",
        "https://hub.invalid/a",
    ):
        assert checked_url(f"{url}/") == url


def test_a_malformed_token_or_certificate_is_refused():
    for token, ca_file in (("MARKER", ""), (f"{TOKEN}\nX: y", ""), (TOKEN, __file__)):
        with pytest.raises(InputError) as raised:
            HubClient("https://localhost", token, ca_file)
        assert "MARKER" not in str(raised.value)


@pytest.mark.parametrize(
    ("head", "body", "complaint"),
    [
        ("307 Moved\r\nLocation: /elsewhere", "", "redirects"),
        ("500 Broken\r\nRetry-After: soon", TOKEN, "HTTP 500"),
        ("200 OK", TOKEN, "does not answer as"),
        ("200 OK", '{"items": [], "cursor": 0, "more": true}', "no further"),
        pytest.param("200 OK", " " * (MAX_REPLY_BYTES + 1), "too large", id="huge"),
        (TOKEN, "", "cannot reach"),
    ],
)
def test_a_bad_reply_is_an_error_without_the_token(monkeypatch, head, body, complaint):
    paths = []

    class Peer(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(f"HTTP/1.0 {head}\r\n\r\n{body}".encode())

    with HTTPServer(("127.0.0.1", 0), Peer) as peer:
        url = f"http://127.0.0.1:{peer.server_port}"
        # Through a proxy, the path would be the whole URL.
        monkeypatch.setenv("http_proxy", url)
        monkeypatch.setenv("no_proxy", "")
        threading.Thread(target=peer.handle_request, daemon=True).start()
        with closing(HubClient(url, TOKEN)) as client, pytest.raises(HubError) as raised:
            client.download(Position())
    assert complaint in str(raised.value) and "MARKER" not in str(raised.value)
    assert paths == ["/v1/download"]
