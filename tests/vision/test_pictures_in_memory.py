"""Files into frames, and frames into answers. What the models would say is scripted."""

import json
import os
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import ExifTags, Image
from typer.testing import CliRunner
from vision_support import PHOTOS, ffmpeg, film, small

from agentos_cli.main import app
from agentos_cloud_sync.selection import Selection
from agentos_core.errors import InputError, UnavailableError
from agentos_core.recall import Detection
from agentos_core.scene_file import load_scene
from agentos_memory.graph import beliefs
from agentos_memory.lifelong import LifelongMemory
from agentos_memory.reports import OWN_SOURCE
from agentos_perception.vision import (
    Box,
    Keyframes,
    captions,
    cloud_captions,
    frame_record,
    shows_people,
    video,
)
from agentos_perception.vision.album import Album
from agentos_perception.vision.cloud_captions import captions_question
from agentos_perception.vision.describing import Describer
from agentos_planner.cloud.clearance import Clearance
from cloud.cloud_support import serving
from support import CRATE, write_scene


def box(label, score=0.99):
    return Box(label, score, 0, 0, 9, 9)


def frames_of(*paths):
    return list(Album(paths).frames())


@pytest.fixture
def memory():
    with LifelongMemory() as opened:
        yield opened


def remember(memory, id, labels, caption, **fields):
    record = frame_record(id, id, [box(label) for label in labels], caption, **fields)
    memory.write([record], "test", {id: id.encode()})


def test_a_photo_is_upright_and_has_its_cameras_time(tmp_path):
    exif, tags = Image.Exif(), ExifTags.Base
    exif[tags.Orientation] = 6
    exif[ExifTags.IFD.Exif] = {
        tags.DateTimeOriginal: "2026:03:02 09:15:00",
        tags.OffsetTimeOriginal: "+02:00",
    }
    Image.fromarray(small("coffee")).save(tmp_path / "A.JPG", exif=exif)
    exif[ExifTags.IFD.Exif] = {tags.DateTimeOriginal: "0000:00:00 00:00:00"}
    Image.fromarray(small("coffee")).save(tmp_path / "b.jpg", exif=exif)
    (tmp_path / "._A.JPG").write_text("not a picture")

    first, second = frames_of(tmp_path)
    assert (first.id, first.time, second.time) == ("A.JPG", "2026-03-02T09:15:00+02:00", "")
    assert first.rgb.shape == (320, 240, 3) and b"Exif" not in first.jpeg


def test_a_damaged_file_is_refused_by_name_and_left_out_of_a_folder(tmp_path):
    Image.new("RGBA", (9, 9)).save(tmp_path / "clear.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "clear.png").read_bytes()[:20])

    album = Album([tmp_path])
    assert [(frame.id, frame.rgb.min()) for frame in album.frames()] == [("clear.png", 255)]
    assert "cut.png" in str(*album.unreadable)
    with pytest.raises(InputError, match="cannot read the picture"):
        Album([tmp_path / "clear.png", tmp_path / "cut.png"])


@pytest.fixture
def add(monkeypatch, tmp_path):
    """`memory add`, beside a.png, with models that see a cat in everything."""
    monkeypatch.setattr(Describer, "look", lambda self, rgb: ([], self.captioner.caption(rgb, [])))
    on_board = SimpleNamespace(caption=lambda *_: "A cat.")
    for module in (captions, cloud_captions):
        monkeypatch.setattr(module, "LocalCaptioner", lambda _: on_board)
    Image.fromarray(small("chelsea")).save(tmp_path / "a.png")

    def run(*arguments):
        done = CliRunner().invoke(app, ["memory", "add", *map(str, arguments)])
        assert done.exit_code == 0, done.output
        return " ".join(done.output.split())

    return run


@pytest.mark.parametrize(
    ("text", "models", "said"),
    [("", True, ""), ("frame 1", True, "--look"), ("", False, "no model")],
)
def test_a_records_picture_is_described_if_it_has_no_words(
    add, monkeypatch, tmp_path, text, models, said
):
    if not models:
        lacking = Mock(side_effect=UnavailableError("no model"))
        monkeypatch.setattr("agentos_perception.vision.describing.Describer.completed", lacking)
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "a", "image": "a.png", "text": text}))

    assert said in add(tmp_path / "a.jsonl", "--file", tmp_path / "m.db")
    with LifelongMemory(tmp_path / "m.db") as memory:
        assert bool(memory.ask("where did you see the cat?").answer) == (not said)


