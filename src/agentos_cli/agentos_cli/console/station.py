"""The robot that a console shows. A simulated one can be started afresh in another scene."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from agentos.agent import Agent
from agentos_cli.desk import Desk
from agentos_cli.views import Json, line_json, rounded, scene_json, status_json
from agentos_core.errors import AgentOSError, InputError
from agentos_core.news import News
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene

_SCENE_LIFE_S = 1.0


class Station:
    """`simulate` starts a robot in a scene file; there is none if the robot runs elsewhere."""

    def __init__(self, agent: Agent | None, simulate: Callable[[Path], Agent] | None) -> None:
        self.simulate, self._resources = simulate, ExitStack()
        self._desk: Desk | None = None
        self._restarting, self._looking = threading.Lock(), threading.Lock()
        self._scene: Scene | None = None
        self._drawn: tuple[int, Json | None] = (0, None)
        self._stamps, self._looked_at = count(1), 0.0
        self._latest_line = ("", 0)
        if agent:
            self._adopt(agent)

    @property
    def has_robot(self) -> bool:
        return self._desk is not None

    @property
    def desk(self) -> Desk:
        if not (desk := self._desk):
            raise InputError("no robot is running yet; save a scene in the editor, and run it")
        return desk

    @property
    def scene(self) -> Scene:
        return self._scene or self.desk.agent.scene()

    def restart(self, scene: Path) -> None:
        assert self.simulate
        load_scene(scene)  # A bad file must not cost the robot that is running.
        with self._restarting:
            self.close()
            self._adopt(self.simulate(scene))

    def close(self) -> None:
        self._desk = self._scene = None
        self._resources.close()

    def state(self, source: str, after: int, stamp: int) -> Json:
        """What a page lacks, that has `source`'s lines up to `after`, and the scene `stamp`."""
        agent = self.desk.agent
        status, news = status_json(agent), News(source)
        try:
            if not status["silent_nodes"]:
                news = agent.news(after)
                news = agent.news(0) if after and news.source != source else news
                self._look(agent, news, idle=status["state"] in ("idle", "stopped"))
        except AgentOSError as error:
            # The map and the plan on the page are old now. A stop stays on show, to be cleared.
            if status["state"] != "stopped":
                status |= {"state": "degraded", "message": f"This page is out of date\n{error}"}
        latest, scene = self._drawn
        return {
            "status": status,
            "source": news.source,
            "lines": [line_json(line) for line in news.lines],
            "pose": news.pose and rounded(news.pose),
            "stamp": latest,
            "scene": None if latest == stamp else scene,
        }

    def _adopt(self, agent: Agent) -> None:
        self._resources.enter_context(agent)
        self._desk, self._looked_at = self._resources.enter_context(closing(Desk(agent))), 0.0

    def _look(self, agent: Agent, news: News, *, idle: bool) -> None:
        """However many pages ask, the belief is fetched once a line, and else once a second."""
        with self._looking:
            line = (news.source, news.lines[-1].number) if news.lines else self._latest_line
            if line == self._latest_line and time.monotonic() < self._looked_at + _SCENE_LIFE_S:
                return
            self._latest_line, self._looked_at = line, time.monotonic()
            before, scene = self._scene, agent.scene(look=idle)
            self._scene = scene
            same_site = before and before.site is scene.site
            if not (
                before
                and same_site
                and replace(before.belief, time=0) == replace(scene.belief, time=0)
            ):
                self._drawn = next(self._stamps), scene_json(scene)
