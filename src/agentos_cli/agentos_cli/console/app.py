"""The console's pages and API, behind its guard."""

import secrets
from pathlib import Path

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader
from starlette.exceptions import HTTPException as HTTPError

from agentos_cli.console import driving, editor, recalling, runs, speaking
from agentos_cli.console.guard import Guard, refusal
from agentos_cli.console.station import Station
from agentos_cloud_sync.hub.limits import Limits, Throttle
from agentos_core.errors import AgentOSError, InputError
from agentos_core.extras import lacking
from agentos_core.web import WebServer

PAGES = {"": "Live", "memory": "Memory", "runs": "Runs", "editor": "Scene"}
PACE = Limits(requests_per_s=5, burst=30)


class Console(WebServer):
    """The editor starts with the scene or map `opened`, and keeps to `folder`."""

    def __init__(
        self,
        station: Station,
        folder: Path,
        opened: Path | None,
        host: str = "127.0.0.1",
        port: int = 0,
        cert: str = "",
        key: str = "",
    ) -> None:
        self.token = secrets.token_urlsafe(24)
        app = _api(station, folder, opened)
        _add_pages(app, station, self.token)
        super().__init__(Guard(app, self.token), host, port, cert, key)
        self.address = f"{self.url}/?token={self.token}"


def _api(station: Station, folder: Path, opened: Path | None) -> FastAPI:
    app, throttle = FastAPI(openapi_url=None, redirect_slashes=False), Throttle(PACE)

    async def pace() -> None:
        if throttle.wait_s(None):
            raise HTTPException(429, f"past the limit of {PACE.requests_per_s} requests a second")

    for module in (driving, recalling, speaking):
        app.include_router(module.router(station, Depends(pace)))
    app.include_router(runs.api)
    app.include_router(editor.router(station, folder, opened))
    for kind in (AgentOSError, HTTPError, RequestValidationError):
        app.add_exception_handler(kind, _explained)
    return app


async def _explained(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPError):
        return refusal(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return refusal(400, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    return refusal(400 if isinstance(error, InputError) else 503, str(error))


def _add_pages(app: FastAPI, station: Station, token: str) -> None:
    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))

    @app.get("/{page:path}")
    def show(page: str) -> HTMLResponse:
        if page not in PAGES:
            raise HTTPException(404, "there is no such page")
        page = page or ("" if station.has_robot else "editor")
        template = templates.get_template(f"{page or 'live'}.html")
        facts = {"token": token, "pages": PAGES, "page": page, "no_voice": lacking("voice")}
        return HTMLResponse(template.render(facts))
