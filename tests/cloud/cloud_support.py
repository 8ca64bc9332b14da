"""A scripted OpenAI-compatible endpoint on loopback."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from agentos_core.language import Name, Situation, Spot
from agentos_core.settings import ModelSettings
from agentos_planner.cloud import Cloud

HOME = Situation(
    [
        Name("kitchen", "room"),
        Name("user", "person"),
        Name("sam_okoro", "person", ("Sammy",)),
        Name("sam_desk", "surface"),
        Name("mug", "item", ("Sam's cup",)),
        Name("kettlebell", "item"),
        Name("door", "door"),
    ],
    {"mug": Spot(("sam_desk", "kitchen"), (12.34, 56.78))},
)


class Mock(ThreadingHTTPServer):
    """`replies` has, by role, a JSON value, a text, or a function that is given the handler."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = defaultdict(lambda: "I am a language model.")
        self.bodies, self.headers, self.closing = [], [], threading.Event()
        self.received = []

    @property
    def roles(self):
        return [_role(body) for body in self.bodies]

    @property
    def contexts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    @property
    def sent(self):
        return json.dumps(self.bodies, ensure_ascii=False).lower()

    def settings(self, **more):
        return {"cloud_url": self.url, "cloud_model": "mock", "cloud_timeout": 60} | more

    def cloud(self, **more):
        return Cloud(ModelSettings(**self.settings(**more)))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(self.raw_requestline + bytes(self.headers) + raw)
        body = json.loads(raw)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        self.server.bodies.append(body)
        reply = self.server.replies[_role(body)]
        with suppress(ConnectionError):
            reply(self) if callable(reply) else self.complete(reply)

    def complete(self, reply):
        content = reply if isinstance(reply, str) else json.dumps(reply)
        self.answer(200, json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def hang(self):
        self.server.closing.wait()

    def drip(self, start=b"HTTP/1.0 200 OK\r\n\r\n", drop=b" "):
        self.wfile.write(start)
        while not self.server.closing.wait(0.01):
            self.wfile.write(drop)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.closing.set()
        mock.shutdown()


class Records(list):
    def __call__(self, kind, **content):
        self.append({"kind": kind, **content})


def act(*conditions):
    return {"decision": "act", "stages": [list(conditions)]}


def at(subject, where):
    return {"predicate": "at", "subject": subject, "where": where}


def _role(body):
    return body["response_format"]["json_schema"]["name"]
