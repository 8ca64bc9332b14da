"""The live page's voice: recordings from a browser, and replies for it to play."""

import threading
from functools import cache
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.params import Depends

from agentos_cli.console import driving
from agentos_cli.console.station import Station
from agentos_core.errors import InputError
from agentos_perception.speech import Ears, Voice, spoken_reply


def router(station: Station, paced: Depends) -> APIRouter:
    api, loading = APIRouter(prefix="/api/voice"), threading.Lock()
    ears, voice = cache(Ears), cache(Voice)

    @api.post("/ready")
    def ready() -> None:
        with loading:
            ears()

    def understand(recording: bytes, asked: str) -> None:
        ready()
        heard = ears().hear(recording, station.scene.names)
        if heard.stop:
            station.desk.agent.stop()
        elif heard.text:
            driving.say(station, heard.text, asked)
        else:
            raise InputError("No speech was heard.")

    @api.post("/hear", dependencies=[paced])
    async def hear(request: Request, asked: str = "") -> None:
        await run_in_threadpool(understand, await request.body(), asked)

    @api.get("/lines/{number}")
    def speak(number: Annotated[int, Path(ge=1, lt=2**63)]) -> Response:
        lines = station.desk.agent.news(number - 1).lines
        if not lines or lines[0].number != number:
            raise HTTPException(404, "there is no such line")
        if not (text := spoken_reply(lines[0], station.scene.names)):
            return Response(status_code=204)
        return Response(voice().say(text), media_type="audio/wav")

    return api
