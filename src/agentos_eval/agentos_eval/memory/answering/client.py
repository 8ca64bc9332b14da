"""The endpoint over a long run: requests are tried again, and failures are counted."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from time import sleep

from agentos_core.errors import UnavailableError
from agentos_core.settings import ModelSettings
from agentos_planner.cloud.clearance import PublicData
from agentos_planner.cloud.endpoint import Answer, Endpoint, Form, Question

_TRIES = 3
_MOST_FAILURES_IN_A_ROW = 5


class NoReplyError(Exception):
    """Every try of one request failed."""


class Client:
    """For public data sets only, which skip the privacy gate.

    `asked` and `failed` count requests by role.
    """

    def __init__(self, settings: ModelSettings, progress: Callable[[str], None]) -> None:
        if not settings.cloud_url:
            raise UnavailableError("scoring answers needs an endpoint: give --cloud-url")
        self._endpoint, self._progress = Endpoint(settings), progress
        self.asked: Counter[str] = Counter()
        self.failed: Counter[str] = Counter()
        self._in_a_row: Counter[str] = Counter()
        self._has_replied, self._failure = False, ""

    def ask(self, question: Question[Form, Answer]) -> Answer:
        question, role = replace(question, leave=PublicData()), question.role
        self.asked[role] += 1
        for _ in range(_TRIES):
            self._wait_for_endpoint()
            answer = self._endpoint.ask(question, self._log, lambda: None)
            if answer is not None:
                self._has_replied, self._in_a_row[role] = True, 0
                return answer
            self._progress(f"a request to the {role} failed: {self._failure}")
        self.failed[role] += 1
        self._in_a_row[role] += 1
        if self._in_a_row[role] == _MOST_FAILURES_IN_A_ROW:
            raise self.unusable()
        raise NoReplyError

    def unusable(self) -> UnavailableError:
        return UnavailableError(f"the endpoint is not usable: {self._failure}")

    def _wait_for_endpoint(self) -> None:
        while not self._endpoint.available:
            # A wrong address or key is not worth waiting for.
            if not self._has_replied:
                raise self.unusable()
            sleep(1)

    def _log(self, _kind: str, failure: str = "", **_content: object) -> None:
        self._failure = failure or self._failure
