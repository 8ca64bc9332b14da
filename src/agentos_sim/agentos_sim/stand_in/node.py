"""stand_in: a simulated Go2 on loopback. ROS carries only its people's replies, and the truth."""

import threading
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from agentos_core.errors import InputError, UnavailableError
from agentos_core.nodes import STAND_IN
from agentos_core.robot import Question
from agentos_core.settings import Settings
from agentos_ros import endpoints
from agentos_ros.calls import Service
from agentos_ros.conversions import read, to_plain
from agentos_ros.interfaces import msg
from agentos_ros.link import Link
from agentos_ros.process import run_node
from agentos_ros.serving import serve
from agentos_ros.topics import QUESTION
from agentos_sim.stand_in.go2 import StandIn
from agentos_sim.stand_in.people import respond


def set_up(link: Link, settings: Settings) -> None:
    if not settings.stand_in:
        raise InputError("stand_in: it is false, so there is nothing to stand in for")
    scene, domain = Path(settings.scene), settings.sdk_domain
    go2 = StandIn(scene, domain, profile=settings.profile, seed=settings.seed)
    link.resources.callback(go2.close)
    confirm = Service(link, endpoints.CONFIRM)
    # With teleoperation there is no planner to wait for.
    link.connections.clear()

    def reply(question: Question, done: "Future[bool]") -> None:
        with suppress(CancelledError, UnavailableError):
            confirm(answer="yes" if done.result() else "no", question=question.text)

    def hear(message: Any) -> None:
        question = read(Question, to_plain(message))
        if not question.text:
            go2.let(None)
        elif go2.helpers:
            done = go2.let(respond(question, go2.world, go2.helpers))
            threading.Thread(target=reply, args=(question, done), daemon=True).start()

    link.node.create_subscription(msg.Question, QUESTION, hear, 10)
    serve(link, endpoints.TRUTH, go2.truth)


def main() -> None:
    run_node(STAND_IN, set_up)


if __name__ == "__main__":
    main()
