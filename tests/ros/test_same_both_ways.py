"""The same task in one process and on real nodes."""

import pytest
import yaml

import agentos
from support import SHARED, needs_shared, write_scene


def both_ways(scene, instruction="", goal=""):
    results = []
    for ros in (False, True):
        with agentos.simulate(scene, ros=ros, seed=3) as agent:
            result = agent.run(instruction, goal=goal).as_json()
        results.append({key: result[key] for key in result.keys() - {"run_dir", "timing"}})
    assert results[0] == results[1]
    assert results[0]["simulator"]["collisions"] == 0
    return results[0]


@needs_shared
@pytest.mark.parametrize(
    ("scene", "instruction", "item", "place"),
    [
        ("house", "bring me the book", "book", "user"),
        ("depot", "put the package on the returns shelf", "parcel", "returns_shelf"),
    ],
)
def test_real_maps(scene, instruction, item, place):
    result = both_ways(SHARED / "scenes" / f"{scene}.yaml", instruction)
    assert (result["outcome"], result["simulator"]["things"][item]["at"]) == ("done", place)


@needs_shared
def test_across_the_warehouse(tmp_path):
    scene = {
        "map": str(SHARED / "data" / "maps" / "warehouse" / "warehouse.yaml"),
        "robot": {"at": [2, -22]},
        "things": {
            "bench": {"kind": "surface", "at": [-10, 22], "size": [1.2, 0.6, 0.8]},
            "drill": {"kind": "item", "at": "bench", "mass": 2},
            "user": {"kind": "person", "at": [12, -23]},
        },
    }
    (tmp_path / "scene.yaml").write_text(yaml.dump(scene))
    result = both_ways(tmp_path / "scene.yaml", "fetch the drill")
    assert (result["outcome"], result["simulator"]["things"]["drill"]["at"]) == ("done", "user")


@needs_shared
def test_the_dumbbell_is_refused_for_its_weight():
    result = both_ways(SHARED / "scenes" / "house.yaml", "Bring me the dumbbell")
    assert result["outcome"] == "refused"
    assert "weight is 20 kg" in result["message"]
    assert len(result["simulator"]["path"]) == 1


def test_surprises_and_faults(tmp_path):
    truth = {
        "things": {"box": {"at": [6, 0.6]}, "crate": {"kind": "obstacle", "at": [5.6, 2.6]}},
        "faults": [{"tool": "pick", "silent": True}],
    }
    assert both_ways(write_scene(tmp_path, truth=truth), goal="at(box, desk)")["outcome"] == "done"
