"""A language model with a LoRA adapter that is being trained. Importing this needs torch."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from peft import (
    LoraConfig,
    get_peft_model_state_dict,
    inject_adapter_in_model,
    set_peft_model_state_dict,
)
from transformers import AutoModelForCausalLM
from transformers.utils import logging

from agentos_core.errors import InputError
from agentos_models.convert import Weights

RANK = 8
ALPHA = 16.0

Factors = dict[str, tuple[Weights, Weights]]
"""LoRA's A and B, by module."""


def require_device(name: str) -> None:
    try:
        torch.zeros(1, device=name)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"device: {str(error).splitlines()[0]}") from None


class Tuning:
    """No gradient has to reach the lowest layers, a `frozen` share, which saves much time."""

    def __init__(
        self, base: Path, *, frozen: float, seed: int, threads: int, device: str = "cpu"
    ) -> None:
        torch.set_num_threads(threads)
        torch.manual_seed(seed)
        logging.disable_progress_bar()
        self.device = torch.device(device)
        # Twice as fast where the processor has it, and far slower where it must be emulated.
        self._halved = bool(
            torch.cuda.is_bf16_supported()
            if self.device.type == "cuda"
            else torch.cpu.get_capabilities().get("avx512_bf16")
        )
        self.precision = torch.bfloat16 if self._halved else torch.float32
        self.model = model = AutoModelForCausalLM.from_pretrained(base, dtype=self.precision)
        first = round(frozen * model.config.num_hidden_layers)
        self.adapted = [
            name
            for name, _ in model.named_modules()
            if name.endswith("_proj") and int(name.split(".")[2]) >= first
        ]
        config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=self.adapted)
        inject_adapter_in_model(config, model).to(self.device)
        self._trained = [weights for weights in model.parameters() if weights.requires_grad]
        for weights in self._trained:
            weights.data = weights.data.float()
        self._optimizer = torch.optim.AdamW(
            self._trained, betas=(0.9, 0.98), weight_decay=0.0, fused=True
        )

    @contextmanager
    def computing(self) -> Iterator[None]:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._halved):
            yield

    def step(self, rate: float) -> None:
        """Along the gradients that have been gathered."""
        self._optimizer.param_groups[0]["lr"] = rate
        torch.nn.utils.clip_grad_norm_(self._trained, 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()

    @property
    def factors(self) -> Factors:
        tensors = get_peft_model_state_dict(self.model)
        state = {key: weights.cpu().numpy().copy() for key, weights in tensors.items()}
        modules = [key.removesuffix(".lora_A.weight") for key in state if "lora_A" in key]
        return {m: (state[f"{m}.lora_A.weight"], state[f"{m}.lora_B.weight"]) for m in modules}

    def start_from(self, factors: Factors) -> None:
        for module, pair in factors.items():
            layer = self.model.get_submodule(module)
            for part, weights in zip((layer.lora_A, layer.lora_B), pair, strict=True):
                part.default.weight.data.copy_(torch.tensor(weights))

    def save(self, checkpoint: Path, run: str, **more: Any) -> None:
        state = {
            "adapter": get_peft_model_state_dict(self.model),
            "optimizer": self._optimizer.state_dict(),
        }
        torch.save({"run": run, **state, **more}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def resume(self, checkpoint: Path, run: str) -> Mapping[str, Any]:
        """What else was saved with it. Nothing, and no change, unless it is of this `run`."""
        saved = checkpoint.exists() and torch.load(checkpoint, self.device, weights_only=True)
        if not saved or saved["run"] != run:
            return {}
        set_peft_model_state_dict(self.model, saved["adapter"])
        self._optimizer.load_state_dict(saved["optimizer"])
        return dict(saved)
