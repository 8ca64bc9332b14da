"""Captions from an OpenAI-compatible endpoint, for frames that show nobody."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from PIL import Image

from agentos_core.errors import InputError
from agentos_core.recall import MAX_TEXT_CHARS
from agentos_core.settings import ModelSettings
from agentos_memory.graph.images import jpeg_of
from agentos_perception.vision.boxes import Box, Pixels
from agentos_perception.vision.captions import LocalCaptioner
from agentos_perception.vision.detector import Detector
from agentos_perception.vision.records import shows_people
from agentos_planner.cloud.clearance import Clearance, Leave, Refusal, Screening
from agentos_planner.cloud.endpoint import Endpoint, Log, NonsenseError, Question, Reply

_INSTRUCTIONS = """\
The pictures are frames of one video, in order. Write one caption for each, of at most 80 words, \
for someone who must later answer questions without the video. Say what kind of place it is; which \
things are in view, with their colours, numbers, states and positions; what people and animals \
are doing; and what has changed since the frame before. Each caption must make sense by itself. \
Describe only what can be seen. Reply in JSON."""


class Captions(Reply):
    captions: list[str]


def captions_question(images: Sequence[bytes]) -> Question[Captions, list[str]]:
    """It has no leave to be sent yet."""

    def interpret(reply: Captions) -> list[str]:
        if len(reply.captions) != len(images):
            raise NonsenseError(f"{len(reply.captions)} captions for {len(images)} frames")
        return [caption.strip()[:MAX_TEXT_CHARS] for caption in reply.captions]

    context = f"Frames: {len(images)}"
    return Question("captioner", _INSTRUCTIONS, context, Captions, interpret, images=images)


class CloudCaptioner:
    """Both models on board look first. Their caption stands if the frame is private, or the
    endpoint fails."""

    def __init__(self, settings: ModelSettings, log: Log, threads: int = 1) -> None:
        if not settings.cloud_url:
            raise InputError("cloud captions need an endpoint; give --cloud-url")
        self._endpoint, self._log, self._threads = Endpoint(settings), log, threads
        self._on_board = LocalCaptioner(threads)

    def caption(self, rgb: Pixels, boxes: Sequence[Box] | None = None) -> str:
        """`boxes` are all that the detector gave for this frame, if it has been run."""
        own = self._on_board.caption(rgb)
        boxes = self._detector.detect(rgb) if boxes is None else boxes
        jpeg = jpeg_of(Image.fromarray(rgb))
        question = captions_question([jpeg])
        leave: Leave = Clearance(question.context, (jpeg,))
        if shows_people(boxes, own):
            leave = Refusal("It may show a person.")
        elif cause := Screening().refusal_of(own):
            leave = cause

        def log(kind: str, **content: Any) -> None:
            self._log(kind, **_without_pixels(content, jpeg))

        captions = self._endpoint.ask(replace(question, leave=leave), log, lambda: None)
        return (captions and captions[0]) or own

    def denies(self, rgb: Pixels, label: str) -> bool:
        return self._on_board.denies(rgb, label)

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._threads)


def _without_pixels(logged: Any, jpeg: bytes) -> Any:
    """An audit trail cannot forget, and has a limit, so it holds only the picture's digest."""
    if isinstance(logged, list):
        return [_without_pixels(each, jpeg) for each in logged]
    if not isinstance(logged, dict):
        return logged
    digest = {"sha256": hashlib.sha256(jpeg).hexdigest(), "bytes": len(jpeg)}
    return {k: digest if k == "image_url" else _without_pixels(v, jpeg) for k, v in logged.items()}
