"""A recorded run, fed again to this release's memory and verifier.

Nothing that this imports can command a robot or open a DDS participant: see pyproject.toml.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields, replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from pydantic import Field

from agentos_core.bag import topics
from agentos_core.bag.changes import applied
from agentos_core.bag.reading import read_bag
from agentos_core.bag.topics import MemoryInput, Verification
from agentos_core.errors import InputError
from agentos_core.files import Schema
from agentos_core.moments import read_moment
from agentos_core.paths import DEMO_SCENE
from agentos_core.robot import Observation
from agentos_core.scene import Belief, Scene
from agentos_core.settings import Settings
from agentos_core.thing import Thing
from agentos_memory.experience import RobotMemory
from agentos_verifier.verifier import ObservingVerifier

SUMMARY_VERSION = 1
_NEEDED = topics.OBSERVATION, topics.VERIFICATION, topics.MEMORY, topics.BELIEF


class Summary(Schema):
    """What one version made of a bag. `belief` is the last one, if any was recorded."""

    version: Annotated[int, Field(ge=1, le=SUMMARY_VERSION)] = SUMMARY_VERSION
    observations: int
    verdicts: tuple[Verification, ...]
    belief: Belief | None = None


@dataclass
class _Playback:
    """All that there is of a robot: its latest observation."""

    latest: Observation
    fresh: bool = False

    def observe(self) -> Observation:
        self.fresh = False
        return self.latest


def replay(bag: Path) -> tuple[Summary, Summary]:
    """What was recorded, and what comes of it now."""
    trace = read_bag(bag, _NEEDED)
    observations, beliefs = trace.of(topics.OBSERVATION), trace.of(topics.BELIEF)
    if not observations:
        raise InputError(f"{bag}: it holds no observation to replay")
    # The first belief has whatever the robot remembered from earlier runs.
    scene = Scene(trace.scene.site, beliefs[0]) if beliefs else trace.scene
    # The scene file would only name a stored memory, and this one is never stored.
    settings = Settings.model_validate({"scene": str(DEMO_SCENE), "remember": False})
    robot, verdicts, believed = _Playback(observations[0]), [], None
    with closing(RobotMemory(scene, settings, simulated=robot.latest.simulated)) as memory:
        verifier = ObservingVerifier(scene.site, robot, memory)
        for topic, value in trace.entries:
            if topic is topics.VERIFICATION:
                found = verifier.verify(value.conditions, value.since)
                verdicts.append(
                    replace(value, problem=found.problem, unconfirmed=found.unconfirmed)
                )
            elif topic is topics.BELIEF:
                believed = applied(believed, value)
                if believed.namings != memory.snapshot().namings:
                    memory.name_places(believed.facts)
            elif robot.fresh:
                memory.record(robot.observe())
            if topic is topics.OBSERVATION:
                robot.latest, robot.fresh = value, True
            elif topic is topics.MEMORY:
                _take_in(value, memory)
        belief = memory.record(robot.latest) if robot.fresh else memory.snapshot()
    count, recorded = len(observations), tuple(trace.of(topics.VERIFICATION))
    return (
        Summary(observations=count, verdicts=recorded, belief=believed),
        Summary(observations=count, verdicts=tuple(verdicts), belief=belief),
    )


def differences(then: Summary, now: Summary) -> list[str]:
    asked = [[(v.conditions, v.since) for v in each.verdicts] for each in (then, now)]
    if then.observations != now.observations or asked[0] != asked[1]:
        raise InputError("that summary was made from another bag")
    found = [
        f"verdict {number}, on {' and '.join(map(str, old.conditions)) or 'a look'}: "
        f"was {_worded(old)}; now {_worded(new)}"
        for number, (old, new) in enumerate(zip(then.verdicts, now.verdicts, strict=True), 1)
        if old != new
    ]
    if then.belief and now.belief:
        found += _changed("the robot", then.belief, now.belief, ("pose", "floor", "posture"))
        old, new = ({t.name: t for t in each.things} for each in (then.belief, now.belief))
        found += [f"{name}: no longer known" for name in old if name not in new]
        found += [f"{name}: was not known" for name in new if name not in old]
        for name in filter(new.__contains__, old):
            found += _changed(name, old[name], new[name], [each.name for each in fields(Thing)])
    return found


def _take_in(given: MemoryInput, memory: RobotMemory) -> None:
    """Memory trusts a record by its age, so each is made as old as it was then."""
    since = timedelta(seconds=time.time() - given.unix_time)
    if given.added:
        memory.add(
            each.model_copy(update={"time": (read_moment(each.time) + since).isoformat()})
            if each.time
            else each
            for each in given.added
        )
    if given.adopted:
        memory.adopt(given.adopted)
    if given.doubted:
        memory.doubt(given.doubted)


def _worded(verdict: Verification) -> str:
    return (
        f'"{verdict.problem}"' + " (unconfirmed)" * verdict.unconfirmed if verdict.problem else "ok"
    )


def _changed(label: str, old: object, new: object, names: Sequence[str]) -> Iterator[str]:
    for name in names:
        if (then := getattr(old, name)) != (now := getattr(new, name)):
            yield f"{label}: {name} was {then!r}; now {now!r}"
