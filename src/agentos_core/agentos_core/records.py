"""A run's folder, and the records in it."""

import json
import secrets
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any

from agentos_core.errors import UnavailableError
from agentos_core.paths import home
from agentos_core.retention import limit_bytes, make_room_for
from agentos_core.task import Result

RESULT_VERSION = 1
RESULT = "result.json"
PICTURE = "route.png"
FILM = "run.mp4"


def new_run_dir() -> Path:
    runs, limit = home() / "runs", limit_bytes()
    try:
        runs.mkdir(parents=True, exist_ok=True)
        run = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-", dir=runs))
    except OSError as error:
        message = f"cannot keep run records in {runs}: {error.strerror}; set AGENTOS_HOME"
        raise UnavailableError(message) from None
    make_room_for(run, limit, RESULT)
    return run


def save_result(result: Result) -> None:
    save(Path(result.run_dir) / RESULT, {"version": RESULT_VERSION} | result.as_json())


def save(path: Path, content: dict[str, Any]) -> Path:
    # All who follow a task save its result, at the same moment.
    partial = path.with_suffix(f".{secrets.token_hex(4)}.partial")
    try:
        partial.write_text(json.dumps(content) + "\n", encoding="utf-8")
        return partial.replace(path)
    except OSError as error:
        raise UnavailableError(f"cannot write {path}: {error.strerror}") from None
