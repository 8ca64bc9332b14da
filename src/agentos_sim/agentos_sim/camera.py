"""Renders recorded poses to a film: python -m agentos_sim.camera OUTPUT REEL."""

import math
import sys
from typing import Any

import imageio_ffmpeg
import mujoco
import numpy as np

from agentos_physics.model import THING

_WIDTH, _HEIGHT = 640, 480
_FRAMES_A_SECOND = 20
_MOST_FRAMES = 600
_CUTAWAY_HEIGHT = 0.6


def render(output: str, *reels: str) -> None:
    recorded = [np.load(f"{reel}.npy") for reel in reels]
    every = math.ceil(sum(map(len, recorded)) / _MOST_FRAMES)
    camera = mujoco.MjvCamera()
    camera.distance, camera.elevation, camera.azimuth = 3.6, -48, 90
    camera.lookat[:] = (*recorded[0][0, :2], 0.3)
    film = imageio_ffmpeg.write_frames(output, (_WIDTH, _HEIGHT), fps=_FRAMES_A_SECOND)
    film.send(None)
    for reel, frames in zip(reels, recorded, strict=True):
        model = mujoco.MjModel.from_binary_path(f"{reel}.mjb")
        _dress(model)
        data = mujoco.MjData(model)
        with mujoco.Renderer(model, _HEIGHT, _WIDTH, max_geom=model.ngeom + 100) as renderer:
            for frame in frames[::every]:
                data.qpos[:], data.mocap_pos.flat = frame[: model.nq], frame[model.nq :]
                mujoco.mj_kinematics(model, data)
                camera.lookat[:2] += 0.3 * (frame[:2] - camera.lookat[:2])
                renderer.update_scene(data, camera)
                film.send(renderer.render())
    film.close()


def _dress(model: Any) -> None:
    """Cut the walls down so that the camera sees over them, and light the scene."""
    model.opt.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
    for index in np.flatnonzero(model.geom_bodyid == 0):
        geom = model.geom(index)
        if not geom.name.startswith(THING) and geom.pos[2] > _CUTAWAY_HEIGHT / 2:
            geom.size[2] = geom.pos[2] = _CUTAWAY_HEIGHT / 2
    model.vis.headlight.ambient[:] = 0.4
    model.vis.headlight.diffuse[:] = 0.6
    model.vis.headlight.specular[:] = 0.0
    model.vis.quality.offsamples = 2


if __name__ == "__main__":
    render(*sys.argv[1:])
