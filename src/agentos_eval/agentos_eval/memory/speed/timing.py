"""Timing a call so that every text in it is really encoded."""

import time
from collections.abc import Callable
from typing import ParamSpec

from agentos_models.embedder import shared_embedder

_P = ParamSpec("_P")


def milliseconds(call: Callable[_P, object], *args: _P.args, **kwargs: _P.kwargs) -> float:
    shared_embedder()._vector.cache_clear()
    began = time.perf_counter()
    call(*args, **kwargs)
    return (time.perf_counter() - began) * 1000
