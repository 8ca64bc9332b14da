import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Begun last, one of these would keep a single worker busy while the others had finished.
LONG_FILES = ("test_running_nodes.py", "test_benchmarks.py", "test_recovery.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in LONG_FILES)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENTOS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def rollouts_run_once(request):
    from rollouts import Pool, submit_once  # Not before numpy's threads have been limited.

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("fresh_rollouts"):
            patch.setattr(Pool, "submit", submit_once)
        yield
