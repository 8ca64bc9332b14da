import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from agentos_core.errors import InputError
from agentos_core.geometry import Pose
from agentos_core.occupancy import Grid, read_occupancy
from agentos_physics.walls import rectangles
from support import write_map


def classes(tmp_path, pixels, image="map.pgm", **fields):
    path = write_map(tmp_path / "map.yaml", image=image, **fields)
    Image.fromarray(np.array([pixels], np.uint8)).save(tmp_path / image)
    read = read_occupancy(path)
    return "".join(np.select([read.free[0], read.occupied[0]], [".", "#"], "?"))


@pytest.mark.parametrize("image", ["map.pgm", "map.png", "map.bmp"])
def test_grey_is_unknown_in_every_format(tmp_path, image):
    assert classes(tmp_path, [254, 205, 0], image) == ".?#"


def test_thresholds_negate_and_mode_are_honoured(tmp_path):
    assert classes(tmp_path, [254, 205, 0], free_thresh=0.25) == "..#"
    assert classes(tmp_path, [254, 128, 0], negate=1) == "#?."
    assert classes(tmp_path, [0, 100, 255], mode="Raw") == ".#?"


def test_a_transparent_pixel_is_unknown(tmp_path):
    assert classes(tmp_path, [(255, 255, 255, 255), (255, 255, 255, 0)], "map.png") == ".?"


def test_the_origin_turns_the_map(tmp_path):
    path = write_map(tmp_path / "map.yaml", [(1, 0, 2, 1)], origin=[10, 0, math.pi / 2])
    read = read_occupancy(path)
    assert read.occupied[read.grid.index([(9.5, 1.5), (9.5, 2.5)])].tolist() == [True, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"P5 6000 6000 255 ", "limit of 25,000,000 cells"),
        (b"P5 10 10 255 abc", "not a whole"),
        (b"", "not a whole"),
    ],
)
def test_a_bad_image_names_its_cause(tmp_path, content, cause):
    path = write_map(tmp_path / "map.yaml")
    (tmp_path / "map.pgm").write_bytes(content)
    with pytest.raises(InputError, match=f"map.yaml: image: .*{cause}"):
        read_occupancy(path)


@given(
    st.builds(Pose, st.floats(-100, 100), st.floats(-100, 100), st.floats(-7, 7)),
    st.floats(0.005, 0.5),
    st.tuples(st.integers(0, 99), st.integers(0, 49)),
)
def test_a_cell_holds_its_own_centre(origin, resolution, cell):
    grid = Grid(origin, resolution, (100, 50))
    assert grid.index(grid.centres(cell)) == cell


@given(arrays(bool, (9, 7)))
def test_wall_boxes_cover_each_solid_cell_once(cells):
    cover = np.zeros(cells.shape, int)
    for top, left, bottom, right in rectangles(cells):
        cover[top:bottom, left:right] += 1
    assert (cover == cells).all()
