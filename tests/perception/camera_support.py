"""A real robot's bridge and perception, in one process and on a clock that only sleeping moves.

The images are simulated. The detector's boxes come from the renderer, and a thing's look from the
colour of its pixels, so that each test chooses what is recognised and what looks alike.
"""

import math
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from scipy.spatial.transform import Rotation

from agentos.local import Makers, local_parts
from agentos_core.geometry import Pose, Vector
from agentos_core.layout import placed
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings
from agentos_core.stopping import Latch
from agentos_core.task import Cancellation, Request
from agentos_memory.belief import BeliefStore
from agentos_perception.spotting import observer
from agentos_perception.spotting.album import Album
from agentos_perception.spotting.feed import Frame
from agentos_perception.spotting.optics import Lens, Shot, mounted
from agentos_perception.spotting.spotter import Spotter
from agentos_perception.vision.boxes import Box
from agentos_physics.gait import TICK
from agentos_planner.planner import Planner
from agentos_robot import evidence, favours, robot, senses, walk, watch
from agentos_robot.parts import Parts
from agentos_robot.sweep import Sweep
from agentos_sim.imaging import Pinhole, as_measured
from agentos_sim.truth import load_truth
from agentos_verifier.verifier import ObservingVerifier
from support import write_scene

LABELS = ("book", "cat", "chair", "cup", "dining table", "dog", "hot dog", "person")
RED, BLUE, GREEN = (220, 20, 20), (20, 40, 220), (20, 200, 40)
SIZE, FOV, MOUNT = (192, 144), math.radians(69), (0.3, 0.0, 0.7, 0.0, 0.25, 0.0)
CUP = {"kind": "item", "size": [0.2, 0.2, 0.2]}
_PINHOLE, _FRAME_S = Pinhole(*SIZE, FOV), 0.5
_AROUND = np.linspace(-math.pi, math.pi, 72)
_CLEAR = Sweep.of(
    0.0, np.zeros(2), np.column_stack([np.cos(_AROUND), np.sin(_AROUND)]), np.full(72, np.inf)
)


def by_colour(rgb, boxes):
    middles = [rgb[int(b.top + b.bottom) // 2, int(b.left + b.right) // 2] for b in boxes]
    return [pixel / np.linalg.norm(pixel) for pixel in middles]


class Sighted:
    """`seen_as` gives each true thing that the detector knows its label and its colour."""

    fallen, labels = False, LABELS

    def __init__(self, monkeypatch, folder, things, seen_as, truth=None, **scene):
        path = write_scene(folder, things, truth={"things": truth or {}}, **scene)
        self.settings = Settings(
            scene=str(path), hardware="go2", interface="lo", camera_topic="/image", workers=1,
            remember=False, preload=False, learn=False,
        )  # fmt: skip
        self.truth, self.seen_as = load_truth(path, "go2").scene, dict(seen_as)
        believed = scene_for(self.settings)
        self.pose, self.error = believed.belief.pose, Pose(0, 0, 0)
        self.now = self._frame_at = 1000.0
        self.filming, self.depth, self.asked, self.answer = True, True, [], True
        self.hits, self.turned, self._chance = None, 0.0, np.random.default_rng(0)
        for module in (evidence, favours, robot, senses, walk, watch, observer):
            monkeypatch.setattr(module, "time", self)
        monkeypatch.setattr(favours, "wait", lambda *_: None)
        self.memory, self.latch = BeliefStore(believed), Latch()
        self.senses = senses.Senses(believed, self, stale_s=math.inf)
        self.senses.take(_CLEAR)
        memory = SimpleNamespace(
            snapshot=lambda: self.memory.snapshot(), record=lambda seen: self.memory.record(seen)
        )
        devices = SimpleNamespace(run=lambda *_: None)
        parts = Parts(
            self, self.senses, evidence.Evidence(), self.latch, memory, devices, self.hear
        )
        self.robot = robot.RealRobot(parts, simulated=True)
        self.verifier = ObservingVerifier(believed.site, self.robot, memory)
        self.album, spotter = Album(), Spotter(LABELS, by_colour, 0.9)
        self._observer = observer.Observer(
            believed.site, self, spotter, self.album, self.robot.outlook, self.robot.see
        )

    def monotonic(self):
        return self.now

    time = monotonic

    def sleep(self, seconds):
        self.now += seconds
        if self.filming and self.now >= self._frame_at + _FRAME_S:
            self._frame_at, turned, self.turned = self.now, self.turned, 0.0
            self._observer.observe(Frame(self.now, self.pose, self._shot(), turned < 0.1))

    def _shot(self):
        def camera(pose):
            x, y, yaw = pose.then(Pose(*MOUNT[:2], 0))
            return x, y, *MOUNT[2:5], yaw

        true = camera(self.pose)
        skins = {name: np.array([[rgb]], np.uint8) for name, (_, rgb) in self.seen_as.items()}
        axes = Rotation.from_euler("xyz", true[3:]).as_matrix()
        self._exposure = exposure = _PINHOLE.expose(self.truth, np.array(true[:3]), axes, skins)
        depth = as_measured(exposure.depth, self._chance) if self.depth else None
        believed = mounted(camera(self.pose.then(self.error)))
        return Shot(exposure.rgb, Lens.ideal(SIZE, FOV), believed, depth, self.hits)

    def detect(self, rgb):
        boxes = []
        for index, thing in enumerate(self.truth.solids):
            rows, columns = np.nonzero(self._exposure.shown == index)
            if thing.name in self.seen_as and len(rows) > 30:
                sides = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
                boxes.append(Box(self.seen_as[thing.name][0], 0.9, *map(float, sides)))
        return boxes

    def fix(self, stamp=None):
        return senses.Fix(self.pose, self.now)

    def problem(self):
        return ""

    def drive(self, twist):
        if twist:
            self.pose = self.pose.then(Pose(*(part * TICK for part in twist)))
            self.turned += abs(twist.turn) * TICK

    def hear(self, question):
        if question.text:
            self.asked.append(question.text)
            self.now += 1
            self.robot.favours.answer(question.text, self.answer)

    def look(self, yaw=None, frames=4):
        """The belief's things, after that many frames."""
        self.pose = self.pose if yaw is None else self.pose._replace(yaw=yaw)
        for _ in range(frames):
            self.sleep(_FRAME_S)
        return {thing.name: thing for thing in self.verifier.verify((), 0.0).belief.things}

    def move(self, name, to):
        """In truth: to a point, a surface, or with None away."""
        thing = replace(self.truth.things[name], position=None, at="")
        if isinstance(to, str):
            thing = placed(self.truth.without(thing), thing, to)
        elif to:
            thing = replace(thing, position=Vector(*to, thing.size.z / 2))
        self.truth = self.truth.with_things(thing)

    def confirms(self, condition, since):
        return not self.verifier.verify((condition,), since).problem

    def run(self, goal):
        with ExitStack() as resources:
            parts = local_parts(self.settings, self.robot, self.latch, resources, Makers())
            self.memory = parts.memory
            self.look(frames=1)
            result = Planner(parts, self.settings).run(
                Request(goal=goal), lambda _: None, Cancellation()
            )
        self.tools = [attempt.step.tool for attempt in result.steps]
        return result
