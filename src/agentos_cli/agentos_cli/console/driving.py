"""The live page's API: the robot's state, and what a person says and decides."""

import asyncio
import logging
from concurrent.futures import Future
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.params import Depends
from fastapi.responses import JSONResponse
from pydantic import Field

from agentos_cli.console.body import Body
from agentos_cli.console.floors import floor_png
from agentos_cli.console.station import Station
from agentos_core.errors import AgentOSError, InputError, unknown
from agentos_core.task import Result


class Sentence(Body):
    text: str
    asked: str | None = None
    """The question that the page showed."""


class Decision(Body):
    plan: Annotated[str, Field(min_length=1, max_length=64)]


def say(station: Station, text: str, asked: str | None) -> None:
    """How it ends comes with the news."""
    if task := station.desk.say(text, asked):
        task.add_done_callback(_log_crash)


def router(station: Station, paced: Depends) -> APIRouter:
    api = APIRouter(prefix="/api")

    @api.get("/state")
    def state(
        source: str = "", after: Annotated[int, Query(ge=0, lt=2**63)] = 0, stamp: int = 0
    ) -> Response:
        return JSONResponse(station.state(source, after, stamp) if station.has_robot else {})

    @api.get("/floors/{name}")
    def floor(name: str) -> Response:
        floors = station.scene.site.floors
        if name not in floors:
            raise InputError(unknown("floor", name, floors))
        return Response(floor_png(floors[name]), media_type="image/png")

    @api.post("/say", dependencies=[paced])
    def hear(sentence: Sentence) -> None:
        say(station, sentence.text, sentence.asked)

    @api.post("/approve")
    def approve(decision: Decision) -> None:
        _require_waiting(station.desk.agent.approve(decision.plan), decision)

    @api.post("/reject")
    def reject(decision: Decision) -> None:
        _require_waiting(station.desk.agent.reject(decision.plan), decision)

    @api.post("/stop")
    async def stop() -> None:
        # Not on the threads that other requests use, and may all be holding.
        await asyncio.to_thread(station.desk.agent.stop)

    @api.post("/resume")
    def resume() -> None:
        station.desk.agent.resume()

    return api


def _require_waiting(waited: bool, decision: Decision) -> None:
    if not waited:
        raise InputError(f"plan {decision.plan} no longer waits for a decision")


def _log_crash(task: "Future[Result]") -> None:
    if (error := task.exception()) and not isinstance(error, AgentOSError):
        logging.getLogger(__name__).error("a task broke down", exc_info=error)
