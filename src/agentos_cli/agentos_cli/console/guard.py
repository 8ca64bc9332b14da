"""The door of the console. Nothing passes without the token, and there are no cookies to borrow."""

import secrets

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 32_000_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src blob:; base-uri 'self'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)


class Guard:
    """The token comes as `?token=`, as a bearer's, or as the first folder of the path.

    Pages use the last, so that their relative addresses carry it.
    """

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def reply(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        folder, _, rest = scope["path"][1:].partition("/")
        elsewhere = (
            QueryParams(scope["query_string"]).get("token", ""),
            headers.get("Authorization", "").removeprefix("Bearer "),
        )
        app = self._app
        if self._is_token(folder):
            scope = {**scope, "path": f"/{rest}"}
        elif not any(map(self._is_token, elsewhere)):
            app = refusal(401, "open the address that `agentos console` printed, with its token")
        if app is self._app and "Transfer-Encoding" in headers:
            app = refusal(411, "a request must state its length")
        elif app is self._app and int(headers.get("Content-Length", 0)) > MAX_BODY_BYTES:
            app = refusal(413, f"the request is past the limit of {MAX_BODY_BYTES // 10**6} MB")
        await app(scope, receive, reply)

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._token.encode())
