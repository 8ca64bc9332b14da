"""The memory page's API."""

from base64 import b64encode
from collections.abc import Sequence

from fastapi import APIRouter
from fastapi.params import Depends

from agentos.memories import locate_memory, open_memory
from agentos_cli.console.body import Body
from agentos_cli.console.station import Station
from agentos_cli.views import Json
from agentos_core.recall import Evidence


class Query(Body):
    text: str


def router(station: Station, paced: Depends) -> APIRouter:
    api = APIRouter(prefix="/api")

    @api.post("/memory", dependencies=[paced])
    def ask(query: Query) -> Json:
        """An answer with what it rests on; without one, whatever comes nearest."""
        memory = station.desk.agent.memory
        found = memory.ask(query.text)
        evidence = found.evidence or memory.search(query.text).evidence
        pictures = _pictures(station, evidence)
        shown = [vars(each) | {"picture": pictures.get(each.node)} for each in evidence]
        return {"answer": found.answer, "message": found.message, "evidence": shown}

    return api


def _pictures(station: Station, evidence: Sequence[Evidence]) -> dict[int, str]:
    """They are read from the robot's file, since no service carries them."""
    agent, pictured = station.desk.agent, [each for each in evidence if each.image]
    if not pictured:
        return {}
    file = locate_memory(station.scene.site.source, agent.name, agent.mode == "REAL", "")
    if not file.exists():
        return {}
    with open_memory(file=file) as memory:
        jpegs = {each.node: memory.image(each) for each in pictured}
    return {
        node: f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
        for node, jpeg in jpegs.items()
        if jpeg
    }
