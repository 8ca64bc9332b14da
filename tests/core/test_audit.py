import hashlib
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import agentos
from agentos_core.audit import MerkleTree
from support import run

FILES = ("decisions", "gate", "execution", "checkpoints")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AGENTOS_HOME", str(folder))
        return Path(run(folder, truth={"faults": [{"tool": "pick", "times": 4}]})["run_dir"])


def copy_of(original, tmp_path):
    shutil.rmtree(tmp_path / "run", ignore_errors=True)
    return shutil.copytree(original, tmp_path / "run")


def rewrite(folder, name, change):
    path = folder / "audit" / f"{name}.jsonl"
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


def cut_back_to(folder, count):
    for name in FILES:
        rewrite(
            folder, name, lambda lines: [each for each in lines if json.loads(each)["n"] <= count]
        )


@given(st.lists(st.binary(max_size=8), min_size=1, max_size=40))
def test_the_tree_hash_is_that_of_rfc_6962(leaves):
    def by_definition(some):
        if len(some) == 1:
            return hashlib.sha256(b"\0" + some[0]).digest()
        half = 1 << (len(some) - 1).bit_length() - 1
        return hashlib.sha256(
            b"\1" + by_definition(some[:half]) + by_definition(some[half:])
        ).digest()

    tree = MerkleTree()
    for leaf in leaves:
        tree.append(leaf)
    assert tree.root == by_definition(leaves).hex()


def test_an_untouched_run_is_intact(original):
    root = json.loads((original / "result.json").read_text())["audit_root"]
    assert agentos.verify_audit(original, root).intact
    assert not agentos.verify_audit(original, "0" * 64).intact


def test_a_run_that_was_stored_in_format_1_opens_whole():
    stored = Path(__file__).with_name("run_format_1")
    assert agentos.verify_audit(stored).intact
    assert agentos.check(stored / "plan-1.json", "flat", "at(robot, kitchen)").approved
    with agentos.simulate("flat", profile="diffdrive", continues=str(stored)) as agent:
        assert agent.run(handoff=stored).outcome == "done"


@pytest.mark.parametrize("name", FILES[:3])
@pytest.mark.parametrize(
    ("change", "word"),
    [
        (lambda lines: [lines[0].replace(b'"time": "2', b'"time": "1'), *lines[1:]], "edited"),
        (lambda lines: lines[1:], "dropped"),
        (lambda lines: [lines[1], lines[0], *lines[2:]], "reordered"),
        (lambda lines: lines[:-1], "cut off"),
        (lambda lines: [*lines[:-1], lines[-1][:20]], "cut off"),
        (lambda lines: [*lines, lines[-1]], "no checkpoint"),
    ],
)
def test_each_kind_of_tampering_is_named(original, tmp_path, name, change, word):
    folder = copy_of(original, tmp_path)
    rewrite(folder, name, change)
    report = agentos.verify_audit(folder)
    assert report.state == "tampered"
    assert word in report.message and name in report.message


@given(
    name=st.sampled_from(FILES),
    place=st.floats(0, 1, exclude_max=True),
    byte=st.integers(0, 255),
    cut=st.booleans(),
)
def test_no_changed_byte_or_lost_end_goes_unnoticed(original, tmp_path, name, place, byte, cut):
    path = copy_of(original, tmp_path) / "audit" / f"{name}.jsonl"
    content = path.read_bytes()
    index = int(place * len(content))
    path.write_bytes(content[:index] + (b"" if cut else bytes([byte]) + content[index + 1 :]))
    expected = "intact" if path.read_bytes() == content else "tampered"
    assert agentos.verify_audit(path.parents[1]).state == expected


@pytest.mark.parametrize(
    ("name", "old", "new"), [("result.json", '"done"', '"failed"'), ("plan-1.json", "box", "cat")]
)
def test_the_result_and_the_plans_are_covered(original, tmp_path, name, old, new):
    path = copy_of(original, tmp_path) / name
    path.write_text(path.read_text().replace(old, new))
    assert name in agentos.verify_audit(path.parent).message


def test_a_crash_is_told_from_tampering(original, tmp_path):
    folder = copy_of(original, tmp_path)
    cut_back_to(folder, 9)
    assert agentos.verify_audit(folder).state == "tampered"
    (folder / "result.json").unlink()
    rewrite(folder, "gate", lambda lines: [*lines, b'{"n": 10, "ti'])
    report = agentos.verify_audit(folder)
    assert (report.state, report.records, report.intact) == ("interrupted", 9, False)
