"""From messages to a frame on the map, and from a box to a place."""

import io
import math
import time
from array import array
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image as Picture
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from agentos_core.errors import AgentOSError, InputError
from agentos_core.scene_file import load_scene
from agentos_core.settings import HardwareSettings, Settings
from agentos_eval.camera.depth import position_errors
from agentos_perception.spotting import decoding
from agentos_perception.spotting.feed import Feed, Stamped, Track, upright
from agentos_perception.spotting.optics import Lens, Shot, mounted, placement
from agentos_perception.spotting.placing import locate
from agentos_perception.vision.boxes import Box
from agentos_sim.imaging import Pinhole
from support import write_scene

ORANGE = [200, 100, 50]
K = [100.0, 0.0, 3.5, 0.0, 100.0, 1.5, 0.0, 0.0, 1.0]


def image(encoding, pattern, kind="u1", *, padding=3):
    """8 by 4 pixels of a repeated pattern, which is given as rows of pixels of values."""
    pattern = np.array(pattern, kind)
    pixels = np.tile(pattern, (4 // pattern.shape[0], 8 // pattern.shape[1], 1))
    rows = [row.tobytes() + b"\xff" * padding for row in pixels]
    return Image(
        width=8, height=4, encoding=encoding, is_bigendian=int(kind[0] == ">"),
        step=len(rows[0]), data=array("B", b"".join(rows)),
    )  # fmt: skip


@pytest.mark.parametrize(
    "message",
    [
        image("rgb8", [[ORANGE]]),
        image("bgr8", [[ORANGE[::-1]]], padding=0),
        image("rgba8", [[[*ORANGE, 7]]]),
        image("bgra8", [[[*ORANGE[::-1], 7]]]),
        image("rgb16", [[[256 * each for each in ORANGE]]], ">u2"),
        image("yuv422", [[[91, 123], [175, 123]]]),
        image("yuv422_yuy2", [[[123, 91], [123, 175]]]),
        image("bayer_rggb8", [[[200], [100]], [[100], [50]]]),
        image("bayer_gbrg8", [[[100], [50]], [[200], [100]]]),
    ],
    ids=lambda message: message.encoding,
)
def test_each_encoding_gives_the_same_colour(message):
    rgb = decoding.colour(message)
    assert rgb.shape == (4, 8, 3) and np.abs(rgb - np.array(ORANGE)).max() <= 2


def test_a_compressed_image_and_both_kinds_of_depth():
    file = io.BytesIO()
    Picture.new("RGB", (8, 4), tuple(ORANGE)).save(file, "PNG")
    assert (
        decoding.colour(CompressedImage(data=array("B", file.getvalue())))[0, 0].tolist() == ORANGE
    )
    for message in (
        image("16UC1", [[[1500], [0]]], "<u2"),
        image("16UC1", [[[1500], [0]]], ">u2"),
        image("32FC1", [[[1.5], [math.inf]]], "<f4"),
    ):
        np.testing.assert_allclose(decoding.metres(message)[3, -2:], [1.5, math.nan], rtol=1e-6)


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        (Image(width=8, height=4, encoding="rgb8", step=24), "cannot have 0 bytes"),
        (Image(width=9000, height=9000, encoding="rgb8"), "past the limit"),
        (Image(width=8, height=4, encoding="nv99"), "bgr8"),
        (CompressedImage(data=array("B", b"\xff\xd8 cut short")), "not a whole JPEG"),
    ],
)
def test_a_broken_image_is_refused(message, complaint):
    with pytest.raises(InputError, match=complaint):
        decoding.colour(message)


def test_a_calibration_is_scaled_to_the_picture_and_must_be_one():
    lens = decoding.lens(CameraInfo(width=8, height=4, k=K), (16, 8), rectified=False)
    assert (lens.focal, lens.centre) == ((200, 200), (8, 4))
    with pytest.raises(InputError, match="not calibrated"):
        decoding.lens(CameraInfo(width=8, height=4), (8, 4), rectified=False)
    with pytest.raises(InputError, match="is for 8 by 4"):
        decoding.lens(CameraInfo(width=8, height=4, k=K), (8, 8), rectified=False)


@settings(max_examples=30)
@given(st.floats(1, 1279), st.floats(1, 719), st.booleans())
def test_a_pixel_comes_back_through_a_wide_lens(column, row, fisheye):
    bending = (0.05, -0.01, 0, 0) if fisheye else (-0.35, 0.1, -0.002, -0.001, 0)
    lens = Lens((1280, 720), (864, 864), (639, 373), bending, fisheye)
    ray = lens.rays([(column, row)])
    np.testing.assert_allclose(lens.pixels(2 * ray), [(column, row)], atol=0.5)
    assert np.isnan(lens.pixels(-ray)).all()


def feeding(turn_rate=0.0, **chosen):
    """The body goes east at 1 m/s. Its poses end 0.1 s ago."""
    track, now = Track(), time.time()
    for ago in np.arange(1.5, 0.05, -0.1):
        x, y, z, w = Rotation.from_euler("z", -ago * turn_rate).as_quat()
        track.take(
            now - ago, SimpleNamespace(x=-ago, y=0, z=0.3), SimpleNamespace(x=x, y=y, z=z, w=w)
        )
    given = {"hardware": "base", "camera_topic": "/c/image", "camera_mount": "0.2 0 0.1 0 0 0"}
    feed = Feed(HardwareSettings(**given | chosen), track.at, lambda *_: None)
    feed.infos.append(Stamped(0.0, "", CameraInfo(width=8, height=4, k=K)))
    for ago in (0.45, 0.25, 0.05):
        feed.images.append(Stamped(now - ago, "eye", image("rgb8", [[ORANGE]])))
    return feed, now


