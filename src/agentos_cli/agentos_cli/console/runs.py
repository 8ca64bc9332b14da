"""The runs page's API."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from agentos_cli.views import Json
from agentos_core.audit import FOLDER
from agentos_core.audit_check import verify_audit
from agentos_core.paths import home
from agentos_core.plan import Step
from agentos_core.records import PICTURE, RESULT

PAGE = 30
api = APIRouter(prefix="/api/runs")


@api.get("")
def listing(before: str = "") -> Json:
    """The newest first. A folder's name begins with its time."""
    folders = (home() / "runs").glob("*")
    older = sorted((f for f in folders if not before or f.name < before), reverse=True)
    return {"runs": [_heading(folder) for folder in older[:PAGE]], "more": len(older) > PAGE}


@api.get("/{name}")
def details(name: str) -> Json:
    folder = _folder(name)
    result, audit = _first_line(folder / RESULT), verify_audit(folder)
    return _heading(folder) | {
        "folder": str(folder),
        "message": result.get("message", ""),
        "steps": [
            {"text": str(Step(step["tool"], step["args"])), "ok": step["ok"]}
            for step in result.get("steps", ())
        ],
        "failures": result.get("failures", ()),
        "timing": result.get("timing"),
        "audit": {"state": audit.state, "message": audit.message},
        "picture": (folder / PICTURE).is_file(),
    }


@api.get("/{name}/picture")
def picture(name: str) -> FileResponse:
    if not (path := _folder(name) / PICTURE).is_file():
        raise HTTPException(404, "that run has no picture")
    return FileResponse(path)


def _folder(name: str) -> Path:
    folder = home() / "runs" / name
    if not (name[:1].isdigit() and len(name) < 64 and folder.is_dir()):
        raise HTTPException(404, "there is no such run")
    return folder


def _heading(folder: Path) -> Json:
    request, result = _first_line(folder / FOLDER / "decisions.jsonl"), _first_line(folder / RESULT)
    answered = result.get("decision") == "answer"
    return {
        "name": folder.name,
        "outcome": "answer" if answered else result.get("outcome", "unfinished"),
        "goal": result.get("goal") or request.get("goal", ""),
        **{key: request.get(key, "") for key in ("time", "instruction", "robot")},
    }


def _first_line(path: Path) -> dict[str, Any]:
    """Nothing for a run that is under way or damaged: it must not hide the others."""
    with suppress(OSError, ValueError, TypeError), path.open("rb") as file:
        return dict(json.loads(file.readline()))
    return {}
