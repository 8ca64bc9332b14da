"""A robot's connection to its hub. The token goes to the address that was given, and no other."""

import re
import ssl
import time
from collections.abc import Sequence

import httpx2
from pydantic import BaseModel, ValidationError

from agentos_cloud_sync import protocol
from agentos_cloud_sync.protocol import Batch, Page, PageRequest, Position, Receipt, Welcome
from agentos_core.errors import InputError, UnavailableError
from agentos_core.files import Model
from agentos_core.fleet import Upload
from agentos_core.isolation import is_loopback

CONNECT_S = 5.0
REPLY_S = 30.0
MAX_RETRY_AFTER_S = 3600.0
_CAUSES = {
    401: "does not know the token, or it was revoked; get a new one with `agentos hub add`",
    404: "has no such API; check the address, and that the hub's release is this one",
    409: "lost its place with this robot; the next sync starts over. Is the token used twice?",
    413: "found the request too large; check the limit of a proxy before it",
    429: "limits the rate of requests; the rest follows later",
    503: "is unavailable, or cannot use its database",
}


class HubError(UnavailableError):
    """`retry_after` is the seconds that the hub asked for, and `status` its HTTP status; or 0."""

    def __init__(self, message: str, status: int = 0, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


def checked_url(url: str) -> str:
    """The hub's address, if a token may go there. No error repeats it: it may hold a secret."""
    try:
        parsed = httpx2.URL(url.strip())
        host = parsed.host
    except (httpx2.InvalidURL, UnicodeError):
        raise InputError("the hub's address is not a URL") from None
    if parsed.scheme not in ("http", "https") or not host or not 0 < (parsed.port or 1) < 2**16:
        raise InputError("the hub's address must be like https://HOST:PORT")
    if "@" in url or parsed.query or parsed.fragment:
        raise InputError("the hub's address must hold no name, password, query or fragment")
    if parsed.scheme == "http" and not is_loopback(host):
        raise InputError(f"plain HTTP is only for a hub on this machine; use https:// for {host}")
    return str(parsed).rstrip("/?#")


class HubClient:
    """`ca_file` holds the certificates to trust, in place of the system's."""

    def __init__(self, url: str, token: str, ca_file: str = "") -> None:
        self.url = checked_url(url)
        if not re.fullmatch(protocol.TOKEN, token.strip()):
            raise InputError("the hub's token is malformed; it is the word from `agentos hub add`")
        try:
            trust = ssl.create_default_context(cafile=ca_file) if ca_file else None
        except OSError as error:
            raise InputError(f"{ca_file}: no certificate to trust ({error.strerror})") from None
        if self.url.startswith("http:"):
            # It trusts nobody, which saves loading the system's certificates.
            trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._http = httpx2.Client(
            headers={
                "Authorization": f"Bearer {token.strip()}",
                "Content-Type": "application/json",
                "Accept-Encoding": "identity",
            },
            verify=trust or True,
            timeout=httpx2.Timeout(REPLY_S, connect=CONNECT_S),
            follow_redirects=False,
            trust_env=False,
        )

    def join(self, position: Position) -> Welcome:
        return self._post("join", position, Welcome)

    def upload(self, position: Position, items: Sequence[Upload]) -> Receipt:
        return self._post("upload", Batch(position=position, items=list(items)), Receipt)

    def download(self, position: Position) -> Page:
        page = self._post("download", PageRequest(position=position), Page)
        if page.cursor < position.cursor + page.more:
            raise HubError(f"the hub at {self.url} sent a page that leads no further")
        return page

    def close(self) -> None:
        self._http.close()

    def _post(self, path: str, message: BaseModel, reply: type[Model]) -> Model:
        content = message.model_dump_json(exclude_none=True)
        try:
            with self._http.stream("POST", f"{self.url}/v1/{path}", content=content) as response:
                if response.status_code != 200:
                    raise self._refusal(response)
                return reply.model_validate_json(self._read(response))
        except (httpx2.HTTPError, OSError) as error:
            # Other errors may quote what the peer sent, and it may have sent the token back.
            cause = error if isinstance(error, httpx2.ConnectError) else type(error).__name__
            raise HubError(f"cannot reach the hub at {self.url}: {cause}") from None
        except ValidationError:
            raise HubError(f"{self.url} does not answer as an AgentOS hub does") from None

    def _read(self, response: httpx2.Response) -> bytearray:
        body, deadline = bytearray(), time.monotonic() + REPLY_S
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > protocol.MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise HubError(f"the reply of the hub at {self.url} is too large or too slow")
        return body

    def _refusal(self, response: httpx2.Response) -> HubError:
        status, wait = response.status_code, response.headers.get("Retry-After", "")
        other = "redirects, which is not followed" if 300 <= status < 400 else "refused the request"
        return HubError(
            f"the hub at {self.url} {_CAUSES.get(status, other)} (HTTP {status})",
            status,
            min(float(wait), MAX_RETRY_AFTER_S) if wait.isdecimal() else 0.0,
        )
