"""Proposing rooms, finding what is out of reach, and editing a scene file's text."""

import json
import math
import random

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image
from typer.testing import CliRunner

import agentos
from agentos.authoring import edits
from agentos.authoring.draft import Draft, first_draft, read_draft
from agentos.authoring.folder import ConflictError, Folder
from agentos.authoring.outlines import MOST_CORNERS
from agentos.authoring.survey import Survey
from agentos_cli import scenes
from agentos_core.errors import InputError
from agentos_core.files import read_yaml
from agentos_core.geometry import Pose
from agentos_core.namings import Naming
from agentos_core.paths import find_scene
from agentos_core.scene_file import load_scene
from support import CRATE, DIVIDER, LOCKED, ROOMS, SHARED, needs_shared, write_map, write_scene

WRITTEN = """\
# The office.
Version: 1
map: map.yaml   # from the lidar
robot:
    at: [2, 1.80]
rooms:
    007:  {polygon: [[0, 0], [4, 0], [4, 4], [0, 4]]}
    Lab:  {polygon: [[4, 0], [8, 0], [8, 4], [4, 4]], tags: [hot]}  # mind the kiln
things:
    desk:  &table {kind: surface, at: [2.5, 3.4], size: [1.0, 0.5, 0.7]}
    bench: {<<: *table, at: [7, 3.3]}
    Key:   {kind: item, at: DESK, looks: ['brass'], status: on}
    # Ask before moving this.
    door:
        kind: door
        at: [4, 2]
        key: key
        aliases:
          - hatch
    sam:   {kind: person, at: [0.7, 0.7]}

# For the simulator.
truth:
    things:
        key: {at: lab}
        sam: {knows: {key: lab}, walks: [lab, [1, 3]]}
    faults:
      - {tool: pick, target: key}
    events:
      - {time: 5, thing: key, at: lab}
"""


@pytest.fixture
def written(tmp_path):
    write_map(tmp_path / "map.yaml", DIVIDER)
    (tmp_path / "scene.yaml").write_text(WRITTEN)
    return read_draft(tmp_path / "scene.yaml")


def command(*arguments):
    return CliRunner().invoke(scenes.scene, [*map(str, arguments)], catch_exceptions=False)


def overlaps(true_rooms, draft):
    found = [shapely.Polygon(room.polygon) for room in draft.spec.rooms.values()]
    return [max((one & each).area / (one | each).area for each in found) for one in true_rooms]


def unreachable(path):
    return {each.name: each.reason for each in Survey(load_scene(path)).unreachable()}


@pytest.mark.parametrize("seed", range(2))
def test_rooms_are_found_on_a_turned_and_speckled_map_whose_grey_counts_as_free(tmp_path, seed):
    draw = random.Random(seed)
    xs = np.cumsum([0, *(draw.uniform(3, 5) for _ in range(3))]) + 3
    ys, turn = [3, 3 + draw.uniform(3, 5), 12], draw.uniform(0, 90)
    origin = Pose(draw.uniform(-50, 50), draw.uniform(-50, 50), draw.uniform(-3, 3))
    rooms = [shapely.box(xs[i], ys[j], xs[i + 1], ys[j + 1]) for i in range(3) for j in range(2)]
    doors = [shapely.Point(x, y + 1.5) for x in xs[1:3] for y in ys[:2]]
    doors += [shapely.Point(xs[0] + 1.5, ys[1])]
    walls = shapely.union_all([room.exterior.buffer(0.07) for room in rooms])
    walls -= shapely.union_all(shapely.buffer(doors, 0.45, cap_style="square"))
    walls, *rooms = (shapely.affinity.rotate(s, turn, (10, 8)) for s in (walls, *rooms))
    y, x = (np.mgrid[:440, :440] + 0.5) / 20 - np.array([3, 1])[:, None, None]
    pixels = np.where(shapely.contains_xy(shapely.union_all(rooms), x, y), 254, 205)
    specks = np.random.default_rng(seed).random(x.shape) < 0.0003
    pixels[shapely.contains_xy(walls, x, y) | specks] = 0
    file = write_map(tmp_path / "map.yaml", origin=[*origin], free_thresh=0.25)
    Image.fromarray(pixels[::-1].astype(np.uint8)).save(tmp_path / "map.pgm")

    draft = first_draft(file, tmp_path / "scene.yaml")
    placed = [shapely.transform(room, lambda p: origin.place(np.add(p, (1, 3)))) for room in rooms]
    assert len(draft.spec.rooms) == 6
    assert min(overlaps(placed, draft)) > 0.8
    assert Survey(draft.load()).unreachable() == []


