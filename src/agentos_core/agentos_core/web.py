"""Serving a web application, on a socket that listens from the start."""

import socket

import uvicorn
from starlette.types import ASGIApp

from agentos_core.errors import InputError, UnavailableError


class WebServer:
    """It listens at `url` once it is made, and answers while it runs."""

    def __init__(self, app: ASGIApp, host: str, port: int, cert: str = "", key: str = "") -> None:
        config = uvicorn.Config(
            app,
            ssl_certfile=cert or None,
            ssl_keyfile=key or None,
            access_log=False,
            log_config=None,
            server_header=False,
            proxy_headers=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=5,
        )
        _load(config)
        self._socket, self._uvicorn = _listen(host, port), uvicorn.Server(config)
        name = f"[{host}]" if ":" in host else host
        self.url = f"{'https' if cert else 'http'}://{name}:{self._socket.getsockname()[1]}"

    def run(self) -> None:
        """Until `stop`, or in the main thread until a signal."""
        self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def check_pair(cert: str, key: str) -> None:
    if bool(cert) != bool(key):
        raise InputError("give both --cert and --key")


def _load(config: uvicorn.Config) -> None:
    try:
        config.load()
    except OSError as error:
        raise InputError(
            f"--cert and --key must be a certificate and its key, in PEM ({error.strerror})"
        ) from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise UnavailableError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # Without it, the body of each reply waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
