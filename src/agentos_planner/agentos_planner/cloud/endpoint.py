"""Asking the endpoint one question: cleared, logged, limited in time and size, never retried."""

import asyncio
import os
import threading
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, field
from functools import cache
from time import monotonic
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from agentos_core.settings import CLOUD_KEY_VARIABLE, ModelSettings
from agentos_planner.cloud.clearance import Clearance, Leave, PublicData, Refusal

Log = Callable[..., None]
"""Called as `log(kind, **content)`, to write one audit record."""

STAY_AWAY_S = 60.0
_LONGEST_AWAY_S = 3600.0
_MOST_REPLY_TOKENS = 4096
_POLL_S = 0.05
_ERROR_CHARS = 300


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, defer_build=True)


Form = TypeVar("Form", bound=Reply)
Answer = TypeVar("Answer")


class NonsenseError(Exception):
    """A reply that has the right form, but cannot be used."""


@dataclass(frozen=True)
class Question(Generic[Form, Answer]):
    """`context` has been masked. `definitions` narrow parts of the form's JSON schema."""

    role: str
    instructions: str
    context: str
    form: type[Form]
    interpret: Callable[[Form], Answer]
    definitions: Mapping[str, Any] = field(default_factory=dict)
    examples: Sequence[tuple[str, str]] = ()
    """Made-up contexts, each with its reply."""
    images: Sequence[bytes] = ()
    """JPEG files that follow the context. They cannot be masked, so each needs its own leave."""
    leave: Leave = field(default=Refusal("The gate has not seen it."), kw_only=True)

    @property
    def withheld(self) -> str:
        """The kind of cause for which it may not be sent, or ""."""
        if isinstance(self.leave, PublicData):
            return ""
        if self.leave == Clearance(self.context, tuple(self.images)):
            return ""
        if self.images and isinstance(self.leave, Clearance):
            return "It has a picture."
        refused = self.leave.cause if isinstance(self.leave, Refusal) else ""
        return refused or "It is not what the gate cleared."

    def body(self, model: str) -> dict[str, Any]:
        schema = self.form.model_json_schema()
        if self.definitions:
            schema["$defs"] |= self.definitions
        turns: list[tuple[str, object]] = [("system", self.instructions)]
        for context, reply in self.examples:
            turns += [("user", context), ("assistant", reply)]
        urls = (f"data:image/jpeg;base64,{b64encode(image).decode()}" for image in self.images)
        pictures = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
        parts = [{"type": "text", "text": self.context}, *pictures]
        turns.append(("user", parts if pictures else self.context))
        return {
            "model": model,
            "messages": [{"role": role, "content": content} for role, content in turns],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": self.role, "strict": True, "schema": schema},
            },
            "max_completion_tokens": _MOST_REPLY_TOKENS,
        }


class _Message(BaseModel, defer_build=True):
    content: str


class _Choice(BaseModel, defer_build=True):
    message: _Message


class _Completion(BaseModel, defer_build=True):
    choices: Annotated[list[_Choice], Field(min_length=1)]


class _ExchangeError(Exception):
    def __init__(self, message: str, away_s: float = 0.0) -> None:
        super().__init__(message)
        self.away_s = away_s


class Endpoint:
    """Thread-safe."""

    def __init__(self, settings: ModelSettings) -> None:
        from agentos_planner.cloud import wire

        self._wire, self._settings = wire, settings
        self._key = os.environ.get(CLOUD_KEY_VARIABLE, "").strip()
        self._away_until = 0.0

    @property
    def available(self) -> bool:
        return monotonic() >= self._away_until

    def ask(
        self, question: Question[Form, Answer], log: Log, check_not_stopped: Callable[[], None]
    ) -> Answer | None:
        """None on any failure. Whatever `check_not_stopped` raises ends the exchange at once."""
        if not self.available:
            return None
        check_not_stopped()
        if cause := question.withheld:
            log("cloud_withheld", role=question.role, cause=cause)
            return None
        body = question.body(self._settings.cloud_model)
        address = self._settings.cloud_url.partition("?")[0]
        log("cloud_request", role=question.role, url=address, body=body)
        began, content, answer = monotonic(), "", None
        failure = "the task did not wait for the reply"
        try:
            content = self._exchange(body, check_not_stopped)
            answer = question.interpret(question.form.model_validate_json(_unfenced(content)))
            failure = ""
        except _ExchangeError as error:
            failure = str(error)
            self._away_until = max(self._away_until, monotonic() + error.away_s)
        except ValidationError:
            failure = "the reply is not in the form that was asked for"
        except NonsenseError as error:
            failure = str(error)
        finally:
            seconds = round(monotonic() - began, 3)
            log("cloud_reply", role=question.role, reply=content, failure=failure, seconds=seconds)
        return answer

    def _exchange(self, body: dict[str, Any], check_not_stopped: Callable[[], None]) -> str:
        limit = self._settings.cloud_timeout
        deadline = monotonic() + limit
        posting = self._wire.post(self._settings.cloud_url, self._key, body)
        future = asyncio.run_coroutine_threadsafe(posting, _event_loop())
        try:
            while not wait([future], _POLL_S).done:
                check_not_stopped()
                if monotonic() > deadline:
                    raise _ExchangeError(f"no reply within {limit:g} s", STAY_AWAY_S)
        finally:
            future.cancel()
        if error := future.exception():
            # Only its type: the text of an error can quote a header.
            cause = type(error.__cause__ or error).__name__
            raise _ExchangeError(f"the exchange failed ({cause})", STAY_AWAY_S)
        return self._content(*future.result())

    def _content(self, status: int, retry_after: str, reply: bytes) -> str:
        if status != 200:
            # A complaint about the key may quote a part of it.
            text = "" if status in (401, 403) else self._without_key(reply.decode(errors="replace"))
            asked_s = float(retry_after) if retry_after.isdecimal() else 0.0
            raise _ExchangeError(
                f"HTTP {status}: {text[:_ERROR_CHARS]}".removesuffix(": "),
                min(max(asked_s, STAY_AWAY_S), _LONGEST_AWAY_S),
            )
        if len(reply) > self._wire.MAX_REPLY_BYTES:
            raise _ExchangeError(f"the reply is past {self._wire.MAX_REPLY_BYTES} bytes")
        return self._without_key(_Completion.model_validate_json(reply).choices[0].message.content)

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _unfenced(content: str) -> str:
    """An endpoint that ignores the schema often wraps its JSON in a Markdown fence."""
    return content.strip().removeprefix("```json").strip("`")


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Exchanges run here, since only a coroutine can be cancelled in the middle of a read."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="cloud", daemon=True).start()
    return loop
