"""The robots that a hub knows, and their tokens."""

import hashlib
import secrets
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel, Field

from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.schema import items, robots, sites
from agentos_cloud_sync.hub.site import Site
from agentos_cloud_sync.protocol import NAME
from agentos_core.errors import InputError, unknown
from agentos_core.files import validate


class _Names(BaseModel):
    robot: str = Field(pattern=NAME)
    site: str = Field(pattern=NAME)


class Caller(NamedTuple):
    site: str
    robot: str
    token_hash: str


def add_robot(database: Database, robot: str, site: str) -> str:
    """Returns its token, which cannot be had again. A revoked robot gets a new one."""
    validate(_Names, {"robot": robot, "site": site}, "a name is up to 64 letters, digits or '_.-'")
    token = f"aos_{secrets.token_urlsafe(32)}"
    with database.transaction() as connection:
        connection.execute(database.insert(sites).values(name=site).on_conflict_do_nothing())
        added = connection.execute(
            database.insert(robots)
            .values(site=site, name=robot, token=_hashed(token))
            .on_conflict_do_update(
                index_elements=robots.primary_key,
                set_={"token": _hashed(token)},
                where=robots.c.token.is_(None),
            )
            .returning(robots.c.name)
        )
        if not added.first():
            raise InputError(f"{robot} at {site} has a token; revoke it to get another")
    return token


def revoke_robot(database: Database, robot: str, site: str, *, withdraw: bool = False) -> int:
    """Returns how many items were withdrawn."""
    with database.transaction() as connection:
        known = connection.execute(sa.select(robots.c.site, robots.c.name)).all()
        if site not in (site_names := {row.site for row in known}):
            raise InputError(unknown("site", site, site_names))
        if robot not in (names := [row.name for row in known if row.site == site]):
            raise InputError(unknown("robot", robot, names))
        locked = Site(database, connection, site)
        update = robots.update().where(robots.c.site == site, robots.c.name == robot)
        connection.execute(update.values(token=None, **({"member": None} if withdraw else {})))
        withdrawn = locked.withdraw_all(robot) if withdraw else 0
    if withdrawn:
        database.scrub()
    return withdrawn


def list_robots(database: Database) -> list[dict[str, Any]]:
    own = (items.c.site == robots.c.site) & (items.c.robot == robots.c.name)
    query = sa.select(
        robots.c.site,
        robots.c.name.label("robot"),
        robots.c.token.is_(None).label("revoked"),
        sa.select(sa.func.count(items.c.expires)).where(own).scalar_subquery().label("items"),
    ).order_by(robots.c.site, robots.c.name)
    with database.transaction() as connection:
        return [dict(row) for row in connection.execute(query).mappings()]


def identify(database: Database, token: str) -> Caller | None:
    query = sa.select(robots.c.site, robots.c.name, robots.c.token)
    with database.transaction() as connection:
        row = connection.execute(query.where(robots.c.token == _hashed(token))).first()
    return Caller(*row) if row else None


def _hashed(token: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).hexdigest()
