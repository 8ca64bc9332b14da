"""The ROS wheels' CMake files name the include folders of the machine that built them."""

import re
import sys
import sysconfig
from pathlib import Path

import numpy as np

FOLDERS = {
    r'/opt/python/[^";]*/numpy/_?core/include': np.get_include(),
    r"/opt/python/[^/]+/include/python[\d.]+": sysconfig.get_path("include"),
}

for path in Path(sys.prefix).glob("share/*/cmake/*.cmake"):
    original = text = path.read_text()
    for theirs, ours in FOLDERS.items():
        text = re.sub(theirs, ours, text)
    if text != original:
        # The file may be a hard link into the installer's cache, which must stay as it is.
        path.unlink()
        path.write_text(text)