def test_the_newest_frame_that_has_a_pose_is_taken_once_at_its_own_stamp():
    feed, now = feeding()
    frame = feed.newest()
    assert frame.stamp == now - 0.25 and frame.steady
    np.testing.assert_allclose(frame.shot.eye, [-0.05, 0, 0.4], atol=1e-4)
    assert feed.newest() is None
    assert not feeding(turn_rate=0.8)[0].newest().steady


def test_the_body_keeps_its_height_and_tilt_whatever_the_localiser_says():
    moved = placement([1, 0, 0.3], Rotation.from_euler("y", 0.1))
    flat = placement([4, 5, 0], Rotation.from_euler("z", 1))
    expected = placement([4, 5, 0.3], Rotation.from_euler("yz", [0.1, 1]))
    np.testing.assert_allclose(upright(flat @ np.linalg.inv(moved), moved), expected, atol=1e-9)


def test_what_a_frame_lacks_is_named():
    def complaint(feed):
        with pytest.raises(AgentOSError) as raised:
            feed.newest()
        return str(raised.value)

    assert "/d has no image" in complaint(feeding(depth_topic="/d")[0])
    assert "base_link -> eye" in complaint(feeding(camera_mount="")[0])
    feed, now = feeding()
    feed.infos.clear()
    assert "/c/camera_info" in complaint(feed)
    feed.images.append(Stamped(now - 0.2, "eye", image("mono8", [[[2]]])))
    assert "black" in complaint(feed)
    feed.images.append(Stamped(now - 60, "eye", None))
    assert "s old" in complaint(feed)


def test_bad_camera_settings_are_refused():
    for chosen, complaint in (
        ({"camera_topic": "/image", "camera_mount": "0.3 0 nan 0 0 0"}, "six numbers"),
        ({"camera_topic": "/image", "camera_mount": "0.3 0 0 0 30 0"}, "radians"),
        ({"depth_topic": "/depth"}, "camera_topic"),
        ({"camera_topic": "/image", "captions": "cloud"}, "needs cloud_url"),
    ):
        with pytest.raises(ValueError, match=complaint):
            Settings(scene="flat", hardware="go2", **chosen)


def test_depth_places_things_within_twenty_centimetres():
    errors = position_errors(0, quick=True)
    assert np.nanmax(errors) < 0.2 and np.isnan(errors).mean() < 0.1


@pytest.mark.parametrize(
    ("nearer", "placed"),
    [(np.s_[:125, 147:173], True), (np.s_[:, 142:178], False), (np.s_[100:120, 140:160], False)],
    ids=["a post", "a post that hides nearly all", "another thing"],
)
def test_a_thing_does_not_get_the_range_of_what_hides_it(tmp_path, nearer, placed):
    depth = np.full((240, 320), 3.0, np.float32)
    depth[100:120, 140:180], depth[nearer] = 2.0, 1.0
    shot = Shot(None, Lens.ideal((320, 240), 1.2), mounted([0.5, 1.8, 1, 0, 0, 0]), depth)
    place = locate(Box("cup", 1.0, 140, 100, 180, 120), shot, load_scene(write_scene(tmp_path)))
    assert (place and place.distance) == (2.0 if placed else None)


@pytest.mark.parametrize(
    ("at", "height", "hits", "placed"),
    [
        ([3.4, 1.8], 0.35, [(3.3, y) for y in (1.78, 1.8, 1.82)], True),
        ([3.0, 1.8], 0.35, [(3.95, 1.8)], True),
        ("table", 1.0, [(3.3, 0.8)], True),
        ("table", 0.35, [(3.3, 0.8), (3.95, 0.6)], True),
        ("island", 0.35, [(2.8, 1.7)], False),
    ],
    ids=["in the scan", "under it", "from above", "from below, by a wall", "from below"],
)
def test_without_depth_the_lidar_or_the_support_gives_the_range(tmp_path, at, height, hits, placed):
    table = {"kind": "surface", "at": [3.5, 0.8], "size": [0.4, 0.4, 0.6]}
    island = {"island": table | {"at": [3.0, 1.7]}} if at == "island" else {}
    vase = {"kind": "item", "at": at, "size": [0.2, 0.2, 0.3]}
    scene = load_scene(write_scene(tmp_path, {"table": table, "vase": vase} | island))
    vase, camera = scene.things["vase"], np.array([1.5, 1.3, height, 0, 0.05, 0])
    axes = Rotation.from_euler("xyz", camera[3:]).as_matrix()
    exposure = Pinhole(320, 240, 1.2).expose(scene, camera[:3], axes, {})
    rows, columns = np.nonzero(exposure.shown == scene.solids.index(vase))
    box = Box("vase", 1.0, columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    shot = Shot(exposure.rgb, Lens.ideal((320, 240), 1.2), mounted(camera), None, np.array(hits))
    place = locate(box, shot, scene)
    assert bool(place) == placed
    assert not place or (math.dist(place.centre, vase.centre) < 0.2 and place.on == vase.at)
