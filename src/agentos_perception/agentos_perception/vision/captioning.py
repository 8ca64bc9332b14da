"""Choosing who writes the captions."""

from collections.abc import Callable, Sequence
from typing import Protocol

from agentos_core.settings import ModelSettings
from agentos_perception.vision.boxes import Box, Pixels


class Captioner(Protocol):
    def caption(self, rgb: Pixels, boxes: Sequence[Box] | None = None) -> str: ...

    def denies(self, rgb: Pixels, label: str) -> bool: ...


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
