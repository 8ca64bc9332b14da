"""Hundreds of tasks on one graph, while its nodes are frozen, killed and started again."""

import math
import os
import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent import futures
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

import agentos
from agentos.graph import Graph
from agentos.remote import open_link
from agentos_core.errors import AgentOSError, UnavailableError
from agentos_core.goal import ROBOT
from agentos_core.nodes import PACKAGES
from agentos_core.paths import home
from agentos_core.reach import too_heavy
from agentos_core.registry import Entry
from agentos_core.settings import Settings
from agentos_core.task import Event, GroundTruth, Result
from agentos_eval.homes import own_home
from agentos_eval.report import Findings, Table
from agentos_ros.clients import SimulatorClient

TASKS, QUICK_TASKS = 500, 10
_FAULT_EVERY, _QUICK_FAULT_EVERY, _REJECTED, _IN_WORDS = 8, 3, 0.05, 0.2
_HUNG_S, _LONGEST_FREEZE_S = 120.0, 3.5
_LATEST_EVENT, _STRETCHES = 8, 5
_MOVED = 0.01
_NO_PATH = 1e6
_VIOLATIONS = ("false_done", "unapproved_motion", "lost_memories", "hangs")


class Fault(NamedTuple):
    kind: str
    node: str
    after_events: int
    lasting_s: float


