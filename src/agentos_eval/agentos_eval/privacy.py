"""The privacy gate on items that took no part in its training or tuning."""

import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agentos_core.recall import read_texts
from agentos_eval.report import Findings, Table, beside_checkout, share, with_interval
from agentos_models.privacy import shared_gate

_ITEMS = Path(__file__).with_name("privacy_items.tsv")
_PERSONAL = Path("shared", "data", "privacy", "personal.jsonl")
_QUICK_ITEMS = 400


class Item(NamedTuple):
    public: bool
    kind: str
    text: str


def bench_privacy(
    data: Path | None, *, seed: int, quick: bool, progress: Callable[[str], None]
) -> Findings:
    """`data` is JSON Lines of texts that are all personal."""
    rows = (line.split("\t") for line in _ITEMS.read_text("utf-8").splitlines() if line[0] != "#")
    items = [Item(label == "public", kind, text) for label, kind, text in rows]
    if data := data or beside_checkout(_PERSONAL):
        items += [Item(False, data.name, text) for text in read_texts(data)]
    random.Random(seed).shuffle(items)
    items = items[:_QUICK_ITEMS] if quick else items
    progress(f"judging {len(items)} items")
    gate, shared, milliseconds = shared_gate(), [], []
    for item in items:
        began = time.perf_counter()
        shared.append(gate.judge(item.text).share)
        milliseconds.append((time.perf_counter() - began) * 1000)
    judged = list(zip(items, shared, strict=True))
    kinds: dict[tuple[bool, str], list[bool]] = {}
    for item, left in judged:
        kinds.setdefault((item.public, item.kind), []).append(left)
    metrics = {
        "items": len(items),
        "leaks": sum(left for item, left in judged if not item.public),
        "public_shared": share([left for item, left in judged if item.public]),
        "accuracy": share([left == item.public for item, left in judged]),
        "ms_p50": float(np.median(milliseconds)),
        "ms_mean": float(np.mean(milliseconds)),
        "ms_p95": float(np.percentile(milliseconds, 95)),
    }
    by_kind = [
        [
            "public" if public else "private",
            kind,
            str(len(left)),
            str(sum(left)),
            with_interval(left),
        ]
        for (public, kind), left in sorted(kinds.items())
    ]
    columns = ["label", "kind", "items", "shared", "share, with its 95% interval"]
    return Findings(metrics, [Table("Shared, by kind", columns, by_kind)])
