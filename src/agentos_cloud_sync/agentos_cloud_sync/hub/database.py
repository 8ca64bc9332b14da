"""Opening the hub's database, its transactions, and errors that show no password or payload."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from agentos_cloud_sync.hub.schema import FORMAT, formats, metadata
from agentos_core.errors import InputError, UnavailableError
from agentos_core.paths import home

WAIT_S = 20
_CREATION_LOCK = int.from_bytes(b"AOSH", "big")
# The default journal is deleted at each commit, whereas a write-ahead log keeps withdrawn text.
_PRAGMAS = ("synchronous = EXTRA", "secure_delete = ON", "cache_size = -65536")


class Database:
    """`location` is a PostgreSQL URL, an SQLite file, or empty for the one under AGENTOS_HOME."""

    def __init__(self, location: str = "") -> None:
        url = _url(location)
        self._sqlite = url.get_backend_name() == "sqlite"
        self.name = str(
            url.database if self._sqlite else url.set(drivername="postgresql", query={})
        )
        self.insert = sqlite.insert if self._sqlite else postgresql.insert
        with self._explaining():
            self._engine = _sqlite_engine(url) if self._sqlite else _postgres_engine(url)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """All or nothing, and on disk when it ends."""
        with self._explaining(), self._engine.begin() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def scrub(self) -> None:
        """secure_delete misses copies of rows that moved between pages. PostgreSQL has its own."""
        if self._sqlite:
            with self._explaining(), self._engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def close(self) -> None:
        self._engine.dispose()

    def _open(self) -> None:
        with self.transaction() as connection:
            if not self._sqlite:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_CREATION_LOCK)))
            tables = sa.inspect(connection).get_table_names()
            if formats.name not in tables:
                if tables and self._sqlite:
                    raise InputError(f"{self.name}: an SQLite file, but not an AgentOS hub's")
                metadata.create_all(connection)
                connection.execute(formats.insert().values(version=FORMAT))
            if (version := connection.execute(formats.select()).scalar_one()) > FORMAT:
                raise InputError(
                    f"{self.name}: its format is {version}, and this release reads up to {FORMAT}; "
                    "upgrade AgentOS"
                )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.SQLAlchemyError, OSError) as error:
            # Later lines may quote a row.
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise UnavailableError(f"cannot use the hub's database {self.name}: {cause}") from None


def _url(location: str) -> sa.URL:
    if "://" not in location:
        path = Path(location).expanduser() if location else home() / "hub" / "hub.sqlite"
        return sa.URL.create("sqlite", database=str(path.absolute()))
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    # An '@' that is left over belongs to a password, and would be printed as part of the host.
    if not url or url.get_backend_name() not in ("postgres", "postgresql") or "@" in f"{url.host}":
        raise InputError("--db: give a file's path, or postgresql://USER:PASSWORD@HOST/DATABASE")
    return url.set(drivername="postgresql+psycopg")


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    path = Path(str(url.database))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    # With one connection, threads queue for it in place of polling for the file's lock.
    engine = sa.create_engine(
        url,
        pool_size=1,
        max_overflow=0,
        pool_timeout=WAIT_S,
        hide_parameters=True,
        connect_args={"timeout": WAIT_S, "isolation_level": None},
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url.update_query_dict({"connect_timeout": str(WAIT_S), **url.query}),
            # What is read after a site's lock must include what its last holder wrote.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            pool_timeout=WAIT_S,
            hide_parameters=True,
        )
    except ImportError:
        raise UnavailableError("PostgreSQL needs: pip install 'agentos[postgres]'") from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        with closing(connection.cursor()) as cursor:
            cursor.execute("SET synchronous_commit = on")
        connection.commit()

    return engine
