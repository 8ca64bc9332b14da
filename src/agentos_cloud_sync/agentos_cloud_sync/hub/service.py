"""What the hub does for a robot's requests, each in one transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from fastapi import HTTPException
from pydantic import ValidationError

from agentos_cloud_sync.hub.database import Database
from agentos_cloud_sync.hub.limits import Limits
from agentos_cloud_sync.hub.schema import robots, sites
from agentos_cloud_sync.hub.site import Site
from agentos_cloud_sync.hub.tokens import Caller
from agentos_cloud_sync.protocol import Batch, PageRequest, Position, Receipt, Refusal, Welcome
from agentos_core.fleet import Upload


def unauthorized() -> HTTPException:
    return HTTPException(401, "unknown or revoked token", {"WWW-Authenticate": "Bearer"})


class Service:
    """Each request returns the JSON of its reply."""

    def __init__(self, database: Database, limits: Limits) -> None:
        self.database, self.limits = database, limits
        self._swept: dict[str, int] = {}

    def join(self, caller: Caller, position: Position) -> str:
        with self._visit(caller) as (site, robot):
            member = robot.member
            if not _agree(site, robot, position):
                member = secrets.token_hex(16)
                site.withdraw_all(caller.robot)
                _update(site, caller, member=member, joined=site.head, batch=0, served=0)
        return Welcome(member=member, robot=caller.robot, site=caller.site).model_dump_json()

    def upload(self, caller: Caller, batch: Batch) -> str:
        uploads: dict[int, Upload] = {}
        refused: dict[int, Refusal] = {}
        for index, item in enumerate(batch.items):
            try:
                uploads[index] = Upload.model_validate(item)
            except ValidationError:
                refused[index] = "invalid"
                # The robot no longer stands by what this one was to replace, so that is withdrawn.
                with suppress(ValidationError, KeyError, TypeError):
                    uploads[index] = Upload(id=item["id"], version=item["version"])
        with self._visit(caller, batch.position) as (site, _):
            over = site.store(caller.robot, uploads, refused, self.limits)
            refused.update(dict.fromkeys(over, "quota"))
            _update(site, caller, batch=batch.position.sent)
        return Receipt(refused=refused).model_dump_json()

    def download(self, caller: Caller, asked: PageRequest) -> str:
        with self._visit(caller, asked.position) as (site, robot):
            page, after = site.page(caller.robot, robot.joined, asked.position.cursor, asked.limit)
            if after > robot.served:
                _update(site, caller, served=after)
        return page

    def sweep(self) -> None:
        with self.database.transaction() as connection:
            heads = dict(connection.execute(sa.select(sites.c.name, sites.c.head)).all())
        erased = False
        for name in heads:
            with self.database.transaction() as connection:
                erased |= Site(self.database, connection, name).sweep(self.limits)
        if erased or heads != self._swept:
            self.database.scrub()
        self._swept = heads

    @contextmanager
    def _visit(
        self, caller: Caller, position: Position | None = None
    ) -> Iterator[tuple[Site, Any]]:
        with self.database.transaction() as connection:
            site = Site(self.database, connection, caller.site)
            # Again, under the lock: it may have been revoked while the body was read.
            robot = site.run(robots.select().where(robots.c.token == caller.token_hash)).first()
            if not robot:
                raise unauthorized()
            if position and not _agree(site, robot, position):
                raise HTTPException(409, "that position is not this hub's; join again")
            yield site, robot


def _agree(site: Site, robot: Any, position: Position) -> bool:
    """Only the robot moves its own row, so other robots' traffic cannot hide a restored backup."""
    return bool(
        position.member == robot.member
        and position.confirmed <= robot.batch <= position.sent
        and position.cursor <= robot.served
        and site.pruned <= max(position.cursor, robot.joined)
    )


def _update(site: Site, caller: Caller, **values: object) -> None:
    site.run(robots.update().where(robots.c.token == caller.token_hash).values(values))
