"""The language front end with the sketches given, so that a test does not depend on the model."""

from functools import cache

from agentos_core.language import Name, Situation, Spot, Turn
from agentos_models import store
from agentos_models.embedder import Embedder
from agentos_planner.hazards import HazardScreen
from agentos_planner.language import Exchange, calibration, sketch
from agentos_planner.language.calibration import Calibration
from agentos_planner.language.hearing import Faculties
from agentos_planner.language.linker import Linker
from agentos_planner.language.router import Router

# name: kind, what it is within, and where
SCENE = {
    "kitchen": ("room", "", (0, 0)),
    "study": ("room", "", (10, 0)),
    "counter": ("surface", "kitchen", (1, 0)),
    "stove": ("surface", "kitchen", (1, 3)),
    "bin": ("surface", "kitchen", (-3, 0)),
    "desk": ("surface", "study", (10, 1)),
    "shelf": ("surface", "study", (14, 1)),
    "red_box": ("item", "counter kitchen", (1, 0)),
    "blue_box": ("item", "study", (12, -2)),
    "mug": ("item", "desk study", (10, 1)),
    "book": ("item", "desk study", (10.3, 1)),
    "dish_sponge": ("item", "counter kitchen", (1, 0.2)),
    "brass_key": ("item", "", None),
    "front_door": ("door", "kitchen", (0, -3)),
    "study_door": ("door", "study", (13, -2)),
    "call_button": ("button", "study", (9, 0)),
    "user": ("person", "kitchen", (0, 1)),
    "sam_jones": ("person", "study", (9, 2)),
}
NAMES = [Name(name, kind) for name, (kind, *_) in SCENE.items()]
SPOTS = {
    name: Spot(tuple(within.split()), point, state="closed" * (kind == "door"))
    for name, (kind, within, point) in SCENE.items()
} | {"robot": Spot(("kitchen",), (0, 0))}
FLAT = Situation(NAMES, SPOTS)


class Script:
    """Reads "sentence => sketch" as that sketch, and anything else as a remark."""

    few_shot = False

    def __init__(self, votes=0.999):
        self.votes, self.known = votes, {}

    def add(self, line):
        text, _, spelling = line.partition(" => ")
        self.known[text] = sketch.read(spelling or "remark")
        return text

    def sketches(self, text):
        return {self.known[text]: self.votes} if text in self.known else {}


@cache
def embedder():
    store.prepare(store.to_stderr)
    return Embedder()


def shipped_router(journal=None):
    return Router(Calibration.load(store.SHIPPED_ADAPTER.with_name(calibration.FILE)), journal)


@cache
def _linker(names):
    return Linker(names, embedder())


@cache
def _hazards():
    return HazardScreen(embedder())


def exchange(line, *answers, situation=FLAT, votes=0.999, router=None, cloud=None):
    """A line without a sentence is the sketch alone."""
    script = Script(votes)
    faculties = Faculties(script, _linker, _hazards(), router or shipped_router())
    line = line if " => " in line else f"{line} => {line}"
    said = Exchange(faculties, script.add(line), situation, cloud)
    for answer in answers:
        said.answer(script.add(answer), situation)
    return said


def read(*lines, **options):
    return exchange(*lines, **options).reading


def acted(*lines, **options):
    reading = read(*lines, **options)
    assert reading.decision == "act", reading.message
    return str(reading.goal)


def after(goal, **origins):
    """The situation once a goal has been asked for."""
    origins = {name: tuple(within.split()) for name, within in origins.items()}
    return Situation(NAMES, SPOTS, (Turn("", goal, goal.things, origins),))
