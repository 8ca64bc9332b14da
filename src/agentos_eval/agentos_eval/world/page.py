"""The report: one page that needs no other file."""

import io
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from PIL import Image

from agentos_core.errors import InputError
from agentos_core.protocols import Trail
from agentos_core.task import Result
from agentos_eval.report import Findings
from agentos_eval.world.episode import Interruption
from agentos_eval.world.scoring.score import Score, tasks_in
from agentos_eval.world.scoring.timeline import Timeline
from agentos_planner.picture import draw_run

_TEMPLATE = Path(__file__).with_name("page.html")
_HEADING_PIXELS = 96  # the page has its own


@dataclass(frozen=True)
class _Failure:
    score: Score
    interruptions: Sequence[Interruption] = ()
    meant: str = ""
    speech: Sequence[tuple[float, str]] = ()
    picture: str = ""


def write_page(
    path: Path, facts: Mapping[str, Any], found: Findings, scores: Sequence[Score], bags: Path
) -> None:
    failed = sorted((each for each in scores if not each.success), key=lambda each: each.cause)
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = pages.from_string(_TEMPLATE.read_text("utf-8")).render(
        facts=facts, found=found, failures=[_failure(each, bags / each.id) for each in failed]
    )
    path.write_text(page, "utf-8", errors="replace")


def _failure(score: Score, bag: Path) -> _Failure:
    try:
        (task,) = tasks_in(bag)
    except InputError:
        return _Failure(score)  # it died before it had recorded anything
    assert task.episode
    spoken = (f for f in task.timeline.facts if f.condition.predicate in ("told", "asked", "said"))
    speech = [(fact.time, str(fact.condition)) for fact in spoken]
    picture = _picture(task.timeline, " ".join(mark.condition for mark in score.criteria))
    return _Failure(score, task.episode.interruptions, task.episode.meant, speech, picture)


def _picture(timeline: Timeline, conditions: str) -> str:
    """The true scene and route, as a PNG in base 64."""
    legs = groupby(timeline.frames, lambda frame: (frame.belief.floor, frame.held is not None))
    trails = [Trail(tuple(frame.belief.pose for frame in leg), *key) for key, leg in legs]
    drawn = draw_run(timeline.frames[0], timeline.last, trails, "", Result("done", "", conditions))
    output = io.BytesIO()
    maps = drawn.crop((0, _HEADING_PIXELS, *drawn.size))
    maps.quantize(64, Image.Quantize.FASTOCTREE).save(output, "PNG")
    return b64encode(output.getvalue()).decode()
