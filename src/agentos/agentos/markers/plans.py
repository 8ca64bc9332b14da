"""The plans that the gate has judged, and the step under way."""

import textwrap
from collections import deque
from collections.abc import Iterable, Iterator

from agentos.markers.shapes import Colour, Labels, Place, Shape, line
from agentos_core.scene import Scene
from agentos_core.skill import Motion
from agentos_core.verdict import Verdict
from agentos_simgate.topic import VERDICTS_KEPT

RED, GREEN, YELLOW = (1.0, 0.3, 0.3, 1.0), (0.1, 0.85, 0.2, 1.0), (1.0, 0.95, 0.2, 1.0)
_MOST_REASONS, _COLUMNS = 4, 44


class Plans:
    """Verdicts and steps come from two nodes, so they are ordered by when they were sent."""

    def __init__(self) -> None:
        self.step = ""
        self._verdicts: deque[tuple[int, Verdict]] = deque(maxlen=VERDICTS_KEPT)
        self._task_ends = deque([0, 0], maxlen=2)

    def judged(self, verdict: Verdict, sent: int) -> None:
        self._verdicts.append((sent, verdict))

    def stepped(self, text: str, sent: int) -> None:
        self.step = text
        if not text:
            self._task_ends.append(sent)

    def current(self) -> tuple[list[Verdict], Verdict | None]:
        """The task's latest approval, with the rejections that led to it and any since.

        Rejections that a task ended on say why it failed, so they stay until the next task.
        """
        before, ended = self._task_ends
        under_way = [verdict for sent, verdict in self._verdicts if sent > ended]
        verdicts = under_way or [verdict for sent, verdict in self._verdicts if sent > before]
        approvals = [index for index, verdict in enumerate(verdicts) if verdict.approved]
        approved = verdicts[approvals.pop()] if under_way and approvals else None
        since = verdicts[approvals[-1] + 1 :] if approvals else verdicts
        return [verdict for verdict in since if not verdict.approved], approved

    def draw(self, scene: Scene, label: Labels) -> Iterator[Shape]:
        rejected, approved = self.current()
        floor, here = scene.belief.floor, scene.belief.pose
        # Candidates share stretches: the wider line lies lower, so that each one shows.
        for verdict in rejected:
            yield from _routes("rejected", RED, verdict.motions, floor, 0.11, 0.04)
        if approved:
            yield from _routes("approved", GREEN, approved.motions, floor, 0.06, 0.06)
            yield from _routes("step", YELLOW, self._under_way(approved), floor, 0.03, 0.08)
        if self.step:
            yield label("step", YELLOW, self.step, (here.x, here.y - 0.6), 1.0, height=0.2)
        reasons = {_reason(verdict): verdict for verdict in rejected}
        for reason, verdict in list(reasons.items())[-_MOST_REASONS:]:
            x, y = _failed_at(verdict, floor) or here.xy
            yield label("reasons", RED, reason, (x, y - 0.6), 1.0)

    def _under_way(self, approved: Verdict) -> list[Motion]:
        """None if the step is of an earlier plan."""
        steps = approved.plan.steps
        return [
            motion
            for number, (step, motion) in enumerate(zip(steps, approved.motions, strict=True), 1)
            if self.step == f"{number}/{len(steps)} {step}"
        ]


def _routes(
    group: str, colour: Colour, motions: Iterable[Motion], floor: str, width: float, z: float
) -> Iterator[Shape]:
    for walk in (walk for motion in motions for walk in motion.walks if walk.floor == floor):
        places = [pose.xy for pose in walk.route]
        # A turn on the spot would be a piece of no length, which rviz cannot face to the camera.
        points = [at for at, last in zip(places, [None, *places], strict=False) if at != last]
        if len(points) > 1:
            yield line(group, colour, points, width, z)


def _reason(verdict: Verdict) -> str:
    return textwrap.fill(str(verdict), _COLUMNS, max_lines=6)


def _failed_at(verdict: Verdict, floor: str) -> Place | None:
    """Where the rejected step would end."""
    walks = [walk for motion in verdict.motions[: verdict.step] for walk in motion.walks]
    return walks[-1].route[-1].xy if walks and walks[-1].floor == floor else None
