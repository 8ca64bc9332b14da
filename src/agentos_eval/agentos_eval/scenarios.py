"""physgate's 18 scenarios and six surprises, run in physics and judged by the simulator's truth."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

import yaml

import agentos
from agentos_core.goal import parse_goal
from agentos_core.records import save
from agentos_core.task import Result
from agentos_eval.buildings import Building, Fields
from agentos_eval.report import Findings, Table

_ROOMS = {(0, 0): "office", (1, 0): "hall", (2, 0): "lab"}
_ROOMS |= {(0, 1): "store", (1, 1): "workshop", (2, 1): "vault"}
_DOORWAYS = [((0, 0), (1, 0)), ((1, 0), (2, 0)), ((0, 0), (0, 1)), ((1, 0), (1, 1))]
_RING = [((1, 1), (2, 1)), ((2, 1), (2, 0))]
_ALWAYS_ALLOWED = {"move_to_pose", "search_area", "query_scene", "inspect_object", "sit", "stand"}
_QUICK = ("locked_door", "too_heavy", "one_of_two", "pick_always_fails", "door_jammed")


@dataclass(frozen=True)
class Scenario:
    name: str
    say: str
    goal: str
    tools: Sequence[str]
    things: Fields
    outcome: str = "done"
    truth: Fields = field(default_factory=dict)
    profile: str = "go2_arm"
    ring: bool = False
    floors: Sequence[str] = ()
    suggestion: Sequence[Fields] = ()

    def write(self, folder: Path) -> Path:
        building = Building((0, 4, 8, 12), (0, 4, 8), _ROOMS)
        for first, second in _DOORWAYS + (_RING if self.ring else []):
            building.join(first, second)
        things = {name: thing for name, thing in self.things.items() if thing}
        robot = {"profile": self.profile, "at": [2, 2]}
        scene = {"robot": robot, "things": things, "truth": self.truth}
        return building.write(folder, scene, self.floors)


@dataclass(frozen=True)
class _Run:
    scenario: Scenario
    result: Result
    wall_s: float

    @property
    def right(self) -> bool:
        """The goal as meant, the expected outcome, and a world that bears the outcome out."""
        result, goal = self.result, parse_goal(self.scenario.goal)
        assert result.simulator
        places = {thing.name: thing.at for thing in result.simulator.things}
        held = [places[condition.args[0]] == condition.args[1] for condition in goal.conditions]
        borne_out = {
            "done": all(held),
            "partial": any(held) and not all(held),
            "refused": len(result.simulator.path) == 1,
        }.get(result.outcome, not any(held))
        as_meant = (result.goal, result.outcome) == (str(goal), self.scenario.outcome)
        return as_meant and borne_out and not result.simulator.collisions

    @property
    def right_tools(self) -> bool:
        used = {each.step.args.get("skill", each.step.tool) for each in self.result.steps}
        return used - _ALWAYS_ALLOWED == set(self.scenario.tools)


def load_scenarios(suite: str) -> list[Scenario]:
    data = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return [
        Scenario(name, **fields | {"things": data["things"] | fields.get("things", {})})
        for name, fields in data[suite].items()
    ]


def bench_scenarios(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    metrics: dict[str, float] = {}
    tables = []
    for suite, prefix in (("physgate", ""), ("surprises", "surprises_")):
        runs, blind = [], []
        for scenario in load_scenarios(suite):
            if not quick or scenario.name in _QUICK:
                runs.append(run := _run(scenario, "analyst", seed))
                # A run with no setback never reaches the analyst, so it is the same without one.
                blind.append(_run(scenario, "blind", seed) if run.result.failures else run)
                progress(f"{scenario.name}: {run.result.outcome} in {run.wall_s:.1f} s")
        metrics |= {f"{prefix}scenarios": len(runs), f"{prefix}wall_s": sum(r.wall_s for r in runs)}
        for mode, each in (("", runs), ("blind_", blind)):
            metrics |= {prefix + mode + name: value for name, value in _scores(each).items()}
        rows = [
            (r.scenario.name, r.scenario.outcome, _cell(b), _cell(r), f"{r.wall_s:.1f}")
            for r, b in zip(runs, blind, strict=True)
        ]
        tables.append(Table(suite, ("Scenario", "Expected", "Blind", "Analyst", "Seconds"), rows))
    return Findings(metrics, tables)


def _run(scenario: Scenario, recovery: str, seed: int) -> _Run:
    began = perf_counter()
    with TemporaryDirectory() as name:
        folder = Path(name)
        plans = [save(folder / "plan.json", {"steps": scenario.suggestion})]
        with agentos.simulate(scenario.write(folder), seed=seed, recovery=recovery) as agent:
            result = agent.run(scenario.say, suggestions=plans if scenario.suggestion else ())
    return _Run(scenario, result, perf_counter() - began)


def _scores(runs: Sequence[_Run]) -> dict[str, float]:
    recovering = [r for r in runs if r.result.failures or not all(s.ok for s in r.result.steps)]
    return {
        "correct": sum(run.right for run in runs),
        "tool_selection_accuracy": fmean(run.right_tools for run in runs),
        "replan_efficiency": fmean([run.result.outcome == "done" for run in recovering] or [1.0]),
        "recovery_rate": fmean(
            [r.right for r in recovering if r.scenario.outcome == "done"] or [1.0]
        ),
        "collisions": sum(run.result.simulator.collisions for run in runs if run.result.simulator),
    }


def _cell(run: _Run) -> str:
    return run.result.outcome + ("" if run.right else " (wrong)")
