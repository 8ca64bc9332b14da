import json
import os

import pytest
from memory_support import WEEK, at
from PIL import Image
from typer.testing import CliRunner

from agentos_cli.main import app
from agentos_core.errors import InputError
from support import command


def memory(*arguments):
    """In this process, which has the model loaded."""
    result = CliRunner().invoke(app, ["memory", *map(str, arguments)], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def write_lines(path, lines, encoding="utf-8", newline="\n"):
    path.write_bytes("".join(f"{json.dumps(line)}{newline}" for line in lines).encode(encoding))
    return path


@pytest.fixture
def records(tmp_path):
    Image.new("RGB", (90, 60), "navy").save(tmp_path / "vase.png")
    return write_lines(tmp_path / "week.jsonl", WEEK)


def test_add_search_ask_and_show(records, tmp_path):
    added = command("memory", "add", records, "--json")
    assert json.loads(added.stdout)["added"] == len(WEEK)
    (found,) = memory("search", "a puppy", "-k", 2, "--json")
    assert (found["evidence"][0]["id"], len(found["evidence"])) == ("dog", 2)
    assert found["trace"]

    questions = [{"text": "where was the mug on Monday"}, {"text": "where is the piano", "gold": 1}]
    batch = write_lines(tmp_path / "questions.jsonl", questions)
    known, unknown = memory("ask", "--batch", batch, "--now", at(6))
    assert (known["value"], known["evidence"][0]["id"], unknown["answer"]) == ("desk", "mon", None)
    assert "Carla did" in command("memory", "ask", "who brought the parcel?").stdout

    memory("show", "where is the vase", "--out", tmp_path / "graph.png", "--json")
    colours = {colour for _, colour in Image.open(tmp_path / "graph.png").getcolors(10**6)}
    assert any(max(red, green) < 9 < blue for red, green, blue in colours)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n\r\n"), ("utf-16", "\r\n")])
def test_a_file_as_windows_saves_it_is_the_same_file(records, encoding, newline):
    memory("add", records, "--json")
    shouted = [{key.upper(): value for key, value in line.items()} for line in WEEK]
    (counts,) = memory("add", write_lines(records, shouted, encoding, newline), "--json")
    assert (counts["added"], counts["merged"]) == (0, len(WEEK))


def test_export_then_forget_then_add_brings_it_back(records, tmp_path):
    memory("add", records, "--scene", "flat", "--json")
    memory("add", records, "--json")
    out = tmp_path / "copy.jsonl"
    assert memory("export", out, "--json")[0]["lines"] == len(WEEK)
    with pytest.raises(InputError, match="exists"):
        memory("export", out)
    assert (
        memory("forget", "--from", "2026-03-05", "--to", "6 March 2026", "--json")[0]["records"]
        == 5
    )
    assert memory("forget", "--period", "March 2026", "--json")[0]["records"] == 7
    assert memory("add", out, "--json")[0]["images"] == 1
    assert memory("forget", "--person", "Carla", "--all", "--json")[0]["records"] == 2
    assert len(memory("list", "--json")[0]["memories"]) == 2


def test_asking_an_empty_memory_stores_nothing(home):
    assert memory("ask", "where is the mug", "--json")[0]["answer"] is None
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["forget"], "give one of"),
        (["forget", "--period", "yesterday except lunch"], "as one period"),
        (["forget", "--from", "1/2/2026"], "ambiguous"),
        (["search", "mug", "--file", "nowhere.sqlite"], "does not exist"),
        (["search", "mug", "--scene", "flat", "--robot", "../x"], "robot"),
        (["ask"], "give a text"),
    ],
)
def test_bad_options_are_named(arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        memory(*arguments)


def test_a_bad_line_is_named_and_nothing_is_added(tmp_path, home):
    for bad, complaint in [
        ({"id": "x", "txt": "hi"}, "line 2"),
        (WEEK[0] | {"text": "hi"}, "'mon'"),
    ]:
        with pytest.raises(InputError, match=complaint):
            memory("add", write_lines(tmp_path / "bad.jsonl", [WEEK[0], bad]))
    assert not home.exists()


def test_a_day_in_summer_is_that_day_whenever_it_is_asked(tmp_path):
    days = [
        {"id": d, "kind": "task", "text": "Swept.", "time": f"2026-{d}T00:20"}
        for d in ("01-01", "01-02", "07-01", "07-02")
    ]
    berlin = {"env": os.environ | {"TZ": "CET-1CEST,M3.5.0,M10.5.0/3"}}
    command("memory", "add", write_lines(tmp_path / "days.jsonl", days), **berlin)
    for period, id in (("1 January 2026", "01-01"), ("1 July 2026", "07-01")):
        listed = command("memory", "forget", "--period", period, "--dry-run", "--json", **berlin)
        assert json.loads(listed.stdout)["ids"] == [id]
