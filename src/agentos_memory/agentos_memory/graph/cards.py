"""What the search keeps of each piece of evidence: its stems, its vector and a few traits."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agentos_memory.graph.frames import detected
from agentos_memory.graph.nodes import Node, node_of
from agentos_memory.graph.store import Store

DIMENSIONS = 384
# No component of a unit vector from this model comes near 127 / 400.
SCALE = 400
MOST_TERMS = 50_000
TRAITS = np.dtype(
    [
        ("node", "<i4"),
        ("previous", "<i4"),  # the turn before, in dialogue
        ("speaker", "<i4"),
        ("session", "<i4"),
        ("place", "<i4"),
        ("time", "<f8"),
        ("start", "<f8"),  # of the period that its words refer to
        ("end", "<f8"),
        ("turn", "<u2"),
        ("length", "<u2"),
        ("flags", "<u2"),
    ]
)
ASKS, ENDS_ASKING, DATED, NAMES, PICTURED, TASK = (1 << bit for bit in range(6))

Codes = NDArray[np.int8]


def searched_text(label: str, info: Mapping[str, Any]) -> str:
    # A caption leaves much out. The label of a bare frame is its detections already.
    unsaid = detected(info) if "image" in info and "bare" not in info else []
    return " ".join([label, info.get("caption", ""), *unsaid]).strip().replace("_", " ")


def text_of(node: Node) -> str:
    return searched_text(node.label, node.info)


def encode(texts: Sequence[str]) -> Codes:
    from agentos_models.embedder import shared_embedder  # slow, and only text needs it

    if not texts:
        return np.zeros((0, DIMENSIONS), np.int8)
    codes: Codes = np.rint(shared_embedder().embed(texts) * SCALE).clip(-127, 127).astype(np.int8)
    return codes


def file_card(store: Store, traits: NDArray[np.void], found: dict[str, str]) -> None:
    node = int(traits["node"])
    store.run("INSERT INTO cards VALUES (?, ?, NULL)", (node, traits.tobytes()))
    store.run("INSERT INTO words (rowid, stems) VALUES (?, ?)", (node, " ".join(found)))
    if (store.one("SELECT max(id) FROM terms") or 0) < MOST_TERMS:
        store.run_many(
            "INSERT OR IGNORE INTO terms (stem, word) VALUES (?, ?)",
            [pair for pair in found.items() if has_meaning(pair[1])],
        )


def has_meaning(word: str) -> bool:
    """Whether its vector says anything: that of a number or a code does not."""
    return word.isalpha() and 2 < len(word) <= 20


def fill_vectors(store: Store) -> None:
    """Compute what is missing, with the file free for others meanwhile."""
    with store.reading():
        rows = store.run("SELECT nodes.* FROM cards JOIN nodes ON id = node WHERE vector IS NULL")
        texts = {row[0]: text_of(node_of(row)) for row in rows}
        words = dict(store.run("SELECT stem, word FROM terms WHERE vector IS NULL"))
    if not (texts or words):
        return
    cards = zip(map(bytes, encode(list(texts.values()))), texts, strict=True)
    vocabulary = zip(map(bytes, encode(list(words.values()))), words, strict=True)
    with store.writing(durable=False):
        store.run_many("UPDATE cards SET vector = ? WHERE node = ?", cards)
        store.run_many("UPDATE terms SET vector = ? WHERE stem = ?", vocabulary)
