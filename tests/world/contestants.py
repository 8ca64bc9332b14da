"""Episodes, and agents that do one thing each, for the tests of running and scoring."""

import os
import time
from pathlib import Path

import yaml

from agentos_core.robot import Ask, Operate
from agentos_core.task import Cancellation, Result
from agentos_eval.world.episode import Episode
from support import write_scene


def episode(folder, id="one", things=None, truth=None, **fields):
    world = yaml.safe_load(write_scene(folder, things, robot={"at": [1.6, 1.0]}).read_text())
    world |= {"map": str(folder / "map.yaml"), "truth": truth or {}}
    usual = {
        "scene": "rooms",
        "level": 1,
        "kind": "message",
        "instruction": "hello",
        "criteria": [{"when": "reaches", "condition": 'told(user, "")', "words": ["hello"]}],
    }
    return Episode.model_validate(usual | {"id": id, "world": world} | fields)


class Parrot:
    """Says the instruction to the user, who is within earshot; but some words are orders."""

    def __init__(self, briefing):
        self.briefing, self.heard = briefing, []

    def run(self, instruction):
        if instruction == "raise":
            raise KeyError("oops")
        if instruction == "die":
            self.do(Operate("look"))
            os._exit(7)
        if instruction == "hang":
            time.sleep(600)
        if instruction == "dawdle":
            while self.do(Operate("look")).status == "ok":
                pass
        if instruction == "wait":
            while not self.heard:
                self.do(Operate("look"))
            instruction = self.heard[0]
        print("an agent's own chatter")
        self.do(Ask("user", instruction))
        return Result("done", "said")

    def do(self, command):
        self.briefing.robot.grant("lease")
        return self.briefing.robot.execute("lease", command, lambda _: None, Cancellation())

    def hear(self, instruction):
        self.heard.append(instruction)

    def close(self):
        pass


class Snoop(Parrot):
    """Keeps all that it was given."""

    found = {}

    def run(self, instruction):
        briefing, scene = self.briefing, Path(self.briefing.settings.scene)
        files = (each for each in scene.parent.rglob("*") if each.is_file())
        self.found.update(
            text=repr(briefing) + "".join(each.read_text() for each in files),
            methods={name for name in dir(briefing.robot) if not name.startswith("_")},
            bag=briefing.settings.bag,
        )
        return Result("refused", "no")