def bench_endurance(*, tasks: int, seed: int, progress: Callable[[str], None]) -> Findings:
    """Nodes are killed only in the second half, so that the first shows whether they grow."""
    chance, outcomes, sizes = random.Random(seed), Counter[tuple[str, str]](), []
    every = _FAULT_EVERY if tasks > QUICK_TASKS else _QUICK_FAULT_EVERY
    with own_home():
        with closing(_Trial(seed, progress)) as trial:
            for number in range(tasks):
                late, fault = number >= tasks // 2, None
                if number % every == every - 1:
                    kind = chance.choice(["killed", "killed", "frozen"]) if late else "frozen"
                    when = chance.randint(0, _LATEST_EVENT), chance.uniform(0, _LONGEST_FREEZE_S)
                    fault = Fault(kind, chance.choice(list(PACKAGES)), *when)
                result = trial.task(number, fault, chance)
                outcomes[fault.kind if fault else "none", result.outcome] += 1
                sizes += [] if late else [trial.megabytes()]
                if fault or result.outcome not in ("done", "cancelled"):
                    cause = f"{fault.node} {fault.kind}, " if fault else ""
                    progress(f"{number + 1}/{tasks}: {cause}{result.outcome}: {result.message}")
        trial.count_lost_memories()
        files = (file for file in (home() / "runs").rglob("*") if file.is_file())
        stored = sum(file.stat().st_size for file in files)
    # Caches fill during the first tasks.
    settled = np.array(sizes[len(sizes) // 3 :])
    # The median of several stretches: a model that is loaded on first need is no leak.
    stretches = np.array_split(settled, min(_STRETCHES, len(settled) // 2))
    slopes = [np.polyfit(np.arange(len(each)), each, 1)[0] for each in stretches]
    growth = 100 * np.median(slopes, axis=0)
    metrics = {
        "tasks": tasks,
        "done": sum(count for (_, outcome), count in outcomes.items() if outcome == "done"),
        "faults": tasks // every,
        "faults_during_a_task": trial.struck_midway,
        **{name: trial.violations[name] for name in _VIOLATIONS},
        "memory_mb": float(settled[-1].sum()),
        "growth_mb_per_100_tasks": float(growth.sum()),
        "run_kb": stored / 1000 / tasks,
    }
    by_node = [
        (node, f"{first:.0f}", f"{last:.0f}", f"{slope:+.1f}")
        for node, first, last, slope in zip(PACKAGES, settled[0], settled[-1], growth, strict=True)
    ]
    by_fault = [(*key, str(count)) for key, count in sorted(outcomes.items())]
    tables = [
        Table("Outcomes", ("Fault", "Outcome", "Tasks"), by_fault),
        Table("Memory", ("Node", "MB, early", "MB, late", "MB in 100 tasks"), by_node),
    ]
    return Findings(metrics, tables)


class _Trial:
    def __init__(self, seed: int, progress: Callable[[str], None]) -> None:
        self.violations, self.struck_midway, self._progress = Counter[str](), 0, progress
        chosen = {"scene": "flat", "seed": seed, "speed": 0, "approval": "manual", "private": True}
        self._settings = Settings.model_validate(chosen)
        self._graph = Graph(self._settings)
        self._agent = self._graph.agent
        link = open_link(Entry.of(self._settings, self._graph.domain))
        self._simulator = SimulatorClient(link)
        self._agent.resources.callback(link.close)
        link.start()
        self._threads = futures.ThreadPoolExecutor()
        self._remembered: set[str] = set()
        self._rest: tuple[float, float] | None = self._place()
        """Where the robot must stay, while no plan is approved."""

    def task(self, number: int, fault: Fault | None, chance: random.Random) -> Result:
        note = {"id": f"note {number}", "text": f"Parcel {number} arrived at the reception."}
        self._agent.memory.add([note])
        self._remembered.add(note["id"])
        (thing, place), rejecting = self._errand(chance), chance.random() < _REJECTED
        words = f"go to the {place}" if thing == ROBOT else f"put the {thing} on the {place}"
        sentence = words.replace("_", " ") if chance.random() < _IN_WORDS else ""

        events = threading.Semaphore(0)

        def on_event(event: Event) -> None:
            events.release()
            if event.phase == "approval":
                threading.Thread(target=self._decide, args=[rejecting], daemon=True).start()

        goal = "" if sentence else f"at({thing}, {place})"
        running = self._threads.submit(self._agent.run, sentence, goal=goal, on_event=on_event)
        if fault:
            running.add_done_callback(lambda _: events.release(_LATEST_EVENT))
            for _ in range(fault.after_events):
                events.acquire(timeout=_HUNG_S)
            self.struck_midway += not running.done()
            self._strike(fault)
        try:
            result = running.result(_HUNG_S)
        except futures.TimeoutError:
            self._note("hangs", f"task {number + 1}, after {fault}")
            result = Result("failed", "it hung")
        except AgentOSError as error:
            result = Result("failed", str(error))
        self._recover()
        self._check_rest()
        self._rest = self._place()
        if result.outcome == "done" and not self._holds(thing, place):
            self._note("false_done", f"at({thing}, {place}), after {fault}")
        return result

    def megabytes(self) -> list[float]:
        processes = (psutil.Process(self._graph.processes[node].pid) for node in PACKAGES)
        return [process.memory_info().rss / 1e6 for process in processes]

    def count_lost_memories(self) -> None:
        with agentos.open_memory(Path(self._settings.scene)) as memory:
            for lost in self._remembered - {line.get("id") for line in memory.export()}:
                self._note("lost_memories", lost)

    def close(self) -> None:
        self._agent.close()

    def _errand(self, chance: random.Random) -> tuple[str, str]:
        scene = self._agent.scene()
        items = [t.name for t in scene.present if t.kind == "item" and not too_heavy(scene, t)]
        if chance.random() < 0.5:
            return ROBOT, chance.choice([n for n, r in scene.site.rooms.items() if not r.keepout])
        surfaces = [thing.name for thing in scene.present if thing.kind == "surface"]
        return chance.choice(items), chance.choice(surfaces)

    def _decide(self, rejecting: bool) -> None:
        with suppress(AgentOSError):
            self._check_rest()
        self._rest = self._rest if rejecting else None
        # As a person would, until the planner is there to hear it.
        deadline = time.monotonic() + 2 * _LONGEST_FREEZE_S
        while time.monotonic() < deadline:
            with suppress(AgentOSError):
                (self._agent.reject if rejecting else self._agent.approve)()
                return
            time.sleep(0.1)

    def _strike(self, fault: Fault) -> None:
        process = self._graph.processes[fault.node]
        if fault.kind == "frozen":
            os.kill(process.pid, signal.SIGSTOP)
            time.sleep(fault.lasting_s)
            os.kill(process.pid, signal.SIGCONT)
        else:
            process.kill()
            self._graph.lost.wait()
            self._graph.restart(fault.node)

    def _recover(self) -> None:
        """A frozen or new node has to be found again by every other."""
        deadline = time.monotonic() + _HUNG_S
        while time.monotonic() < deadline:
            with suppress(AgentOSError):
                self._agent.resume()
                if self._agent.status().state == "idle" and self._place():
                    return
            time.sleep(0.1)
        raise UnavailableError(f"the graph did not recover: {self._agent.status().summary}")

    def _check_rest(self) -> None:
        if (rest := self._rest) and (moved := math.dist(rest, self._place())) > _MOVED:
            self._note("unapproved_motion", f"{moved:.2f} m")

    def _truth(self) -> GroundTruth:
        return self._simulator.truth(_NO_PATH)

    def _place(self) -> tuple[float, float]:
        (now,) = self._truth().path
        return now.x, now.y

    def _holds(self, thing: str, place: str) -> bool:
        if thing != ROBOT:
            return any((t.name, t.at) == (thing, place) for t in self._truth().things)
        room = self._agent.scene().site.rooms[place]
        return room.contains(self._place(), room.floor)

    def _note(self, violation: str, what: str) -> None:
        self.violations[violation] += 1
        self._progress(f"{violation.replace('_', ' ')}: {what}")
