"""Where the pretrained models come from: the Hugging Face hub, or a folder of the user's."""

import os
from dataclasses import dataclass
from pathlib import Path

from agentos_core.errors import UnavailableError

FOLDER_VARIABLE = "AGENTOS_MODELS"


@dataclass(frozen=True)
class Source:
    repository: str
    files: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


LANGUAGE_MODEL = Source(
    "HuggingFaceTB/SmolLM2-135M-Instruct", ("config.json", "tokenizer.json", "model.safetensors")
)
CHAT_TEMPLATE = (
    "{% for each in messages %}<|im_start|>{{ each.role }}\n{{ each.content }}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
"""ChatML, in which that model and its larger siblings were tuned."""
EMBEDDER = Source("Xenova/all-MiniLM-L6-v2", ("tokenizer.json", "onnx/model_quantized.onnx"))
READER = Source("intfloat/e5-small-v2", ("config.json", "model.safetensors"))


def fetch(source: Source) -> Path:
    """The folder that holds a model's original files, downloaded unless the user supplies it."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    folder = Path(chosen).expanduser() / source.name if chosen else _download(source)
    missing = [name for name in source.files if not any(folder.glob(name))]
    if missing:
        raise UnavailableError(f"{folder} lacks {', '.join(missing)}. {_remedy(source)}")
    return folder


def _download(source: Source) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(source.repository, allow_patterns=list(source.files)))
    except Exception as error:  # the hub's HTTP client, and so its errors, vary by release
        cause = str(error).partition("\n")[0]
        raise UnavailableError(
            f"cannot download {source.repository} ({cause}). {_remedy(source)}"
        ) from error


def _remedy(source: Source) -> str:
    return (
        f"Without access to huggingface.co, set {FOLDER_VARIABLE} to a folder in which "
        f"{source.name}/ holds {', '.join(source.files)} from {source.repository}."
    )
