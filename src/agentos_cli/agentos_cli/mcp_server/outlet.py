"""What a client is shown. Its model may be in a cloud, so by default the privacy gate decides."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from agentos.agent import Agent
from agentos_cli.mcp_server.memories import Sieve
from agentos_cli.views import Json, scene_json
from agentos_core.errors import AgentOSError, InputError
from agentos_core.goal import ROBOT, parse_goal
from agentos_core.recall import Recollection
from agentos_core.scene import Scene
from agentos_models.privacy import shared_gate
from agentos_planner.cloud.masking import Mask, messages_in
from agentos_planner.cloud.portraits import people_looks, portraits_of

PRIVATE = "(private)"
# The rest of a result's keys hold the project's own words, numbers and ids.
_WORDED = ("goal", "message", "reason", "notes", "verdict", "question", "latest", "args")
_SHOWN_OF_ALL = ("name", "kind", "floor", "floors", "state", "seen", "keepout")
_RECORDS_SIFTED = 200


class Outlet:
    """Shows everything as it is."""

    withholds = False

    def __init__(self, agent: Agent) -> None:
        self._agent = agent

    def meant(self, text: str) -> str:
        """What a client wrote, in the robot's own words."""
        return text

    def shown(self, content: Json) -> Json:
        """Of a task, a verdict or a status."""
        return content

    def scene(self) -> Json:
        return _described(self._agent.scene())

    def recall(self, text: str, k: int, *, ask: bool) -> Recollection:
        memory = self._agent.memory
        return (memory.ask if ask else memory.search)(text, k)


class GatedOutlet(Outlet):
    """Masks and withholds as for a cloud model. A placeholder keeps its meaning for the session."""

    withholds = True

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        shared_gate()  # without it nothing could be shown, so that is said at the start
        self._latest, self._lock = agent.scene(), threading.Lock()
        self._stand_ins: dict[str, str] = {}

    def meant(self, text: str) -> str:
        with self._masking() as mask:
            restored = mask.restored(text)
        if restored is None:
            raise InputError("that has a placeholder which stands for nothing; see the scene tool")
        return restored

    def shown(self, content: Json) -> Json:
        with self._masking(content.get("goal") or "") as mask:
            sieve = Sieve(self._latest, mask)

            def line(text: str, number: int) -> str:
                # The lines after a message's first are what the robot found and reported.
                found_there = number and sieve.names_the_secluded(text)
                return PRIVATE if found_there or mask.screening.sensitive(text) else mask.text(text)

            def hidden(value: object, *, worded: bool) -> object:
                if isinstance(value, dict):
                    return {k: hidden(v, worded=worded or k in _WORDED) for k, v in value.items()}
                if isinstance(value, list):
                    return [hidden(each, worded=worded) for each in value]
                if worded and isinstance(value, str):
                    return "\n".join(line(text, n) for n, text in enumerate(value.splitlines()))
                return value

            return {key: hidden(value, worded=key in _WORDED) for key, value in content.items()}

    def scene(self) -> Json:
        self._agent.scene()  # a robot that does not answer is an error, and no old scene
        with self._masking() as mask:
            whole = _described(self._latest)

            def places(entry: Json) -> list[str]:
                return [PRIVATE if n in mask.secluded else mask.name(n) for n in entry["within"]]

            def public(entry: Json) -> Json:
                kept = {key: entry[key] for key in _SHOWN_OF_ALL if key in entry}
                kept |= {"name": mask.name(entry["name"]), "within": places(entry)}
                kept |= {"aliases": [mask.text(alias) for alias in entry["aliases"]]}
                is_person = entry.get("kind") == "person"
                return kept if is_person else kept | {"status": mask.text(entry.get("status", ""))}

            robot = {key: whole["robot"][key] for key in ("floor", "profile")}
            return {"robot": robot | {"within": places(whole["robot"])}} | {
                part: [public(each) for each in whole[part] if each["name"] not in mask.secluded]
                for part in ("rooms", "things")
            }

    def recall(self, text: str, k: int, *, ask: bool) -> Recollection:
        found = super().recall(text, _RECORDS_SIFTED, ask=ask)
        with self._masking() as mask:
            return Sieve(self._latest, mask).sift(text, found, k)

    @contextmanager
    def _masking(self, goal: str = "") -> Iterator[Mask]:
        with suppress(AgentOSError):  # the word that a node is down has to pass too
            self._latest = self._agent.scene()
        scene, wanted = self._latest, parse_goal(goal) if goal else None
        looks = [*people_looks(scene), *portraits_of(wanted)]
        with self._lock:
            yield Mask(scene.situation, (), messages_in(wanted), (), looks, self._stand_ins)


def _described(scene: Scene) -> Json:
    """With what holds each thing, and the rooms around it: a model reads no polygons."""
    whole, spots = scene_json(scene), scene.situation.spots
    for entry in (*whole["rooms"], *whole["things"]):
        entry["within"] = list(spots[entry["name"]].within)
    whole["robot"]["within"] = list(spots[ROBOT].within)
    return whole
