"""A real photograph, through the real detector, perception_node and the bridge, on the stand-in."""

import math
import signal
import threading
from contextlib import closing

import pytest
from PIL import Image
from robot_support import needs_sdk
from skimage import data

from agentos.doctor.camera import camera
from agentos.graph import Graph
from agentos.remote import open_link
from agentos_core.nodes import PERCEPTION
from agentos_core.registry import find
from agentos_core.settings import ON_THE_STAND_IN, STAND_IN_CAMERA, WITHOUT_ROS_PACKAGES, Settings
from support import eventually, write_scene

pytestmark = [needs_sdk, pytest.mark.real_time]


def test_the_robot_inspects_a_cat_without_asking_and_remembers_the_frame(tmp_path):
    Image.fromarray(data.chelsea()).save(tmp_path / "cat.png")
    tom = {"kind": "item", "at": [3.5, 1.8], "size": [0.4, 0.4, 0.3], "picture": "cat.png"}
    scene = write_scene(tmp_path, truth={"things": {"tom": tom}})
    own = {"scene": str(scene), "preload": False, "workers": 1, "captions": "none"}
    settings = Settings(**ON_THE_STAND_IN | WITHOUT_ROS_PACKAGES | STAND_IN_CAMERA | own)
    graph = Graph(settings)
    with graph.agent as agent:

        def attend(event):
            if event.phase == "approval":
                threading.Thread(target=agent.approve).start()
            elif event.phase == "question":
                threading.Thread(target=agent.stop).start()

        agent.stand()
        # A first start fetches and converts the models.
        cat = eventually(lambda: agent.scene().things.get("cat_1"), limit_s=600)
        assert math.dist(cat.centre.xy, tom["at"]) < 0.2
        result = agent.run(goal='inspected("a cat")', on_event=attend)
        assert result.outcome == "done", result.message
        assert result.steps[-1].step.args == {"object_id": "cat_1"}

        def frame():
            evidence = agent.memory.ask("where did you see the cat?").evidence
            return next((each for each in evidence if each.kind == "keyframe"), None)

        assert eventually(frame).place == "office"
        with closing(open_link(find(None))) as link:
            link.start()
            assert camera(link, settings).status == "ok"

        graph.processes[PERCEPTION].send_signal(signal.SIGSTOP)
        assert agent.run(goal="at(robot, office)", on_event=attend).outcome == "done"
        agent.stop()
        assert agent.status().halt.by_person
        graph.processes[PERCEPTION].kill()
