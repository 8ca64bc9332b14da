"""What a client is shown. Its model may be in a cloud, so by default the privacy gate decides."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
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
_SHOWN_OF_ALL = ("name", "kind", "floor", "floors", "state", "seen", "keepout")
_RECORDS_SIFTED = 200
_Hide = Callable[[str], str]


class Outlet:
    """Shows everything as it is."""

    withholds = False

    def __init__(self, agent: Agent) -> None:
        self._agent = agent

    def meant(self, *texts: str) -> list[str]:
        """What a client wrote, in the robot's own words."""
        return list(texts)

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

    def meant(self, *texts: str) -> list[str]:
        with self._masking() as mask:
            restored = [each for each in map(mask.restored, texts) if each is not None]
        if len(restored) < len(texts):
            raise InputError("that has a placeholder which stands for nothing; see the scene tool")
        return restored

    def shown(self, content: Json) -> Json:
        # A question may read back somebody's message, before there is any goal to find it in.
        quoted = re.findall(r'"([^"]+)"', content.get("question") or "")
        with self._masking(content.get("goal") or "", quoted) as mask:
            sieve = Sieve(self._latest, mask)

            def masked(text: str) -> str:
                return PRIVATE if mask.screening.sensitive(text) else mask.text(text)

            def seen(text: str) -> str:
                """It may be a report, which placeholders would leave half readable."""
                return PRIVATE if sieve.names_the_secluded(text) else masked(text)

            def message(text: str) -> str:
                first, *findings = text.split("\n")
                return "\n".join([masked(first), *map(seen, findings)])

            # The other keys hold the project's own words, numbers and ids.
            by_key = dict.fromkeys(("goal", "reason", "notes", "verdict", "question"), masked)
            by_key |= {"latest": seen, "args": seen, "message": message}
            return {key: _each(value, by_key.get(key), by_key) for key, value in content.items()}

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
                if entry.get("kind") != "person":
                    kept["status"] = mask.text(entry.get("status", ""))
                return {key: value for key, value in kept.items() if value}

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
    def _masking(self, goal: str = "", messages: Sequence[str] = ()) -> Iterator[Mask]:
        with suppress(AgentOSError):  # the word that a node is down has to pass too
            self._latest = self._agent.scene()
        scene, wanted = self._latest, parse_goal(goal) if goal else None
        looks = [*people_looks(scene), *portraits_of(wanted)]
        with self._lock:
            yield Mask(
                scene.situation, (), [*messages_in(wanted), *messages], (), looks, self._stand_ins
            )


def _each(value: object, hide: _Hide | None, by_key: Mapping[str, _Hide]) -> object:
    """The value with `hide` applied to each text in it. An outer key's goes before an inner's."""
    if isinstance(value, dict):
        return {key: _each(each, hide or by_key.get(key), by_key) for key, each in value.items()}
    if isinstance(value, list):
        return [_each(each, hide, by_key) for each in value]
    return hide(value) if hide and isinstance(value, str) else value


def _described(scene: Scene) -> Json:
    """With what holds each thing, and the rooms around it: a model reads no polygons."""
    whole, spots = scene_json(scene), scene.situation.spots
    for entry in (*whole["rooms"], *whole["things"]):
        entry["within"] = list(spots[entry["name"]].within)
    whole["robot"]["within"] = list(spots[ROBOT].within)
    return whole
