"""Listening, TLS, and the sweep that runs beside the API."""

import logging
import socket
import threading

import uvicorn

from agentos_cloud_sync.client import is_loopback
from agentos_cloud_sync.hub.api import build_app
from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.service import Service
from agentos_core.errors import InputError, UnavailableError

SWEEP_S = 600.0
_log = logging.getLogger(__name__)


def check_exposure(host: str, cert: str, key: str, behind_proxy: bool) -> None:
    if bool(cert) != bool(key):
        raise InputError("give both --cert and --key")
    if not (is_loopback(host) or cert or behind_proxy):
        raise InputError(
            f"tokens would cross the network in the clear on '{host}'; give --cert and --key, "
            "or --behind-proxy if a proxy before the hub does TLS"
        )


class Server:
    """It listens at `url` once it is made, and answers while it runs."""

    def __init__(
        self,
        db: str = "",
        host: str = "127.0.0.1",
        port: int = 0,
        *,
        cert: str = "",
        key: str = "",
        behind_proxy: bool = False,
        limits: Limits | None = None,
    ) -> None:
        check_exposure(host, cert, key, behind_proxy)
        self.service = Service(Database(db), limits or Limits())
        config = uvicorn.Config(
            build_app(self.service),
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
        try:
            _load(config)
            self._socket = _listen(host, port)
        except BaseException:
            self.service.database.close()
            raise
        self._uvicorn = uvicorn.Server(config)
        name = f"[{host}]" if ":" in host else host
        self.url = f"{'https' if cert else 'http'}://{name}:{self._socket.getsockname()[1]}"

    def run(self) -> None:
        """Until `stop`, or in the main thread until a signal."""
        ended = threading.Event()
        sweeper = threading.Thread(target=self._sweep, args=(ended,))
        sweeper.start()
        try:
            self._uvicorn.run([self._socket])
        finally:
            ended.set()
            sweeper.join()
            self.service.database.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def _sweep(self, ended: threading.Event) -> None:
        while not ended.is_set():
            try:
                self.service.sweep()
            except UnavailableError as error:
                _log.error("%s", error)
            ended.wait(SWEEP_S)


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
