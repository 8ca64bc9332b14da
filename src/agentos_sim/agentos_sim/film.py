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
        self._frames: list[Floats] = []

    def add_frame(self) -> None:
        self._frames.append(self._world.data.qpos.astype(np.float32))

    def render(self, path: Path) -> None:
        """In a process of its own: MuJoCo picks its OpenGL back end once, when it is imported."""
        with tempfile.TemporaryDirectory() as folder:
            model, frames = Path(folder, "model.mjb"), Path(folder, "frames.npy")
            mujoco.mj_saveModel(self._world.model, str(model))
            np.save(frames, np.array(self._frames))
            backend = {"MUJOCO_GL": "egl"} if sys.platform == "linux" else {}
            renderer = subprocess.run(
                [sys.executable, "-m", "agentos_sim.camera", model, frames, path],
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
