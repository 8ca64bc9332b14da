import pytest

from agentos_core.errors import InputError
from agentos_core.scene_file import load_scene
from agentos_sim.truth import load_truth
from support import THINGS, write_map, write_scene

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "upper case": lambda text: text.upper().replace("MAP.YAML", "map.yaml").encode(),
}


@pytest.mark.parametrize("style", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_scene(tmp_path, style):
    path = write_scene(tmp_path)
    clean = load_scene(path).belief
    path.write_bytes(SAVED_AS[style](path.read_text()))
    assert load_scene(path).belief == clean


def test_things_are_placed_by_name(tmp_path):
    things = {
        name: {"kind": "item", "at": where}
        for name, where in {"a": "lab", "b": "user", "c": "robot", "d": None, "e": [7, 3.4]}.items()
    }
    scene = load_scene(write_scene(tmp_path, things))
    placed = scene.things
    assert scene.site.room_at(placed["a"].centre.xy, "ground").name == "lab"
    assert [placed[name].at for name in "bce"] == ["user", "robot", "shelf"]
    assert placed["d"].position is None
    assert placed["box"].bottom == pytest.approx(placed["shelf"].top)
    assert not placed["box"].footprint.intersects(placed["e"].footprint)


def test_truth_changes_the_simulator_and_not_the_belief(tmp_path):
    believed = load_scene(write_scene(tmp_path)).belief
    truth = {"things": {"box": {"mass": 40}, "crate": {"kind": "obstacle", "at": [6, 1]}}}
    path = write_scene(tmp_path, truth=truth)
    assert load_scene(path).belief == believed
    real = load_truth(path).scene.things
    assert (real["box"].mass, real["box"].at, real["crate"].kind) == (40, "shelf", "obstacle")


def test_map_cells_under_a_surface_are_the_surface(tmp_path):
    floor = load_scene(write_scene(tmp_path, walls=[(6.6, 3.0, 7.4, 3.6), (5, 1, 6, 2)])).floor
    assert floor.walls[floor.grid.index([(7, 3.3), (7.38, 3.3), (5.5, 1.5)])].tolist() == [0, 0, 1]


def test_a_keepout_mask_may_have_another_origin_and_size(tmp_path):
    write_map(tmp_path / "mask.yaml", [(0, 0, 1, 1)], size=(2, 2), origin=[5, 1, 0])
    floor = load_scene(write_scene(tmp_path, keepout="mask.yaml")).floor
    assert floor.keepout[floor.grid.index([(5.5, 1.5), (6.5, 1.5)])].tolist() == [True, False]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"things": {"box": {"kind": "itme"}}}, "things.box.kind: .*'item', 'surface'"),
        ({"things": {"box": {"kind": "item", "mas": 1}}}, "things.box: .*did you mean 'mass'"),
        ({"things": {"box": {"kind": "item", "mass": -1}}}, "things.box.mass: "),
        ({"things": {"box": {"kind": "item", "mass": "nan"}}}, "things.box.mass: .*finite"),
        ({"things": {"box": {"kind": "item", "at": "shelve"}}}, "box.at: .*did you mean 'shelf'"),
        ({"things": {"box": {"kind": "item", "at": [50, 1]}}}, "box.at: .*off the map"),
        ({"things": {"gate": {"kind": "door", "key": "shelf"}}}, "gate.key: .*valid: box"),
        ({"things": {"lab": THINGS["box"]}}, "both a room and a thing"),
        ({"things": {"<b>": THINGS["box"]}}, "a name is up to 64"),
        ({"robot": {"at": [4, 0.5]}}, "robot.at: .*overlaps a wall"),
        ({"robot": {"at": [2, 2], "profile": "spot"}}, "robot.profile: .*go2, go2_arm"),
        ({"rooms": {"lab": {"polygon": [[0, 0], [1, 1], [2, 2]]}}}, "rooms.lab.polygon: "),
        ({"version": 2}, "reads version 1, not 2"),
        ({"truth": {"faults": [{"tool": "pick", "target": "bax"}]}}, "truth.faults.0.target"),
    ],
)
def test_a_bad_scene_names_the_file_and_the_field(tmp_path, fields, cause):
    with pytest.raises(InputError, match=f"scene.yaml: .*{cause}"):
        load_truth(write_scene(tmp_path, **fields))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("map: a.yaml\nMap: b.yaml", "line 2: the key 'map' is repeated"),
        ("robot: " + "[" * 50, "limit of 12 levels"),
        ("#" * 2_000_001, "limit of 2 MB"),
        ("map: [a\nrobot: b", "line 2"),
        ("map:\N{NO-BREAK SPACE}a.yaml\nrobot: b", "line 1: a no-break space"),
        ("", "expected keys and values"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read_names_its_cause(tmp_path, text, cause):
    (tmp_path / "scene.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_scene(tmp_path / "scene.yaml")
