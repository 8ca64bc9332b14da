"""Where shipped files, stored state and downloads live."""

import os
from pathlib import Path

import platformdirs

SHARE = Path(__file__).parent / "share"
DEMO_SCENE = SHARE / "maps" / "flat.yaml"


def find_scene(reference: str | Path) -> Path:
    """A scene file's path; `flat` and `works` are the demo scenes."""
    shipped = reference in ("flat", "works")
    return DEMO_SCENE.with_stem(str(reference)) if shipped else Path(reference).expanduser()


def home() -> Path:
    """The folder for everything that AgentOS stores; AGENTOS_HOME moves it."""
    chosen = os.environ.get("AGENTOS_HOME")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("agentos")
    )


def isaac_folder() -> Path:
    """Where stages are put for Isaac Sim, which must see them at the same path."""
    return cache() / "isaac"


def cache() -> Path:
    """The folder for files that can be fetched or computed again."""
    return platformdirs.user_cache_path("agentos")