def test_no_picture_is_sent_from_a_scene_with_a_private_room(add, tmp_path):
    lab = {"polygon": [[4, 0], [8, 0], [8, 4], [4, 4]], "share": False}
    scene = write_scene(tmp_path, rooms={"lab": lab})
    with serving() as endpoint:
        cloud = ("--cloud-captions", "--cloud-url", endpoint.url)
        said = add(tmp_path / "a.png", "--scene", scene, "--place", "lab", *cloud)

    assert "share: false" in said and "A cat." in said and not endpoint.contexts


def test_a_video_gives_a_frame_for_each_scene_with_its_time(tmp_path):
    scenes = [small(name) for name in ("coffee", "chelsea", "coffee") for _ in range(4)]
    made = ("-metadata", "creation_time=2026-03-02T09:00:00Z")
    film(tmp_path / "plain.mp4", [scenes[0] * 0, *scenes])
    ffmpeg(
        "-display_rotation",
        90,
        "-i",
        tmp_path / "plain.mp4",
        "-c",
        "copy",
        *made,
        tmp_path / "-a:b.mov",
    )

    frames = frames_of(tmp_path / "-a:b.mov")
    assert [frame.id for frame in frames] == [f"-a:b.mov#t={t}" for t in (0.5, 2.5, 4.5)]
    assert datetime.fromisoformat(frames[1].time).timestamp() == 1772442002.5
    assert frames[0].rgb.shape == (320, 240, 3)


def test_a_streamed_video_ends_at_its_files_time(tmp_path):
    path = tmp_path / "browser.webm"
    path.write_bytes(film("-", [small("coffee", (64, 48))] * 20, "-f", "webm", "-live", 1))
    os.utime(path, (1772442000, 1772442000))

    assert video.Video(path).start.timestamp() == pytest.approx(1772441990, abs=1)


def test_a_video_past_a_limit_or_that_names_another_file_is_refused(tmp_path):
    film(tmp_path / "long.mkv", [small("coffee", (64, 48))] * 9, rate="1/1000")
    film(tmp_path / "other.mp4", [small("coffee", (64, 48))] * 2)
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", tmp_path / "sound.mp4")

    with pytest.raises(InputError, match="longer than the limit"):
        Album([tmp_path / "long.mkv"])
    for name in ("list.mp4", "sound.mp4"):
        with pytest.raises(InputError, match="cannot be read as a video"):
            Album([tmp_path / name])


@pytest.mark.parametrize("seed", range(3))
def test_a_keyframe_is_a_new_sight_and_not_a_shake_or_a_change_of_light(seed):
    random, scene, keyframes = (
        np.random.default_rng(seed),
        PHOTOS["motorcycle_left"].rgb,
        Keyframes(),
    )

    def view():
        top, left = random.integers(0, 20, 2)
        lit = scene[top : top + 480, left : left + 640] * random.uniform(0.6, 1)
        return random.normal(lit, 4).clip(0, 255).astype(np.uint8)

    assert [keyframes.wanted(view()) for _ in range(4)] == [True, False, False, False]
    with_cat = view()
    with_cat[380:460, 40:140] = small("chelsea", (100, 80))
    assert keyframes.wanted(with_cat)


def test_each_photo_is_kept_once_though_names_and_contents_agree(tmp_path, memory):
    class Scripted(Describer):
        looks = 0

        def look(self, rgb):
            self.looks += 1
            return [box("cat")], "A cat."

    for folder, name in (("a", "chelsea"), ("b", "coffee")):
        (tmp_path / folder).mkdir()
        Image.fromarray(small(name)).save(tmp_path / folder / "IMG_1.jpg")
    describer = Scripted()

    assert describer.remember(frames_of(tmp_path), memory, "kitchen")["images"] == 2
    assert describer.remember(frames_of(tmp_path / "b"), memory, "kitchen")["added"] == 0
    found = memory.ask("where did you see the cat?")
    assert (describer.looks, found.value) == (2, "kitchen")
    assert memory.image(found.evidence[0]) == frames_of(tmp_path / "b")[0].jpeg


