"""Write Llama-architecture weights and LoRA adapters as GGUF, without torch."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from agentos_models.sources import CHAT_TEMPLATE

Weights = NDArray[np.float32]
_Q8 = gguf.GGMLQuantizationType.Q8_0


def convert_model(folder: Path, out: Path) -> None:
    """Quantise the SmolLM2 checkpoint in `folder`, or the one within a SmolVLM, to 8 bits."""
    config = json.loads((folder / "config.json").read_text())
    config = config.get("text_config", config)
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_tokenizer(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(folder / "model.safetensors", "np") as checkpoint:
        for key in sorted(checkpoint.keys()):
            if key.startswith(("model.vision_model.", "model.connector.")):
                continue
            module = key.removesuffix(".weight").replace("text_model.", "")
            weights = _interleave(module, checkpoint.get_tensor(key).astype(np.float32), config)
            name = f"{names[module]}.weight"
            if weights.ndim == 1:
                writer.add_tensor(name, weights)
            else:
                writer.add_tensor(name, gguf.quantize(weights, _Q8), raw_dtype=_Q8)
    _finish(writer)


def convert_adapter(
    factors: Mapping[str, tuple[Weights, Weights]],
    alpha: float,
    base: Path,
    notes: Mapping[str, str],
    out: Path,
) -> None:
    """Write LoRA's A and B matrices, keyed by module name, for the checkpoint in `base`."""
    config = json.loads((base / "config.json").read_text())
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, alpha)
    for key, note in notes.items():
        writer.add_string(key, note)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for module, (down, up) in factors.items():
        name = f"{names[module]}.weight"
        writer.add_tensor(f"{name}.lora_a", down.astype(np.float16))
        writer.add_tensor(f"{name}.lora_b", _interleave(module, up, config).astype(np.float16))
    _finish(writer)


def _interleave(module: str, weights: Weights, config: Mapping[str, Any]) -> Weights:
    """Reorder query and key rows: llama.cpp rotates adjacent pairs, transformers two halves."""
    if not module.endswith(("q_proj", "k_proj")):
        return weights
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    return weights.reshape(-1, 2, half_head, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: Mapping[str, Any]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    vocabulary |= special
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(True)
    writer.add_chat_template(CHAT_TEMPLATE)


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
