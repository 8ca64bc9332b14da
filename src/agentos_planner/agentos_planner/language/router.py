"""The router: act, look first, ask, or go to the cloud, whichever is expected to cost least."""

import logging
import threading
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from agentos_core.files import Schema
from agentos_core.language import Route
from agentos_planner.language.calibration import Calibration, Features, Sample

Doubt = Literal["sketch", "name", "place", "unsupported"]

# Costs are counted in questions. A wrong act is as bad as asking seven times, so the robot
# acts from 6/7 sure.
WRONG_ACT = 7.0
COSTS: dict[Route, float] = {"observe": 0.4, "escalate": 0.25}
OUTCOMES_VERSION = 1
OUTCOMES_USED = 2000
_PRIOR_TRIES = 4.0  # half of which helped
_FADING = 0.97  # so that a route which stopped helping is tried again some day
_log = logging.getLogger(__name__)


class Outcome(Schema):
    """One line of what a robot has learned. A later line with the same `id` replaces it."""

    version: Annotated[int, Field(ge=1, le=OUTCOMES_VERSION)] = OUTCOMES_VERSION
    id: str
    model: str = ""
    route: Route
    doubt: Doubt | None = None
    features: dict[str, float] = {}
    good: bool
    """The reading was right; or, with a `doubt`, the route settled it."""
    weight: Annotated[float, Field(gt=0, le=1)] = 1.0


class Router:
    """Thread-safe. With a `journal`, what it learns outlasts it."""

    def __init__(self, trained: Calibration, journal: Path | None = None, model: str = "") -> None:
        """`model` names the reader: how often another one was right says nothing about it."""
        self._trained, self._journal, self._model = trained, journal, model
        self._lock = threading.Lock()
        self._outcomes: deque[Outcome] = deque(maxlen=OUTCOMES_USED)
        with suppress(OSError):
            lines = journal.read_bytes().splitlines() if journal else []
            for line in lines[-OUTCOMES_USED:]:
                with suppress(ValidationError):  # a line torn by a crash
                    self._outcomes.append(Outcome.model_validate_json(line))
        self._refit()

    def confidence(self, features: Features) -> float:
        return self._current.probability(features)

    def acts_on(self, confidence: float) -> bool:
        return (1 - confidence) * WRONG_ACT <= 1

    def worth_trying(self, route: Route, doubt: Doubt) -> bool:
        """Whether the route saves more questions than it costs, going by its record."""
        helped, tried = self._record[route, doubt]
        return (helped + _PRIOR_TRIES / 2) / (tried + _PRIOR_TRIES) > COSTS[route]

    def learn(self, outcome: Outcome) -> None:
        outcome = outcome.model_copy(update={"model": self._model})
        with self._lock:
            self._outcomes.append(outcome)
            self._refit()
            if not self._journal:
                return
            try:
                self._journal.parent.mkdir(parents=True, exist_ok=True)
                with self._journal.open("a", encoding="utf-8") as file:
                    # Starting on a new line keeps a torn one from spoiling this.
                    file.write("\n" + outcome.model_dump_json(exclude_none=True))
            except OSError as error:
                _log.warning("cannot keep what the router learns: %s", error)

    def _refit(self) -> None:
        latest = {outcome.id: outcome for outcome in self._outcomes}.values()
        samples = [
            Sample(o.features, o.good, o.weight)
            for o in latest
            if not o.doubt and o.model == self._model
        ]
        record: defaultdict[tuple[Route, Doubt], tuple[float, float]] = defaultdict(lambda: (0, 0))
        for age, outcome in enumerate(reversed(latest)):
            if outcome.doubt:
                helped, tried = record[outcome.route, outcome.doubt]
                weight = _FADING**age
                record[outcome.route, outcome.doubt] = (
                    helped + weight * outcome.good,
                    tried + weight,
                )
        self._current, self._record = self._trained.updated(samples), record