def test_answers_from_pictures(memory):
    remember(memory, "a", ["cat", "cup"], "A cat.", time="2026-03-02T09:00", place="study")
    remember(memory, "b", ["cat"], "A cat and a red carpet.", time="2026-03-03T09:00")
    remember(memory, "c", [], "A rocket, towers and car keys.", time="2026-03-04T09:00")
    remember(memory, "d", ["dining table"], "", time="2026-03-05T09:00")
    remember(memory, "e", [], "A wall. In the background, towers.", time="2026-03-06T09:00")

    def cited(question):
        return [each.id for each in memory.ask(question).evidence]

    cat = memory.ask("where is the cat?").answer
    assert cat.startswith("The cat is in the study") and "Later, I saw the cat on Tuesday" in cat
    assert cited("have you seen a mug?") == ["a"]
    assert cited("when did you see the rocket?") == cited("which photo shows a rocket?") == ["c"]
    assert cited("where did you see the towers?") == ["c", "e"]
    assert cited("where did you see the table?") == ["d"]
    for unseen in ("car", "blue carpet", "dog", "rocket on 2 March 2026"):
        assert cited(f"where did you see the {unseen}?") == []


def test_a_numbered_detection_overrules_the_caption(memory):
    remember(
        memory, "a", [], "A cat on the table.", detections=[Detection(name="cat_1", at="sofa")]
    )

    assert memory.ask("where is the cat?").value == "sofa"


@pytest.mark.parametrize(
    ("caption", "private"),
    [
        ("Two women at a desk.", True),
        ("A policeman.", True),
        ("A mug in a hand.", True),
        ("A crate. In the background there are people.", True),
        ("A couple of crates by an ottoman.", False),
        ("The shelf holds a manual.", False),
    ],
)
def test_a_caption_can_show_a_person(caption, private):
    assert shows_people([], caption) == private


@pytest.mark.parametrize(
    ("boxes", "caption", "shared"),
    [
        ([], "", True),
        ([box("person")], "", False),
        ([box("person", 0.25)], "", False),
        ([], "A man.", False),
    ],
)
def test_what_a_frame_with_people_shows_stays_on_the_robot(
    tmp_path, memory, boxes, caption, shared
):
    scene = load_scene(write_scene(tmp_path, {"pallet": CRATE}))
    pallet = scene.things["pallet"]
    moved = replace(pallet, position=pallet.position._replace(x=6), seen_at=1.0)
    seen = [Detection(name="pallet", kind="obstacle", room="lab")]
    record = frame_record("f", "f.jpg", boxes, caption, place="lab", detections=seen)
    memory.write([record], OWN_SOURCE, {"f.jpg": b"pixels"})
    with memory.graph.store.writing():
        beliefs.save(memory.graph.store, [moved], scene)
        decisions = list(Selection(memory.graph, scene, (), simulated=True).decisions())

    assert [(each.about, bool(each.knowledge)) for each in decisions] == [("pallet", shared)]


@pytest.mark.parametrize(("score", "place"), [(0.99, "lab"), (0.5, "")])
def test_a_doubtful_person_is_no_fact(memory, score, place):
    record = frame_record("f", "f.jpg", [box("person", score)], "A shelf.", place="lab")
    memory.write([record], "robot", {"f.jpg": b"pixels"})

    assert memory.ask("where is the person?").value == place


def test_a_clearance_covers_only_its_own_pictures():
    question = captions_question([b"one"])
    leaves = [Clearance(question.context, images) for images in ((), (b"two",), (b"one",))]

    assert question.withheld
    assert [bool(replace(question, leave=each).withheld) for each in leaves] == [True, True, False]
