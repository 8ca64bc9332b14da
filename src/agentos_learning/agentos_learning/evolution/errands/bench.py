"""Repeated errands at one site, by sentence and in physics: does the trouble fall with use?"""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from agentos import Agent, simulate
from agentos.memories import open_memory
from agentos_core.goal import USER
from agentos_core.task import Result
from agentos_eval.homes import at_home
from agentos_eval.report import Findings, Table, share
from agentos_learning.evolution.errands.household import Household, Order
from agentos_learning.evolution.rounds import evolve
from agentos_memory.learned.ledger import Ledger
from agentos_planner.student.actions import spoken

_MOST_TURNS = 6


@dataclass
class Trouble:
    retries: int = 0
    """Attempts that failed."""
    questions: int = 0
    """With the wrong guesses: each time that the user had to speak again."""
    wrong_guesses: int = 0
    done: bool = False


def bench_errands(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    """The quick run compares windows of 4 errands, under the same names."""
    window, between_rounds = (4, 4) if quick else (20, 10)
    household = Household(seed, small=quick)
    orders = list(islice(household.orders(), (3 if quick else 5) * window))
    with TemporaryDirectory(prefix="agentos-errands-") as name:
        scene = household.write_scene(Path(name))
        evolving, static = Path(name, "evolving"), Path(name, "static")

        def live(agent: Agent, part: range, *, evolves: bool) -> Iterator[Trouble]:
            for number in part:
                progress(f"{'evolving' if evolves else 'static'}: errand {number + 1}")
                yield serve(agent, orders[number])
                if evolves and (number + 1) % between_rounds == 0 and number + 1 < len(orders):
                    with open_memory(scene) as memory:
                        evolve(memory)

        early, late = range(len(orders) - window), range(len(orders) - window, len(orders))
        with at_home(evolving), simulate(scene, remember=True, seed=seed) as agent:
            troubles = list(live(agent, early, evolves=True))
        # The control is the same robot, in the same world, with its assets taken away.
        shutil.copytree(evolving / "memory", static / "memory")
        with at_home(evolving), simulate(scene, remember=True, seed=seed + 1) as agent:
            troubles += live(agent, late, evolves=True)
            with _ledger(scene) as ledger:
                assets = ledger.in_use()
        with at_home(static):
            with _ledger(scene) as ledger:
                ledger.roll_back(0)
            with simulate(scene, remember=True, seed=seed + 1) as agent:
                control = list(live(agent, late, evolves=False))
    learned = [(str(asset.provenance.split * between_rounds), str(asset)) for asset in assets]
    return _findings(troubles, control, Table("Learned", ("after errand", "asset"), learned))


def serve(agent: Agent, order: Order) -> Trouble:
    """Play the user, who answers what is asked and corrects what is misread."""
    trouble, result = Trouble(), agent.run(order.sentence)
    for _ in range(_MOST_TURNS):
        trouble.retries += sum(not attempt.ok for attempt in result.steps)
        if result.decision == "act" and result.goal == order.goal:
            trouble.done = result.outcome == "done" and _is_there(result, order, agent)
            break
        trouble.questions += 1
        trouble.wrong_guesses += result.decision == "act"
        answer = _answer(result, order)
        result = agent.reply(answer) if result.decision == "ask" else agent.run(answer)
    return trouble


def _answer(result: Result, order: Order) -> str:
    where = "me" if order.where == USER else f"the {spoken(order.where)}"
    plainly = f"take the {spoken(order.thing)} to {where}"
    if result.decision != "ask":
        return f"no, {plainly}"
    question = result.message.rpartition("as usual.")[-1]
    if "Should I" in question:
        return "yes" if result.goal == order.goal else plainly
    meant = (name for words, name in order.vague.items() if f"'{words}'" in question)
    return next((f"the {spoken(name)}" for name in meant), plainly)


def _is_there(result: Result, order: Order, agent: Agent) -> bool:
    """By the simulator's account."""
    assert result.simulator
    thing = next(each for each in result.simulator.things if each.name == order.thing)
    if room := agent.scene().site.rooms.get(order.where):
        return thing.position is not None and room.contains(thing.position.xy, thing.floor)
    return thing.at == order.where


def _findings(troubles: Sequence[Trouble], control: Sequence[Trouble], learned: Table) -> Findings:
    size = len(control)
    windows = {"first_20": troubles[:size], "last_20": troubles[-size:], "static_last_20": control}
    metrics: dict[str, float] = {}
    for name, window in windows.items():
        metrics[f"retries_{name}"] = sum(each.retries for each in window)
        metrics[f"questions_{name}"] = sum(each.questions for each in window)
        metrics[f"wrong_guesses_{name}"] = sum(each.wrong_guesses for each in window)
        metrics[f"done_{name}"] = share([each.done for each in window])
    first, last, static = (metrics[f"retries_{n}"] + metrics[f"questions_{n}"] for n in windows)
    metrics["errand_trouble_ratio"] = last / max(first, 1)
    for kind in ("retries", "questions"):
        metrics[f"{kind}_ratio"] = metrics[f"{kind}_last_20"] / max(metrics[f"{kind}_first_20"], 1)
    metrics["static_trouble_ratio"] = static / max(first, 1)
    metrics["errands_done"] = share([each.done for each in troubles])
    metrics["errand_assets"] = len(learned.rows)
    columns = ("retries", "questions", "wrong_guesses", "done")
    labels = (f"first {size}", f"last {size}", f"last {size}, static")
    rows = [
        (label, *(f"{metrics[f'{column}_{name}']:g}" for column in columns))
        for label, name in zip(labels, windows, strict=True)
    ]
    return Findings(metrics, (Table("Errands", ("errands", *map(spoken, columns)), rows), learned))


@contextmanager
def _ledger(scene: Path) -> Iterator[Ledger]:
    with open_memory(scene) as memory, memory.learning.changing() as ledger:
        yield ledger