@needs_shared
@pytest.mark.parametrize("name", ["house/map", "depot/depot"])
def test_a_real_map_gives_simple_rooms_that_the_robot_can_get_to(tmp_path, name):
    draft = first_draft(SHARED / f"data/maps/{name}.yaml", tmp_path / "scene.yaml")
    assert 0 < max(len(room.polygon) for room in draft.spec.rooms.values()) <= MOST_CORNERS
    assert Survey(draft.load()).unreachable() == []
    if name == "house/map":
        rooms = {
            n: r.polygon for n, r in load_scene(SHARED / "scenes/house.yaml").site.rooms.items()
        }
        walled = [rooms["bedroom"], rooms["playroom"], rooms["living_room"] | rooms["balcony"]]
        assert min(overlaps([*walled, rooms["kitchen"] | rooms["dining_room"]], draft)) > 0.85


def test_init_writes_a_scene_that_runs_and_replaces_nothing(tmp_path):
    file, out = write_map(tmp_path / "map.yaml", DIVIDER), tmp_path / "new" / "home.yaml"
    told = json.loads(command("init", file, "--out", out, "--json").stdout)
    assert list(told["rooms"]) == ["room_1", "room_2"]
    with agentos.simulate(out) as agent:
        assert agent.run(goal="at(robot, room_2) then at(robot, room_1)").outcome == "done"
    out.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        command("init", file, "--out", out)
    assert out.read_text() == "mine"
    with pytest.raises(InputError, match="the map itself"):
        command("init", file, "--out", file, "--force")
    with pytest.raises(InputError, match="scene init MAP"):
        command("check", file)


def test_init_warns_if_unmapped_cells_are_read_as_free(tmp_path):
    for threshold, warned in ((0.25, True), (0.196, False)):
        file = write_map(tmp_path / "map.yaml", free_thresh=threshold)
        with Image.open(tmp_path / "map.pgm") as image:
            pixels = np.array(image)
        pixels[:, :30] = 205
        Image.fromarray(pixels).save(tmp_path / "map.pgm")
        said = command("init", file, "--out", tmp_path / "scene.yaml", "--force").stderr
        assert ("0.196" in said) == warned


@pytest.mark.parametrize("resolution", [0.03, 0.5])
def test_a_plan_drawn_on_white_paper_gives_the_rooms_indoors(tmp_path, resolution):
    y, x = (np.mgrid[: round(12 / resolution), : round(12 / resolution)] + 0.5) * resolution
    walls = shapely.box(3.5, 4.5, 11, 9) - shapely.box(4, 5, 10.5, 8.5)
    walls |= shapely.box(7, 5, 7.5, 7)
    file = write_map(tmp_path / "map.yaml", resolution=resolution)
    Image.fromarray(~shapely.contains_xy(walls, x, y)[::-1]).convert("L").save(tmp_path / "map.pgm")
    draft = first_draft(file, tmp_path / "scene.yaml")
    assert min(overlaps([shapely.box(4, 5, 7, 8.5), shapely.box(7.5, 5, 10.5, 8.5)], draft)) > 0.8


def test_a_map_with_room_for_the_robot_alone_or_for_nothing(tmp_path):
    narrow = first_draft(write_map(tmp_path / "a.yaml", size=(3, 0.8)), tmp_path / "scene.yaml")
    assert narrow.load().things["user"].position is None
    with pytest.raises(InputError, match="nowhere on the map has room"):
        first_draft(write_map(tmp_path / "b.yaml", size=(3, 0.4)), tmp_path / "scene.yaml")


@pytest.mark.parametrize(
    ("things", "walls", "name", "why"),
    [
        ({}, [(3.95, 0, 4.05, 1.8), (3.95, 2.2, 4.05, 4)], "lab", "walls or unknown space"),
        ({"crate": CRATE | {"mass": 90}}, DIVIDER, "box", "blocked by crate"),
        ({"shelf": {"kind": "surface", "at": [7, 3], "size": [1, 1, 1.5]}}, DIVIDER, "box", "high"),
        ({"box": {"kind": "item", "at": [6, 1]}}, [(5.5, 0.5, 6.5, 1.5)], "box", "put a surface"),
    ],
)
def test_what_is_out_of_reach_is_listed_with_its_cause(tmp_path, things, walls, name, why):
    found = unreachable(write_scene(tmp_path, things, walls))
    assert why in found[name]
    assert not found.keys() & {"office", "desk", "user"}


def test_doors_and_light_crates_are_no_bar_and_an_elevator_joins_floors(tmp_path):
    assert unreachable(write_scene(tmp_path, LOCKED)) == {}
    works = read_draft(find_scene("works"))
    assert Survey(works.load()).unreachable() == []
    found = Survey(edits.remove(works, "lift")[0].load()).unreachable()
    assert {each.name for each in found} == {"archive", "archive_door", "door_button", "shelf"}


