"""The privacy reader in PyTorch, and its export."""

import tempfile
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel

from agentos_models.privacy.reader import SORTS, TOPICS
from agentos_models.sources import Source, fetch

BASE = Source("sentence-transformers/all-MiniLM-L6-v2", ("config.json", "model.safetensors"))


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        body = AutoModel.from_pretrained(
            fetch(BASE), add_pooling_layer=False, attn_implementation="eager"
        )
        self.embeddings, self.layers = body.embeddings, body.encoder.layer
        # Words that training never meets must stay comparable with those that it does.
        self.embeddings.word_embeddings.requires_grad_(False)
        plain = self.embeddings.token_type_embeddings.weight[:1].detach().repeat(SORTS, 1)
        self.embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(plain, False)
        self.of_token = torch.nn.Linear(body.config.hidden_size, 2)
        self.of_text = torch.nn.Linear(body.config.hidden_size, 1 + len(TOPICS))

    def logits(self, ids: Any, sorts: Any) -> tuple[Any, Any, Any]:
        """One private word is enough to make a text private. The texts must be equally long."""
        hidden = self.embeddings(input_ids=ids, token_type_ids=sorts)
        for layer in self.layers:
            hidden = layer(hidden)
            hidden = hidden[0] if isinstance(hidden, tuple) else hidden
        tokens, text = self.of_token(hidden).float(), self.of_text(hidden.mean(1)).float()
        private = torch.cat([tokens[..., 1], text[:, :1]], 1).logsumexp(1) - 3
        return private, tokens[..., 0], text[:, 1:]

    def forward(self, ids: Any, sorts: Any) -> tuple[Any, Any, Any]:
        private, names, topics = self.logits(ids, sorts)
        return private.sigmoid(), names.sigmoid(), topics


def export(network: Network, file: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    example = (torch.ones(1, 8, dtype=torch.long),) * 2
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "whole.onnx")
        torch.onnx.export(
            network.eval(),
            example,
            whole,
            input_names=["ids", "sorts"],
            dynamic_axes={"ids": {1: "length"}, "sorts": {1: "length"}},
            dynamo=False,
        )
        quantize_dynamic(whole, file, per_channel=True, reduce_range=True)
