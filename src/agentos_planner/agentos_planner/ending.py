"""The records of a task that has ended: its result, its handoff and its picture."""

from dataclasses import dataclass, replace

from agentos_core.goal import ROBOT, Goal
from agentos_core.handoff import HANDOFF, HANDOFF_VERSION, Handoff
from agentos_core.language import Reading
from agentos_core.records import PICTURE
from agentos_core.task import Outcome, Request, Result, Timing
from agentos_core.thing import NEVER
from agentos_planner.picture import draw_run
from agentos_planner.running import Running


@dataclass(frozen=True)
class Clock:
    arrived: float
    reading_began: float
    understood: float


def without_motion(reading: Reading) -> Result:
    outcome: Outcome = "needs_input" if reading.decision == "ask" else "refused"
    outcome = "done" if reading.form == "naming" else outcome
    return Result(outcome, reading.message, str(reading.goal or ""), decision=reading.decision)


def close(ended: Result, running: Running, request: Request, clock: Clock, robot: str) -> Result:
    run, journal, task = running.execution, running.journal, running.task
    if running.stopped_by:
        journal.note("interjection", instruction=running.stopped_by, decision="stop")
    timing = Timing(
        decide_s=(task.decided_at or clock.understood) - clock.arrived,
        understand_s=clock.understood - clock.reading_began,
        robot_s=run.scene.belief.time - run.started_at,
        **task.watch.seconds,
    )
    result = replace(
        ended,
        run_dir=str(journal.run_dir),
        steps=tuple(run.attempts),
        timing=timing,
        started_at=run.started_at,
        failures=tuple(task.failures),
        handoff=_hand_off(task.rest, ended.message, running, robot) if task.rest else "",
    )
    result = journal.close(result)
    title = request.instruction or result.goal
    picture = draw_run(run.first_scene, run.scene, run.trails, title, result)
    picture.save(journal.run_dir / PICTURE, compress_level=3)
    return result


def _hand_off(rest: Goal, cause: str, running: Running, robot: str) -> str:
    scene = running.execution.scene
    seen = (thing for thing in scene.belief.things if thing.seen_at != NEVER)
    handoff = Handoff(
        version=HANDOFF_VERSION,
        robot=robot,
        profile=scene.site.profile.name,
        goal=str(rest),
        cause=cause,
        # To another robot, what this one holds is nowhere that it can get at.
        things=tuple(replace(t, at="", position=None) if t.at == ROBOT else t for t in seen),
    )
    return str(running.journal.keep(HANDOFF, handoff.as_json()))
