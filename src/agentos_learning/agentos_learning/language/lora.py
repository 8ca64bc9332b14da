"""Fine-tune a LoRA adapter on prompts and answers. The only module that imports torch."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import (
    LoraConfig,
    get_peft_model_state_dict,
    inject_adapter_in_model,
    set_peft_model_state_dict,
)
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM
from transformers.utils import logging

from agentos_models.convert import Weights

RANK = 8
ALPHA = 16.0
FROZEN_LAYERS = 6  # of 30: no gradient has to reach them, which buys more sentences a minute
BATCH_SIZE = 16
BATCHES_SORTED_TOGETHER = 24
STEPS_PER_CHECKPOINT = 25
_IGNORED = -100

Tokens = tuple[list[int], list[int]]
Factors = dict[str, tuple[Weights, Weights]]
"""LoRA's A and B, by module."""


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
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    logging.disable_progress_bar()
    # Twice as fast where the processor has it, and far slower where it must be emulated.
    halved = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    precision = torch.bfloat16 if halved else torch.float32
    model = AutoModelForCausalLM.from_pretrained(base, dtype=precision)
    adapted = [
        name
        for name, _ in model.named_modules()
        if name.endswith("_proj") and int(name.split(".")[2]) >= FROZEN_LAYERS
    ]
    inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=adapted), model)
    trained = [weights for weights in model.parameters() if weights.requires_grad]
    for weights in trained:
        weights.data = weights.data.float()
    for module, pair in (start or {}).items():
        layer = model.get_submodule(module)
        for part, weights in zip((layer.lora_A, layer.lora_B), pair, strict=True):
            part.default.weight.data.copy_(torch.from_numpy(weights))
    optimizer = torch.optim.AdamW(trained, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    batches = _batches(_tokenize(pairs, base, model.config.bos_token_id), random.Random(seed))
    run = hashlib.sha256(repr((batches, RANK, ALPHA, rate, adapted)).encode()).hexdigest()

    done = 0
    if checkpoint.exists() and (saved := torch.load(checkpoint, weights_only=True))["run"] == run:
        set_peft_model_state_dict(model, saved["adapter"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
        progress(f"resuming after step {done} of {len(batches)}")

    losses, began = [], time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        optimizer.param_groups[0]["lr"] = rate * _schedule(step, len(batches))
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            loss = _loss(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % STEPS_PER_CHECKPOINT == 0 or step == len(batches):
            state = {
                "adapter": get_peft_model_state_dict(model),
                "optimizer": optimizer.state_dict(),
            }
            torch.save({"run": run, "step": step, **state}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            minutes = (time.monotonic() - began) / (step - done) * (len(batches) - step) / 60
            mean, losses = sum(losses) / len(losses), []
            progress(f"step {step} of {len(batches)}: loss {mean:.3f}, {minutes:.0f} min left")
    return factors(get_peft_model_state_dict(model))


def factors(state: dict[str, Any]) -> Factors:
    modules = [key.removesuffix(".lora_A.weight") for key in state if "lora_A" in key]
    return {
        module: (state[f"{module}.lora_A.weight"].numpy(), state[f"{module}.lora_B.weight"].numpy())
        for module in modules
    }


def _tokenize(pairs: Sequence[tuple[str, str]], base: Path, start: int) -> list[Tokens]:
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    return [
        ([start, *tokenizer.encode(prompt).ids], tokenizer.encode(answer).ids)
        for prompt, answer in pairs
    ]


def _batches(examples: list[Tokens], rng: random.Random) -> list[list[Tokens]]:
    """Batches of similar length, so that little time goes on padding."""
    rng.shuffle(examples)
    batches = []
    pool_size = BATCH_SIZE * BATCHES_SORTED_TOGETHER
    for start in range(0, len(examples), pool_size):
        pool = sorted(examples[start : start + pool_size], key=lambda pair: sum(map(len, pair)))
        batches += [pool[i : i + BATCH_SIZE] for i in range(0, len(pool), BATCH_SIZE)]
    rng.shuffle(batches)
    return batches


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
