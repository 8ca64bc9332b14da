"""One agent's attempt at one episode: it is recorded, and the recording is scored."""

import shutil
import tempfile
import traceback
from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from agentos_core.bag import topics
from agentos_core.bag.recorder import Recorder, recorder_for
from agentos_core.files import validate
from agentos_core.robot import Command, Observation, OnProgress, Report, Robot
from agentos_core.settings import Settings
from agentos_core.stopping import Halt
from agentos_core.task import EXIT_CODES, Cancellation, Request, Result
from agentos_eval.homes import at_home
from agentos_eval.world.episode import Briefing, Contestant, Entrant, Episode
from agentos_eval.world.scoring.score import Score, score_bag
from agentos_physics.world import World
from agentos_sim.robot import SimulatedRobot
from agentos_sim.taping import TruthTape

RECORDS = "records"
_REPEATABLE = {
    "speed": 0,
    "remember": False,
    "learn": False,
    "workers": 1,
    "private": True,
    "preload": False,
}
_OUT_OF_TIME = Halt("the time limit has passed", by_person=True)


def attempt(
    episode: Episode, entrant: Entrant, bag: Path, options: Mapping[str, Any] | None = None
) -> Score:
    """`options` are further settings. A failure's run records are kept in the bag's folder."""
    with tempfile.TemporaryDirectory(prefix="agentos-") as scratch:
        home = Path(scratch, "home")
        given = dict(options or {}) | _REPEATABLE | {"seed": episode.seed}
        with at_home(home), ExitStack() as resources:
            believed = {key: value for key, value in episode.world.items() if key != "truth"}
            settings = _settings(believed, Path(scratch), given)
            # The file with the truth is gone before the agent starts.
            with tempfile.TemporaryDirectory(prefix="agentos-") as hidden:
                true = _settings(episode.world, Path(hidden), given | {"bag": str(bag)})
                recorder = recorder_for(true, resources, joining=False)
                recorder.write(topics.EPISODE, topics.Text(episode.model_dump_json()))
                umpire = resources.enter_context(closing(_Umpire(episode, true, recorder)))
            umpire.play(entrant, settings)
        (score,) = score_bag(bag)
        if not score.success and (home / "runs").is_dir():
            shutil.move(home / "runs", bag / RECORDS)
        return score


class _Umpire:
    """Holds the simulator, and acts on its clock, so that an episode always plays out the same."""

    def __init__(self, episode: Episode, true: Settings, recorder: Recorder) -> None:
        self._episode, self._recorder, self._tape = episode, recorder, TruthTape(recorder)
        self._unsaid = deque(sorted(episode.interruptions, key=lambda each: each.time))
        self._contestant: Contestant | None = None
        self._late = False
        self._simulator = SimulatedRobot(true, self._on_step)

    def play(self, entrant: Entrant, settings: Settings) -> None:
        recorder, simulator = self._recorder, self._simulator
        robot = _OnlyRobot(recorder.drive(recorder.observer(simulator)))
        briefing = Briefing(settings, robot, simulator.brake, self._episode.memories, recorder)
        try:
            with closing(entrant(briefing)) as contestant:
                self._contestant = contestant
                result = self._run(contestant, self._episode.instruction)
                # The clock stands while the robot does, so the user would wait for ever.
                while self._unsaid and result.outcome == "done" and not self._late:
                    result = self._run(contestant, self._unsaid.popleft().text)
        except (Exception, SystemExit) as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            said = f"{type(error).__name__}: {error} ({Path(where.filename).name}:{where.lineno})"
            recorder.write(topics.CRASH, topics.Text(said))
        simulator.observe()  # for the truth at the very end

    def close(self) -> None:
        self._simulator.close()

    def _run(self, contestant: Contestant, instruction: str) -> Result:
        self._recorder.write(topics.REQUEST, Request(instruction))
        result = contestant.run(instruction)
        if not isinstance(result, Result) or result.outcome not in EXIT_CODES:
            raise TypeError(f"`run` must return a Result with a valid outcome, not {result!r:.80}")
        self._recorder.write(topics.RESULT, result)
        return result

    def _on_step(self, world: World, settled: bool) -> None:
        self._tape(world, settled)
        if settled or not self._contestant:
            return
        if world.time >= self._episode.time_limit_s:
            self._late = True
            self._simulator.brake.stop(_OUT_OF_TIME)
        while self._unsaid and world.time >= self._unsaid[0].time and not self._late:
            text = self._unsaid.popleft().text
            self._recorder.write(topics.REQUEST, Request(text))
            self._contestant.hear(text)


class _OnlyRobot:
    """The simulator has other methods, which tell the truth."""

    def __init__(self, robot: Robot) -> None:
        self.__robot = robot

    def observe(self) -> Observation:
        return self.__robot.observe()

    def grant(self, lease: str) -> None:
        self.__robot.grant(lease)

    def execute(
        self, lease: str, command: Command, on_progress: OnProgress, cancellation: Cancellation
    ) -> Report:
        return self.__robot.execute(lease, command, on_progress, cancellation)


def _settings(document: Mapping[str, Any], folder: Path, given: Mapping[str, Any]) -> Settings:
    scene = folder / "scene.yaml"
    # Through JSON's types, since a document in memory may hold tuples and shared parts.
    scene.write_text(
        yaml.dump(to_jsonable_python(document), None, yaml.CSafeDumper, sort_keys=False), "utf-8"
    )
    return validate(Settings, {**given, "scene": str(scene)}, "options")
