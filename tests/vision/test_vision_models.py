"""The real models, on real photographs."""

import hashlib
import json
import shutil
from base64 import b64decode
from functools import cache

import numpy as np
import pytest
from typer.testing import CliRunner
from vision_support import PHOTOS, film, small

from agentos_cli.main import app
from agentos_eval.camera.identities import likenesses
from agentos_perception.vision import (
    SAME_LOOK,
    Appearance,
    Box,
    Detector,
    captions,
    cloud_captions,
    describing,
)
from cloud.cloud_support import serving

pytest.importorskip("onnx")


@pytest.fixture(scope="module", autouse=True)
def loaded_once():
    on_board = cache(captions.LocalCaptioner)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(describing, "Detector", cache(Detector))
        for module in (captions, cloud_captions):
            patch.setattr(module, "LocalCaptioner", on_board)
        yield


def agentos(*arguments):
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_photos_and_a_video_answer_where_a_thing_was_seen(tmp_path):
    (tmp_path / "photos").mkdir()
    shutil.copy(PHOTOS["coins"].path, tmp_path / "photos" / "1.png")
    film(tmp_path / "walk.mp4", [small("coffee")] * 3 + [small("chelsea")] * 3)
    adding = ("memory", "add", tmp_path / "photos", tmp_path / "walk.mp4")

    assert agentos(*adding)["images"] == 3
    assert agentos(*adding)["added"] == 0
    for thing, frame in {
        "cat": "walk.mp4#t=1.5",
        "cup": "walk.mp4#t=0",
        "coffee": "walk.mp4#t=0",
        "coins": "1.png",
    }.items():
        for command in ("ask", "search"):
            found = agentos("memory", command, f"where did you see the {thing}?")
            assert found["evidence"][0]["image"] == frame
    # The detector takes the coins for an oven, and the captioner strikes that out.
    for unseen in ("dog", "oven"):
        assert agentos("memory", "ask", f"where did you see the {unseen}?")["answer"] is None


def test_see_gives_boxes_in_the_pictures_own_pixels(tmp_path):
    seen = agentos("see", PHOTOS["camera"].path, "--out", tmp_path / "boxes.png")

    (person,) = seen["detections"]
    assert Box("person", 1, *person["box"]).overlap(PHOTOS["camera"].things[0]) > 0.8
    assert seen["private"] and "camera" in seen["caption"]
    assert (tmp_path / "boxes.png").stat().st_size


def test_only_a_frame_without_people_is_sent_and_that_is_on_record(home):
    with serving() as endpoint:
        endpoint.replies["captioner"] = {"captions": ["A tabby with green eyes."]}
        cloud = ("--cloud-captions", "--cloud-url", endpoint.url, "--cloud-timeout", 60)
        agentos("memory", "add", PHOTOS["astronaut"].path, PHOTOS["chelsea"].path, *cloud)

    ((_, picture),) = endpoint.contexts
    digest = hashlib.sha256(b64decode(picture["image_url"]["url"].partition(",")[2])).hexdigest()
    (run,) = (home / "runs").iterdir()
    trail = "".join(file.read_text() for file in run.glob("audit/*.jsonl"))
    assert digest in trail and "It may show a person." in trail and "base64" not in trail
    assert agentos("audit", "verify", run)
    assert "tabby" in agentos("memory", "ask", "where did you see the cat?")["answer"]


def test_a_thing_looks_like_itself_and_not_like_its_twin_of_another_colour():
    appearance = Appearance()
    alike = likenesses(appearance, seed=7, views=1)

    assert np.mean((alike.own >= SAME_LOOK) & (alike.own > alike.rival)) > 0.85
    assert alike.recoloured.max() < SAME_LOOK
    outside = appearance.embed(small("coffee"), [Box("cup", 1, 400, -9, 400, -2)])
    assert np.linalg.norm(outside, axis=1) == pytest.approx([1], abs=1e-4)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900)])
def test_a_picture_of_any_shape_can_be_searched(shape):
    assert not [
        b for b in describing.Detector().detect(np.zeros((*shape, 3), np.uint8)) if b.is_sure
    ]
