"""The camera's pretrained models: fetched and converted on first use."""

from pathlib import Path
from pkgutil import resolve_name

import numpy as np
from PIL import Image

from agentos_models import store
from agentos_models.sources import Source
from agentos_perception.vision.boxes import Floats

_FILES = ("config.json", "model.safetensors")
DETECTOR = Source("facebook/detr-resnet-50", _FILES)
APPEARANCE = Source("facebook/dinov2-small", _FILES)
CAPTIONER = Source("HuggingFaceTB/SmolVLM-256M-Instruct", (*_FILES, "tokenizer.json"))
CROP_SIDE, CAPTION_SIDE = 112, 512

_IMAGENET = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)


def converted(source: Source, suffix: str, converter: str) -> Path:
    """The converter is given as `module:function`, since only the first use needs to import it."""

    def convert(folder: Path, out: Path) -> None:
        with store.reading_checkpoint(folder, source):
            resolve_name(converter)(folder, out)

    return _provided(store.Recipe(store.folder() / f"{source.name}.{suffix}", source, ".", convert))


def copied(source: Source, name: str) -> Path:
    return _provided(store.Recipe(store.folder() / f"{source.name}.{name}", source, name))


def standardised(image: Image.Image) -> Floats:
    """As DETR and DINOv2 take it: a batch of one, channels first."""
    mean, spread = _IMAGENET
    pixels: Floats = (np.asarray(image, np.float32) / 255 - mean) / spread
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])


def _provided(recipe: store.Recipe) -> Path:
    store.provide([recipe], store.to_stderr)
    return recipe.target