def test_check_names_a_keepout_zone_and_the_overlay_covers_what_is_behind_it(tmp_path):
    strip = {"polygon": [[4, 0], [5, 0], [5, 4], [4, 4]], "keepout": True}
    path = write_scene(tmp_path, rooms={"strip": strip})
    checked = command("check", path, "--json")
    found = json.loads(checked.stdout)["unreachable"]
    assert (checked.exit_code, [each["name"] for each in found]) == (4, ["shelf", "box"])
    assert "keepout" in found[0]["reason"]
    scene = load_scene(path)
    cut_off = Survey(scene).cut_off("ground")[scene.floor.grid.index([(6, 2), (2, 2), (3.8, 0.3)])]
    assert cut_off.tolist() == [True, False, False]


@pytest.mark.parametrize("click", [(4, 2), (4.25, 1.6), (3.8, 2.3)])
def test_a_door_fits_the_gap_on_a_turned_map(tmp_path, click):
    origin = Pose(1, -2, 0.7)
    write_map(tmp_path / "map.yaml", [(3.85, 0, 4.15, 1.4), (3.85, 2.6, 4.15, 4)], origin=[*origin])
    draft = first_draft(tmp_path / "map.yaml", tmp_path / "scene.yaml", rooms=False)
    draft, name = edits.add_door(draft, "ground", origin.place(click))
    door = draft.load().things[name]
    assert math.dist(door.centre.xy, origin.place((4, 2))) < 0.03
    assert (door.size.y, door.yaw) == pytest.approx((1.25, 0.7), abs=0.02)
    with pytest.raises(InputError, match="no gap"):
        edits.add_door(draft, "ground", origin.place((2, 2)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_line(written, line_end):
    before = Draft(written.path, WRITTEN.replace("\n", line_end))
    after, _ = edits.update(before, "sam", {"at": [1, 0.75]})
    old, new = "sam:   {kind: person, at: [0.7, 0.7]}", "sam: {kind: person, at: [1, 0.75]}"
    assert after.text == before.text.replace(old, new)
    added, _ = edits.add(written, "ground", {"kind": "item"})
    assert added.text == WRITTEN.replace("\n\n# For", "\n    item_1: {kind: item}\n\n# For")


def test_a_rename_follows_every_reference(written):
    draft, name = edits.rename(written, "lab", " Sam's  Kiln-room! ")
    draft, _ = edits.rename(edits.rename(draft, "key", "No")[0], "desk", "101")
    assert name == "sams_kiln-room"
    assert "# mind the kiln" in next(line for line in draft.text.splitlines() if name in line)
    assert "lab" not in draft.text.lower()
    things = draft.load().things
    assert (things["no"].at, things["door"].key, things["no"].status) == ("101", "no", "on")
    for taken in ("Sam", "robot", "?!"):
        with pytest.raises(InputError, match=r"taken|needs a letter"):
            edits.rename(draft, "door", taken)


@pytest.mark.parametrize("name", ["007", "lab", "desk", "bench", "key", "door", "sam"])
def test_a_removal_leaves_a_valid_scene_and_the_remarks(written, name):
    draft, _ = edits.remove(written, name)
    scene = draft.load()
    assert scene.kinds.keys() == written.load().kinds.keys() - {name}
    assert all(thing.position for thing in scene.belief.things)
    assert all(line in draft.text for line in WRITTEN.splitlines() if line.strip().startswith("#"))


def test_an_entry_that_shares_an_anchor_changes_alone(written):
    draft, _ = edits.update(written, "desk", {"size": [1, 1, 0.4]})
    assert (draft.spec.things["desk"].size[2], draft.spec.things["bench"].size[2]) == (0.4, 0.7)
    draft, _ = edits.update(written, "bench", {"size": None})
    assert (draft.spec.things["desk"].size[2], draft.spec.things["bench"].size) == (0.7, None)


def test_any_text_comes_back_as_it_was_typed(written):
    draw, signs = (
        random.Random(0),
        [*"a 1-:?#,[]{}&*!|>'\"%@`~\\\n\t\u2028\x85é", "null", "<<", ": "],
    )
    typed = ["".join(draw.choices(signs, k=draw.randint(1, 4))) for _ in range(64)]
    assert edits.update(written, "door", {"aliases": typed})[0].spec.things["door"].aliases == (
        *typed,
    )


def test_spoken_names_go_into_the_file_once(tmp_path):
    told = [("pantry", (1, 1)), ("anna's office", (1, 1)), ("den", (6, 1))]
    mug = {"mug": {"kind": "item", "at": "room_1"}}
    for lab, den in (({"lab": ROOMS["lab"]}, {"lab": ("den",)}), ({}, {"den": ()})):
        rooms = {"room_1": ROOMS["office"] | {"share": False}} | lab
        draft = read_draft(write_scene(tmp_path, mug, rooms=rooms))
        site = draft.load().with_namings(*(Naming(n, "ground", at) for n, at in told)).site
        named = edits.take_names(draft, site)[0]
        aliases = {name: room.aliases for name, room in named.spec.rooms.items()}
        assert aliases == {"annas_office": ("pantry",)} | den
        assert named.spec.things["mug"].at == "annas_office"
        assert not named.spec.rooms["annas_office"].share
        for other in (named, read_draft(find_scene("flat"))):
            with pytest.raises(InputError, match="no further name"):
                edits.take_names(other, site)


def test_floors_are_added_renamed_and_removed(written):
    draft, name = edits.add_floor(written, "Up stairs", written.path.with_name("map.yaml"))
    draft, lamp = edits.add(draft, name, {"kind": "item", "at": [1, 1]})
    draft, name = edits.rename_floor(draft, name, "attic")
    assert (list(draft.spec.maps), draft.load().things[lamp].floor) == (
        ["ground", "attic"],
        "attic",
    )
    with pytest.raises(InputError, match="item_1 is still on"):
        edits.remove_floor(draft, name)
    assert list(edits.remove_floor(edits.remove(draft, lamp)[0], name)[0].spec.maps) == ["ground"]


def test_saving_replaces_only_what_was_seen_and_only_with_a_valid_scene(written, tmp_path):
    folder = Folder(tmp_path)
    draft, stamp = folder.open(written.path)
    with pytest.raises(InputError, match="overlaps a wall"):
        folder.save(edits.update(draft, "robot", {"at": [4, 0.5]})[0], "scene.yaml", stamp)
    with pytest.raises(InputError, match="is no scene"):
        folder.save(draft, "map.yaml", "")
    written.path.write_text(WRITTEN + "# theirs\n")
    with pytest.raises(ConflictError, match="has changed") as conflict:
        folder.save(draft, "scene.yaml", stamp)
    assert written.path.read_text().endswith("# theirs\n")
    folder.save(draft, "scene.yaml", conflict.value.stamp)
    assert written.path.read_text() == WRITTEN
    folder.save(draft, "old/copy.yaml", "")
    assert read_yaml(tmp_path / "old/copy.yaml")["map"] == "../map.yaml"
    with pytest.raises(ConflictError, match="exists already"):
        folder.save(draft, "old/copy.yaml", "")


def test_the_editor_keeps_to_its_folder(written, tmp_path):
    (root := tmp_path / "given").mkdir()
    (root / "link").symlink_to(tmp_path)
    (root / "linked.yaml").symlink_to(written.path)
    folder = Folder(root)
    assert folder.listing() == {"scenes": [], "maps": []}
    for name in ("../scene.yaml", str(written.path), "link/scene.yaml", "linked.yaml", "a\0.yaml"):
        with pytest.raises(InputError, match="keeps to the folder"):
            folder.path(name)
    naming_outside = written.moved(root / "new.yaml")
    with pytest.raises(InputError, match="map: the editor keeps to"):
        folder.checked(naming_outside)
    folder.open(written.path)
    assert folder.checked(naming_outside) is naming_outside


def test_a_demo_is_saved_as_a_copy_with_its_map(tmp_path):
    folder = Folder(tmp_path)
    draft, stamp = folder.open(find_scene("works"))
    saved, _ = folder.save(draft, folder.name(draft.path), stamp)
    assert saved.text == find_scene("works").read_text()
    assert folder.listing() == {"scenes": ["my_works.yaml"], "maps": ["works_map.yaml"]}
    assert list(load_scene(saved.path).site.floors) == ["ground", "first"]


def test_a_map_that_is_brought_is_checked_and_replaces_nothing(written, tmp_path):
    folder, image = Folder(tmp_path), (tmp_path / "map.pgm").read_bytes()
    fields = yaml.safe_load((tmp_path / "map.yaml").read_text()) | {"image": "/far/away.pgm"}
    description, before = yaml.dump(fields).encode("utf-16"), set(tmp_path.iterdir())
    with pytest.raises(InputError, match="not a whole PGM"):
        folder.add_map("map.yaml", description, "map.pgm", image[:99])
    assert set(tmp_path.iterdir()) == before
    kept = folder.add_map("../map.yaml", description, "../x.PGM", image)
    assert (kept, read_yaml(kept)["image"]) == (tmp_path / "map_2.yaml", "map_2.pgm")
