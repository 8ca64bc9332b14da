"""The HTTP API. A body is read only for a known robot within its rate, and no error quotes it."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from agentos_cloud_sync.hub.limits import Throttle
from agentos_cloud_sync.hub.service import Service, unauthorized
from agentos_cloud_sync.hub.tokens import Caller, identify
from agentos_cloud_sync.protocol import MAX_REQUEST_BYTES, Batch, PageRequest, Position
from agentos_core.errors import UnavailableError
from agentos_core.files import Model

BODY_S = 30.0
_log = logging.getLogger(__name__)


def build_app(service: Service) -> FastAPI:
    app, throttle = FastAPI(openapi_url=None, redirect_slashes=False), Throttle(service.limits)

    async def admit(request: Request) -> Caller:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise unauthorized()
        if not (caller := await run_in_threadpool(identify, service.database, token)):
            raise unauthorized()
        if wait_s := throttle.wait_s((caller.site, caller.robot)):
            raise HTTPException(429, "too many requests", {"Retry-After": str(math.ceil(wait_s))})
        return caller

    def endpoint(
        message: type[Model], answer: Callable[[Caller, Model], str]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            try:
                caller = await admit(request)
                body = await asyncio.wait_for(_read(request), BODY_S)
                reply = await run_in_threadpool(answer, caller, message.model_validate_json(body))
            except (asyncio.TimeoutError, ClientDisconnect):
                raise HTTPException(408, "the body did not arrive") from None
            except ValidationError:
                raise HTTPException(422, f"the body is not a valid {message.__name__}") from None
            except UnavailableError as error:
                _log.error("%s", error)
                raise HTTPException(503, "the database is unavailable") from None
            return Response(reply, media_type="application/json")

        return respond

    app.post("/v1/join")(endpoint(Position, service.join))
    app.post("/v1/upload")(endpoint(Batch, service.upload))
    app.post("/v1/download")(endpoint(PageRequest, service.download))
    return app


async def _read(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"the body is larger than {MAX_REQUEST_BYTES} bytes")
    return body
