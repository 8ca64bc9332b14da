"""Choosing who writes the captions."""

from collections.abc import Callable, Sequence
from typing import Protocol

from agentos_core.fleet import NEVER_SHARE
from agentos_core.scene import Scene
from agentos_core.settings import ModelSettings
from agentos_perception.vision.boxes import Box, Pixels


class Captioner(Protocol):
    def caption(self, rgb: Pixels, boxes: Sequence[Box] | None = None) -> str: ...

    def denies(self, rgb: Pixels, label: str) -> bool: ...


def kept_on_board(scene: Scene) -> str:
    """Why no picture of the scene may be sent. A picture can show a room from outside it."""
    secluded = any(NEVER_SHARE in name.tags for name in scene.names)
    return "the scene has share: false, so captions are made on board" if secluded else ""


def captioner(
    threads: int = 1, cloud: ModelSettings | None = None, log: Callable[..., None] | None = None
) -> Captioner:
    """On board, unless given a `cloud` model and the `log` of an audit trail for its requests."""
    if cloud is None:
        from agentos_perception.vision.captions import LocalCaptioner

        return LocalCaptioner(threads)
    if log is None:
        raise ValueError("requests to a cloud model must be on record; give a log")
    from agentos_perception.vision.cloud_captions import CloudCaptioner

    return CloudCaptioner(cloud, log, threads)
