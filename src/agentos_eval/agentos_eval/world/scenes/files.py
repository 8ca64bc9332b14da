"""The files that episodes refer to: scenes, their maps, and robot profiles."""

import hashlib
import io
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import yaml
from PIL import Image

from agentos_core import paths
from agentos_core.files import read_yaml, validate
from agentos_core.profile import Profile
from agentos_eval.world.scenes.plan import BORDER, RESOLUTION, Fields, ScenePlan

_PLANS = Path(__file__).parent
NAMES = tuple(sorted(path.stem for path in _PLANS.glob("*.yaml")))


@cache
def scene_file(name: str) -> Path:
    """One of `NAMES`, as an ordinary scene file."""
    source = _PLANS / f"{name}.yaml"
    plan = validate(ScenePlan, read_yaml(source), source)
    files = {source.name: as_yaml(plan.document())}
    for floor, storey in plan.storeys.items():
        picture = io.BytesIO()
        Image.fromarray(storey.pixels()[::-1]).save(picture, "PNG")
        files[f"{floor}.png"] = picture.getvalue()
        files[f"{floor}.yaml"] = as_yaml(
            {"image": f"{floor}.png", "resolution": RESOLUTION, "origin": [-BORDER, -BORDER, 0]}
            | {"negate": 0, "free_thresh": 0.25, "occupied_thresh": 0.65}
        )
    return _cached(files) / source.name


def profile_file(profile: Profile, sensor_range: float) -> Path:
    fields = profile.model_dump() | {"sensor_range": sensor_range}
    return _cached({"profile.yaml": as_yaml(fields)}) / "profile.yaml"


def as_yaml(document: Fields) -> bytes:
    return yaml.dump(
        document, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=100
    ).encode()


def _cached(files: Mapping[str, bytes]) -> Path:
    """A folder named after its content. Each file appears whole, so workers can share it."""
    folder = paths.cache() / "world" / hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if not (folder / name).exists():
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
                draft.write(content)
            Path(draft.name).replace(folder / name)
    return folder
