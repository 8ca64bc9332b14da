import secrets
from contextlib import closing

import psycopg
import pytest
from fleet_support import RunningHub, running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def hub_db(request, tmp_path):
    """An empty database of each kind, as --db takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "hub.sqlite")
    url, schema = request.getfixturevalue("postgres"), f"test_{secrets.token_hex(8)}"
    with psycopg.connect(url) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    return f"{url}?options=-csearch_path%3D{schema}"


@pytest.fixture
def hub(hub_db):
    """A running hub, on each kind of database."""
    with closing(RunningHub(hub_db)) as running:
        yield running


@pytest.fixture
def sqlite_hub(tmp_path):
    """For the tests that are not about the hub."""
    with closing(RunningHub(tmp_path / "hub.sqlite")) as running:
        yield running
