"""Fine-tune a LoRA adapter on prompts and answers. Importing this needs torch."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from agentos_learning.batching import batches_of
from agentos_learning.tuning import ALPHA, RANK, Factors, Tuning

FROZEN = 0.2
BATCH_SIZE = 16
STEPS_PER_CHECKPOINT = 25
_IGNORED = -100

Tokens = tuple[list[int], list[int]]


def fit(
    pairs: Sequence[tuple[str, str]],
    base: Path,
    checkpoint: Path,
    *,
    start: Factors | None,
    rate: float,
    seed: int,
    threads: int,
    progress: Callable[[str], None],
) -> Factors:
    """Pass once over `pairs`, from `start` if given. A checkpoint of the same run is resumed."""
    tuning = Tuning(base, frozen=FROZEN, seed=seed, threads=threads)
    tuning.start_from(start or {})
    examples = _tokenize(pairs, base, tuning.model.config.bos_token_id)
    batches = batches_of(examples, BATCH_SIZE, lambda e: sum(map(len, e)), random.Random(seed))
    run = hashlib.sha256(repr((batches, RANK, ALPHA, rate, tuning.adapted)).encode()).hexdigest()
    if done := tuning.resume(checkpoint, run).get("step", 0):
        progress(f"resuming after step {done} of {len(batches)}")

    losses, began = [], time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        with tuning.computing():
            loss = _loss(tuning.model, batch)
        loss.backward()
        tuning.step(rate * _schedule(step, len(batches)))
        losses.append(loss.item())
        if step % STEPS_PER_CHECKPOINT == 0 or step == len(batches):
            tuning.save(checkpoint, run, step=step)
            minutes = (time.monotonic() - began) / (step - done) * (len(batches) - step) / 60
            mean, losses = sum(losses) / len(losses), []
            progress(f"step {step} of {len(batches)}: loss {mean:.3f}, {minutes:.0f} min left")
    return tuning.factors


def _tokenize(pairs: Sequence[tuple[str, str]], base: Path, start: int) -> list[Tokens]:
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    return [
        ([start, *tokenizer.encode(prompt).ids], tokenizer.encode(answer).ids)
        for prompt, answer in pairs
    ]


def _schedule(step: int, steps: int) -> float:
    warm_up = min(20, steps / 10)
    return min(step / warm_up, (steps + 1 - step) / (steps + 1 - warm_up))


def _loss(model: Any, batch: list[Tokens]) -> Any:
    """Loss a sentence. The large output layer runs only where an answer's token is predicted."""
    pad = torch.nn.utils.rnn.pad_sequence
    inputs = pad([torch.tensor(prompt + answer[:-1]) for prompt, answer in batch], True)
    targets = pad(
        [torch.tensor([_IGNORED] * (len(prompt) - 1) + answer) for prompt, answer in batch],
        True,
        _IGNORED,
    )
    hidden = model.model(input_ids=inputs, use_cache=False).last_hidden_state
    scored = targets != _IGNORED
    logits = model.lm_head(hidden[scored])
    return torch.nn.functional.cross_entropy(logits, targets[scored], reduction="sum") / len(batch)
