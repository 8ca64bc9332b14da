"""One HTTP exchange. This is the only module that imports `openai`, which is slow to load."""

import logging
from typing import Any

import httpx2
import openai

MAX_REPLY_BYTES = 256_000
_HEADERS = {
    "Content-Type": "application/json",
    "Accept": "application/json",
    "Accept-Encoding": "identity",
    "User-Agent": "agentos",
}

# Importing the library with OPENAI_LOG set has just turned its logging on.
logging.getLogger("openai").setLevel(logging.WARNING)


class _Transport(httpx2.AsyncHTTPTransport):
    """Sends our own headers only, and reads a bounded reply.

    The library adds the platform's details, and whatever the OPENAI_* variables hold.
    """

    def __init__(self, key: str) -> None:
        super().__init__()
        self._headers = _HEADERS | ({"Authorization": f"Bearer {key}"} if key else {})

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        plain = httpx2.Request("POST", request.url, headers=self._headers, content=request.content)
        response, body = await super().handle_async_request(plain), b""
        try:
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    break
        finally:
            await response.aclose()
        # Without its other headers, a reply can neither redirect nor be unpacked to any size.
        headers = [pair for pair in response.headers.raw if pair[0].lower() == b"retry-after"]
        return httpx2.Response(
            response.status_code, headers=headers, stream=httpx2.ByteStream(body)
        )


async def post(url: str, key: str, body: dict[str, Any]) -> tuple[int, str, bytes]:
    """The status, the Retry-After header and the body. The caller keeps the time limit."""
    http = httpx2.AsyncClient(transport=_Transport(key), follow_redirects=False, trust_env=False)
    async with openai.AsyncOpenAI(
        base_url=url, api_key="unused", max_retries=0, timeout=None, http_client=http
    ) as client:
        try:
            response = (
                await client.chat.completions.with_raw_response.create(**body)
            ).http_response
        except openai.APIStatusError as error:
            response = error.response
    return response.status_code, response.headers.get("Retry-After", ""), response.content
