"""Listening, TLS, and the sweep that runs beside the API."""

import logging
import threading

from agentos_cloud_sync.hub.api import build_app
from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.service import Service
from agentos_core.errors import InputError, UnavailableError
from agentos_core.isolation import is_loopback
from agentos_core.web import WebServer, check_pair

SWEEP_S = 600.0
_log = logging.getLogger(__name__)


def check_exposure(host: str, cert: str, key: str, behind_proxy: bool) -> None:
    check_pair(cert, key)
    if not (is_loopback(host) or cert or behind_proxy):
        raise InputError(
            f"tokens would cross the network in the clear on '{host}'; give --cert and --key, "
            "or --behind-proxy if a proxy before the hub does TLS"
        )


class Server(WebServer):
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
        try:
            super().__init__(build_app(self.service), host, port, cert, key)
        except BaseException:
            self.service.database.close()
            raise

    def run(self) -> None:
        ended = threading.Event()
        sweeper = threading.Thread(target=self._sweep, args=(ended,))
        sweeper.start()
        try:
            super().run()
        finally:
            ended.set()
            sweeper.join()
            self.service.database.close()

    def _sweep(self, ended: threading.Event) -> None:
        while not ended.is_set():
            try:
                self.service.sweep()
            except UnavailableError as error:
                _log.error("%s", error)
            ended.wait(SWEEP_S)
