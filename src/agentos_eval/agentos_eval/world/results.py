"""A benchmark run's folder, from which an interrupted run goes on."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from agentos_core.errors import InputError
from agentos_core.files import Schema, parse_json, read_bytes, read_json
from agentos_core.records import save
from agentos_eval.world.episode import Episode
from agentos_eval.world.scoring.score import Score

REPORT = "report.html"
_RUN, _LOCK = "run.json", ".lock"


class _Kept(Schema):
    episode: str
    score: Score


class Results:
    """`identity` is all that the scores depend on, but for the episodes."""

    def __init__(self, folder: Path, identity: Mapping[str, Any], *, afresh: bool) -> None:
        self.bags, self._scores = folder / "bags", folder / "scores"
        self._lock = FileLock(folder / _LOCK)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not (folder / _RUN).exists() and {each.name for each in folder.iterdir()} - {_LOCK}:
                raise InputError(f"--out: {folder} holds other files; give a new folder")
            self._lock.acquire(timeout=0)
            if (folder / _RUN).exists() and not afresh:
                _check_same(folder / _RUN, identity)
            for each in (self.bags, self._scores):
                if afresh:
                    shutil.rmtree(each, ignore_errors=True)
                each.mkdir(exist_ok=True)
        except Timeout:
            raise InputError(f"another run is using {folder}; give another --out") from None
        except OSError as error:
            raise InputError(f"--out: cannot write to {folder}: {error.strerror}") from None
        save(folder / _RUN, dict(identity))

    def kept(self, episode: Episode) -> Score | None:
        """Its score, if that very episode has one. If not, what is left of an attempt goes."""
        file = self._scores / f"{episode.id}.json"
        if file.exists() and (kept := read_json(_Kept, file)).episode == _digest(episode):
            return kept.score
        file.unlink(missing_ok=True)
        shutil.rmtree(self.bags / episode.id, ignore_errors=True)
        return None

    def keep(self, episode: Episode, score: Score) -> None:
        content = {"episode": _digest(episode), "score": score.as_json()}
        save(self._scores / f"{episode.id}.json", content)

    def close(self) -> None:
        self._lock.release()


def _check_same(file: Path, identity: Mapping[str, Any]) -> None:
    before = parse_json(read_bytes(file), file)
    for key, value in identity.items():
        if (theirs := before.get(key) if isinstance(before, dict) else None) != value:
            raise InputError(
                f"--out: {file.parent} holds results for the {key} {theirs}, not {value}; "
                "give another folder"
            )


def _digest(episode: Episode) -> str:
    return hashlib.sha256(episode.model_dump_json().encode()).hexdigest()[:16]
