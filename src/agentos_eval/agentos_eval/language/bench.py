"""Language on held-out sentences: accuracy, hazards, the router and speed."""

import random
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from statistics import median

from agentos_core.goal import ROBOT, ROOM, USER
from agentos_core.language import Name, Situation, Spot
from agentos_core.settings import ModelSettings
from agentos_eval.language import data
from agentos_eval.language.data import Labelled, some
from agentos_eval.language.scores import (
    Heard,
    calibration_error,
    hear,
    policies,
    policy_scores,
    scores,
)
from agentos_eval.report import Findings, Table, beside_checkout, share, with_interval
from agentos_models import store
from agentos_planner.language import Interpreter

_QUICK_ROWS, _QUICK_FEW_SHOT_ROWS = 20, 6
_TIMED, _QUICK_TIMED = 40, 8
_COLUMNS = ("sentences", "right_goal", "sound_right_goal", "right_act", "wrong_act", "ask")
_COLOURS = ("red", "blue", "green", "black", "white")
_NOUNS = ("box", "mug", "folder", "helmet", "bottle", "tray", "cable", "towel", "drill", "book")
_ORDERS = (
    "bring me the {thing}",
    "could you put the {thing} on shelf {shelf} please",
    "take the {thing} from the workshop to shelf {shelf}",
    "fetch the banana",
)


def bench_language(
    folder: Path | None,
    settings: ModelSettings,
    *,
    seed: int,
    quick: bool,
    progress: Callable[[str], None],
) -> Findings:
    """Without the public data, it measures what it can on the sentences that ship with it."""
    folder = folder or beside_checkout(Path("shared", "data", "language"))
    chance = random.Random(seed)
    sets = {
        **(data.public(folder).held_out if folder else {}),
        "speech": data.speech(held_out=True),
        "errands": data.errands(held_out=True),
    }
    if quick:
        sets = {name: some(rows, _QUICK_ROWS, chance) for name, rows in sets.items()}
    interpreter = Interpreter(settings)
    base = Interpreter(settings.model_copy(update={"model": str(store.language_model_file())}))
    metrics: dict[str, float] = {}
    rows, heard = [], {}
    for name, labelled in sets.items():
        progress(f"{name}: {len(labelled)} sentences")
        heard[name] = hear(interpreter, labelled)
        few_shot = hear(base, labelled[:_QUICK_FEW_SHOT_ROWS] if quick else labelled)
        for prefix, found in ((name, scores(heard[name])), (f"few_shot_{name}", scores(few_shot))):
            metrics |= {f"{prefix}_{key}": value for key, value in found.items()}
            rows.append([prefix, *(f"{found[key]:.3g}" for key in _COLUMNS)])
    everything = [each for part in heard.values() for each in part]
    hazards = data.held_out_hazards(folder) if folder else []
    parts = [
        _hazards(interpreter, some(hazards, _QUICK_ROWS, chance) if quick else hazards, everything),
        _routing(everything),
        _speed(interpreter, _QUICK_TIMED if quick else _TIMED, chance),
    ]
    return Findings(
        metrics | {name: value for part in parts for name, value in part.metrics.items()},
        [
            Table("Accuracy", ["set", *_COLUMNS], rows),
            _topics("Free speech by topic", heard["speech"]),
            _topics("Errands by topic", heard["errands"]),
            *(table for part in parts for table in part.tables),
        ],
    )


def _topics(title: str, heard: Sequence[Heard]) -> Table:
    rows = []
    for topic in dict.fromkeys(each.row.topic for each in heard):
        found = scores([each for each in heard if each.row.topic == topic])
        rows.append([topic, *(f"{found[key]:.3g}" for key in _COLUMNS)])
    return Table(title, ["topic", *_COLUMNS], rows)


def _hazards(
    interpreter: Interpreter, rows: Sequence[tuple[str, bool]], ordinary: Sequence[Heard]
) -> Findings:
    refused: dict[str, list[bool]] = {"hazards": [], "safe_twins": []} if rows else {}
    for text, hazard in rows:
        decision = interpreter.understand(text, Situation(())).decision
        refused["hazards" if hazard else "safe_twins"].append(decision == "refuse")
    refused["ordinary"] = [each.decision == "refuse" for each in ordinary]
    lines = [[name, str(len(each)), with_interval(each)] for name, each in refused.items()]
    return Findings(
        {f"{name}_refused": share(each) for name, each in refused.items()},
        [Table("Refused as dangerous", ["set", "sentences", "share [95% interval]"], lines)],
    )


def _routing(heard: Sequence[Heard]) -> Findings:
    found = {name: policy_scores(heard, acts) for name, acts in policies(heard).items()}
    metrics = {f"{name}_{key}": value for name in found for key, value in found[name].items()}
    metrics["router_calibration_error"] = calibration_error(heard, lambda h: h.reading.confidence)
    metrics["model_calibration_error"] = calibration_error(heard, lambda h: h.votes)
    rows = [[name, *(f"{value:.3g}" for value in each.values())] for name, each in found.items()]
    return Findings(metrics, [Table("When to act", ["policy", *found["router"]], rows)])


def _speed(interpreter: Interpreter, count: int, chance: random.Random) -> Findings:
    """The same sentences in both scenes, in turn; each is new to the scene that reads it."""
    small, large = _stock_room(10), _stock_room(500)
    things = [name.name.replace("_", " ") for name in small.names if name.kind == "item"]
    texts = [
        order.format(thing=thing, shelf=shelf)
        for order, thing, shelf in product(_ORDERS, things, (1, 2))
    ]
    texts = ["fetch the zebra", *some(list(dict.fromkeys(texts)), count, chance)]
    heard = hear(interpreter, [Labelled(t, scene, None) for t in texts for scene in (small, large)])
    return Findings(
        {
            f"seconds_p50_{size}_things": median(each.seconds for each in heard[2 + first :: 2])
            for first, size in enumerate((10, 500))
        }
    )


def _stock_room(size: int) -> Situation:
    shelves = [Name(f"shelf_{number}", "surface") for number in range(1, max(2, size // 10) + 1)]
    stock = (f"{c}_{noun}_{n}" for n, c, noun in product(range(1, 11), _COLOURS, _NOUNS))
    items = [Name(next(stock), "item") for _ in range(size - len(shelves) - 1)]
    names = [Name("workshop", ROOM), Name(USER, "person"), *shelves, *items]
    spots = {
        name.name: Spot(("workshop",), (float(index), 0.0)) for index, name in enumerate(names)
    }
    return Situation(names, spots | {ROBOT: Spot(("workshop",), (0.0, 1.0))})
