"""Tunes MiniLM to tell what is private."""

import os
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from agentos_core.errors import UnavailableError
from agentos_learning.privacy.generate import Example, Generator
from agentos_models import store
from agentos_models.privacy.lexicon import Lexicon
from agentos_models.privacy.reader import NOT_PUBLIC, SHIPPED_MODEL, Speller, Tokens

_BATCH, _RATE, _HEAD_RATE, _WARM_UP = 32, 8e-5, 1e-3, 0.06
_UNKNOWN = -1

Batch = Sequence[tuple[Example, Tokens]]


def train_privacy(out: Path, *, seed: int, progress: Callable[[str], None]) -> dict[str, float]:
    """Write the reader into the folder `out`."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import torch

        from agentos_learning.privacy.network import Network, export
    except ImportError as error:
        raise UnavailableError(f"training needs the 'train' extra ({error})") from None
    store.prepare(progress)
    torch.manual_seed(seed)
    batches, network = _batches(seed), Network().train()
    new = [*network.of_token.parameters(), *network.of_text.parameters()]
    new += network.embeddings.token_type_embeddings.parameters()
    old = [p for p in network.parameters() if p.requires_grad and not any(p is n for n in new)]
    groups = [{"params": old, "lr": _RATE}, {"params": new, "lr": _HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / len(batches) / _WARM_UP, 1 - step / len(batches))
    )
    losses = []
    for step, batch in enumerate(batches):
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            loss = _loss(network, batch)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(old, 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            progress(f"step {step} of {len(batches)}: loss {np.mean(losses[-100:]):.4f}")
    out.mkdir(parents=True, exist_ok=True)
    export(network, out / SHIPPED_MODEL.name)
    return {"examples": sum(map(len, batches)), "last_loss": float(np.mean(losses[-100:]))}


def _batches(seed: int) -> list[Batch]:
    """Each has texts of one length, so that none needs padding."""
    speller, chance = Speller(Lexicon()), random.Random(seed)
    examples = list(Generator(seed).examples())
    chance.shuffle(examples)
    by_length = defaultdict(list)
    for example in examples:
        tokens = speller.spell(example.text)
        by_length[len(tokens.ids)].append((example, tokens))
    batches: list[Batch] = [
        alike[first : first + _BATCH]
        for alike in by_length.values()
        for first in range(0, len(alike), _BATCH)
    ]
    chance.shuffle(batches)
    return batches


def _loss(network: Any, batch: Batch) -> Any:
    import torch
    from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

    ids = torch.from_numpy(np.stack([tokens.ids for _, tokens in batch]))
    sorts = torch.from_numpy(np.stack([tokens.sorts for _, tokens in batch]))
    topics = torch.tensor([_UNKNOWN if e.topic is None else e.topic for e, _ in batch])
    is_name = torch.from_numpy(np.stack([_names(*pair) for pair in batch]))
    private, names, topic = network.logits(ids, sorts)
    judged, public, named = topics >= 0, (topics >= 0) & (topics < NOT_PUBLIC), is_name >= 0
    wanted = (topics == NOT_PUBLIC).float()
    total = binary_cross_entropy_with_logits(private[judged], wanted[judged], reduction="sum")
    total += 0.2 * cross_entropy(topic[public], topics[public], reduction="sum")
    total += 0.5 * binary_cross_entropy_with_logits(names[named], is_name[named], reduction="sum")
    return total / _BATCH


def _names(example: Example, tokens: Tokens) -> Any:
    if not example.names or len(example.names) != len(tokens.inside):
        return np.full(len(tokens.ids), _UNKNOWN, np.float32)
    return tokens.inside[np.array(example.names)].any(0).astype(np.float32)
