import json
from contextlib import suppress

import pytest
from evolution_support import moment, refusals, sighting, teach_slang
from hypothesis import given
from hypothesis import strategies as st

from agentos_core.errors import InputError
from agentos_learning.evolution import evolve
from agentos_learning.evolution.compiler import compiled, read_proposals
from agentos_memory.lifelong import LifelongMemory


def same_as(words, name, **more):
    action = {"do": "same_as", "name": name}
    return {"layer": "entity", "trigger": {"words": words}, "action": action} | more


@pytest.mark.parametrize(
    ("proposal", "message"),
    [
        (same_as("gizmo", "__import__('os')"), "code and sentences are refused"),
        (same_as("giz.*", "stapler"), "code and sentences are refused"),
        (same_as("gizmo", "x", action={"do": "run", "code": "print(1)"}), "same_as"),
        (same_as("gizmo", "x", action={"do": "add_column", "table": "facts"}), "same_as"),
        (same_as("gizmo", "stapler", answers={"where is it": "desk"}), "answers"),
        (same_as("where is the gizmo", "desk"), "tied to one question"),
        (same_as("the", "desk"), "no word with a meaning"),
        (same_as("", "desk"), "takes words"),
        (same_as("gizmo", "stapler", layer="time"), "belongs to 'entity'"),
        (same_as("gizmo", "stapler", constraints={"protected_points": 5}), "protected_points"),
        ({"layer": "answer", "action": {"do": "least_support", "support": 0}}, "support"),
        ({"layer": "privacy", "action": {"do": "share"}}, "layer"),
        ({"layer": "evidence", "action": {"do": "reweigh", "weights": {"D1:3": 9}}}, "weights"),
    ],
)
def test_what_is_not_general_data_is_refused(proposal, message):
    with pytest.raises(InputError, match=message):
        compiled(proposal, "mine")


def test_a_proposal_cannot_vouch_for_itself():
    with LifelongMemory() as memory:
        teach_slang(memory)
        forged = same_as("widget", "mug", validation={"passed": True, "reason": ""})
        assert '"widget" is another name for "mug"' in refusals(evolve(memory, [forged]))


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (same_as("mug", "windowsill"), "table of answers"),
        (same_as("gizmo", "note7"), "tied to one record"),
        (same_as("cup", "saucer"), "one record shows both"),
        (same_as("desk", "shelf"), "has met both"),
    ],
)
def test_what_the_memory_itself_speaks_against_is_refused(proposal, reason):
    with LifelongMemory() as memory:
        both = sighting(0, "cup", "tray")
        both["detections"].append({"name": "saucer", "at": "tray"})
        memory.add([both, {"id": "note7", "text": "The boiler hums.", "time": moment(0)}])
        teach_slang(memory)
        assert reason in refusals(evolve(memory, [proposal]))[str(compiled(proposal, ""))]


def test_a_file_as_people_save_it(tmp_path):
    clean, saved = tmp_path / "clean.json", tmp_path / "saved.json"
    clean.write_text(json.dumps([same_as("gizmo", "red mug")]))
    typed = {"layer": "Entity", "trigger": {"words": " Gizmo"}}
    typed |= {"action": {"do": "SAME_AS", "name": "Red_Mug"}}
    saved.write_bytes(json.dumps(typed, indent=2).replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_proposals(saved) == read_proposals(clean)
    saved.write_text(json.dumps([typed] * 51))
    with pytest.raises(InputError, match="limit of 50"):
        read_proposals(saved)


WORDS = st.sampled_from(["do", "same_as", "time_as", "reweigh", "composite", "name", "words"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(["layer", "trigger", "action", "constraints"]), VALUES))
def test_any_json_is_an_asset_or_a_clear_error(changes):
    with suppress(InputError):
        found = compiled(same_as("gizmo", "stapler") | changes, "fuzz")
        assert compiled(found.model_dump(mode="json"), "again") == found
