"""The manual's commands parse, those that need nothing more run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from urllib.parse import unquote

import pytest
import typer

from agentos_cli.main import app
from agentos_core.settings import Settings
from support import ROOT, command_here

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
ENDS_BY_ITSELF = ("run", "eval", "replay", "memory", "scene", "audit", "check", "understand")
NEEDS_MORE = ("--cloud-url", "--robot", "AGENTOS_ADAPTER")
EXITS = {"partial": 3}


def blocks(page, language):
    return [text for kind, text in FENCE.findall(page.read_text()) if kind == language]


def lines(page):
    return "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()


def commands(page):
    """The words after `agentos`, and the whole line."""
    for line in lines(page):
        if found := re.search(r"(?:^|bin/|exec [-\w ]+ )agentos (.*?)(?: [>&]|$)", line):
            yield shlex.split(re.sub(r"\[(.*)]", r"\1", found[1]), comments=True), line


def runnable(page):
    return [
        (words, line)
        for words, line in commands(page)
        if words[0] in ENDS_BY_ITSELF and not any(each in line for each in NEEDS_MORE)
    ]


def each_page(having=lambda _: True):
    return pytest.mark.parametrize("page", filter(having, PAGES), ids=lambda page: page.stem)


def test_every_command_and_launch_argument_exists():
    for page in PAGES:
        for words, line in commands(page):
            command = typer.main.get_command(app)
            while words and words[0] in getattr(command, "commands", {}):
                command, words = command.commands[words[0]], words[1:]
            assert command.name != "main", line
            command.make_context(command.name, words)
        for line in lines(page):
            assert set(re.findall(r"(\w+):=", line)) <= Settings.model_fields.keys(), line
            for file in re.findall(r"\w+\.launch\.py", line):
                assert (ROOT / "launch" / file).exists(), line


@each_page(runnable)
def test_its_commands_run(page, tmp_path, monkeypatch, home):
    shutil.copytree(ROOT / "maps", tmp_path / "maps")
    for own, shipped in (("site.yaml", "flat_map.yaml"), ("flat_map.png", "flat_map.png")):
        shutil.copy(ROOT / "maps" / shipped, tmp_path / own)
    monkeypatch.chdir(tmp_path)
    for words, line in runnable(page):
        if "RUN_DIR" in words:
            if not (home / "runs").exists():
                command_here("run", "--goal", "at(robot, user)", "--scene", "flat")
            words[words.index("RUN_DIR")] = max((home / "runs").iterdir())
        done = command_here(*(words[:-2] if "AUDIT_ROOT" in words else words))
        assert done.returncode == EXITS.get(line.rpartition("# ")[2], 0), (line, done.stderr)


@each_page(lambda page: page.stem in ("python", "rewards", "sandbox", "world"))
def test_its_python_runs(page, tmp_path):
    program = "\n".join(blocks(page, "python"))
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (bool(program), done.returncode) == (True, 0), done.stderr.decode()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken, reached = [], set()
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for link in re.findall(r"]\((?!https?:)([^)]+)\)", FENCE.sub("", page.read_text())):
            name, _, anchor = unquote(link).partition("#")
            reached.add(target := (page.parent / name).resolve() if name else page)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
    assert {page.resolve() for page in PAGES[1:]} <= reached


def test_the_papers_parts_are_where_the_table_says():
    paths = re.findall(r"`(agentos\w*)(/[\w/.]+)?`", (ROOT / "docs" / "papers.md").read_text())
    places = [ROOT / "src" / package / f"{package}{rest}" for package, rest in paths]
    assert len(places) > 20
    assert [place for place in places if not place.exists()] == []
