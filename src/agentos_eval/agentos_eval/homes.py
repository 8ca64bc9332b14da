"""A benchmark's own AGENTOS_HOME, so that it neither reads nor fills the user's."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch


def at_home(home: Path) -> AbstractContextManager[object]:
    return patch.dict(os.environ, AGENTOS_HOME=str(home))


@contextmanager
def own_home() -> Iterator[Path]:
    with TemporaryDirectory(prefix="agentos-") as home, at_home(Path(home)):
        yield Path(home)
