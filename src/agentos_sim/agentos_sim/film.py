"""Recording a run, to be filmed afterwards."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import mujoco
import numpy as np

from agentos_core.errors import UnavailableError
from agentos_core.geometry import Floats
from agentos_physics.world import World


class Recording:
    def __init__(self, world: World) -> None:
        self._world = world
        self._reels: list[tuple[object, list[Floats]]] = []

    def add_frame(self) -> None:
        """Each floor has a model of its own, and so a reel."""
        model, data = self._world.model, self._world.data
        if not self._reels or self._reels[-1][0] is not model:
            self._reels.append((model, []))
        self._reels[-1][1].append(np.append(data.qpos, data.mocap_pos).astype(np.float32))

    def render(self, path: Path) -> None:
        """In a process of its own: MuJoCo picks its OpenGL back end once, when it is imported."""
        with tempfile.TemporaryDirectory() as folder:
            reels = [f"{folder}/{number}" for number in range(len(self._reels))]
            for reel, (model, frames) in zip(reels, self._reels, strict=True):
                mujoco.mj_saveModel(model, f"{reel}.mjb")
                np.save(f"{reel}.npy", np.array(frames))
            backend = {"MUJOCO_GL": "egl"} if sys.platform == "linux" else {}
            renderer = subprocess.run(
                [sys.executable, "-m", "agentos_sim.camera", path, *reels],
                env=backend | dict(os.environ),
                capture_output=True,
                text=True,
                check=False,
            )
        if renderer.returncode:
            cause = (renderer.stderr.strip().splitlines() or ["the renderer was killed"])[-1]
            raise UnavailableError(
                f"no film was made ({cause}). Filming needs OpenGL; on Debian or Ubuntu: "
                "sudo apt install libegl1 libgl1-mesa-dri"
            )
