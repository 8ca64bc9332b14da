import subprocess
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image

from agentos_eval.camera.photographs import PHOTOGRAPHS

PHOTOS = {Path(each.file).stem: each for each in PHOTOGRAPHS}


def small(name, size=(320, 240)):
    return np.asarray(Image.fromarray(PHOTOS[name].rgb).resize(size))


def ffmpeg(*arguments, **options):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def film(path, frames, *options, rate=2):
    height, width = frames[0].shape[:2]
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", rate, "-i", "-"]
    pixels = b"".join(frame.tobytes() for frame in frames)
    return ffmpeg(*raw, "-pix_fmt", "yuv420p", *options, path, input=pixels)
