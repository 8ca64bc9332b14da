"""Attempting many episodes at once: on this computer's processors, or on a Dask cluster."""

import os
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import yaml

from agentos_core.errors import UnavailableError
from agentos_core.files import beside, read_yaml
from agentos_eval.cluster import dask_client
from agentos_eval.world.episode import Episode
from agentos_eval.world.scoring.score import Score
from agentos_eval.world.worker import Entry, Worker

_Files = dict[str, bytes]


class _Crew:
    """As many workers as there have been attempts at once."""

    def __init__(self) -> None:
        self._all: list[Worker] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()

    def attempt(self, episode: Episode, entry: Entry, bag: Path) -> Score:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            self._all.append(worker := Worker())
        try:
            return worker.attempt(episode, entry, bag)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._all:
            worker.close()


def on_pool(
    episodes: Sequence[Episode], entry: Entry, bags: Path, workers: int
) -> Generator[Score, None, None]:
    """Each score as it comes."""
    with ThreadPoolExecutor(workers, "episode") as threads, closing(_Crew()) as crew:
        futures = [threads.submit(crew.attempt, each, entry, bags / each.id) for each in episodes]
        try:
            yield from (future.result() for future in as_completed(futures))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def on_dask(
    episodes: Sequence[Episode], entry: Entry, bags: Path, address: str, release: str
) -> Generator[Score, None, None]:
    """The maps go out and the bags come back, so the workers need share no folder."""
    client = dask_client(address)
    import distributed

    run = secrets.token_hex(4)
    with client:
        futures = [
            client.submit(_remotely, run, release, each, entry, _files(each.world), pure=False)
            for each in episodes
        ]
        done = distributed.as_completed(futures, loop=client.loop)
        del futures  # so that the cluster can drop each bag once it has been fetched
        try:
            for future in done:
                score, files = future.result()
                _unpack(files, bags / score.id)
                yield score
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise UnavailableError(f"--dask: the cluster failed: {error!r}") from None
        finally:
            with suppress(OSError):
                client.run(_dismiss, run, on_error="ignore")


_crews: defaultdict[str, _Crew] = defaultdict(_Crew)


def _remotely(
    run: str, release: str, episode: Episode, entry: Entry, files: _Files
) -> tuple[Score, _Files]:
    if version("agentos") != release:
        raise UnavailableError(f"--dask: a worker has AgentOS {version('agentos')}, not {release}")
    with tempfile.TemporaryDirectory(prefix="agentos-") as scratch:
        root, bag = Path(scratch, "files"), Path(scratch, "bag")
        _unpack(files, root)
        world = _with_paths(episode.world, lambda path: f"{root}{path}")
        score = _crews[run].attempt(episode.model_copy(update={"world": world}), entry, bag)
        written = (path for path in bag.rglob("*") if path.is_file())
        return score, {str(path.relative_to(bag)): path.read_bytes() for path in written}


def _dismiss(run: str) -> None:
    _crews.pop(run, _Crew()).close()


def _with_paths(world: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    moved = dict(world) | {
        key: change(world[key]) for key in ("map", "keepout", "contracts") if world.get(key)
    }
    if world.get("floors"):
        moved["floors"] = {name: change(path) for name, path in world["floors"].items()}
    if (profile := world["robot"].get("profile") or "").startswith("/"):
        moved["robot"] = world["robot"] | {"profile": change(profile)}
    return moved


def _files(world: Mapping[str, Any]) -> _Files:
    """Those that a scene names, and the pictures and bodies that they name."""
    files: _Files = {}

    def take(reference: str) -> str:
        document = read_yaml(path := Path(reference))
        for key in document.keys() & {"image", "urdf"}:
            if (named := beside(path, document[key])).is_file():
                files[os.path.relpath(named, "/")] = named.read_bytes()
                document[key] = os.path.relpath(named, path.parent)
        files[os.path.relpath(path, "/")] = yaml.safe_dump(document).encode()
        return reference

    _with_paths(world, take)
    return files


def _unpack(files: _Files, folder: Path) -> None:
    for name, content in files.items():
        if not (path := (folder / name).resolve()).is_relative_to(folder.resolve()):
            raise UnavailableError(f"--dask: {name} lies outside its folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
