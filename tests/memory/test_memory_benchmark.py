"""The memory benchmark's own parts: its generators, its judge, and a tiny run of each."""

import random
import socket
import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib.util import find_spec

import public_samples
import pytest

from agentos_core.errors import UnavailableError
from agentos_core.recall import Evidence, Recollection, Record
from agentos_eval.memory import bench, peers
from agentos_eval.memory.month.bench import bench_month
from agentos_eval.memory.month.home import SURFACES, THINGS
from agentos_eval.memory.month.judge import Probe, is_right, is_supported
from agentos_eval.memory.month.life import SEEN, START, Clue, Delivery, live
from agentos_eval.memory.month.probes import Examiner
from agentos_eval.memory.recall import bench_recall, recall
from agentos_eval.memory.speed.bench import Effort, bench_speed
from agentos_eval.memory.speed.bulk import Copier
from agentos_eval.memory.speed.chatter import Chatter
from agentos_eval.memory.speed.timing import milliseconds
from agentos_eval.report import Findings
from agentos_memory.lifelong import LifelongMemory
from agentos_models.embedder import shared_embedder

needs_mem0 = pytest.mark.skipif(not find_spec("mem0"), reason="needs the bench extra")


def quiet(_message):
    pass


def reply(value="", answer="", cites=(), status="answered"):
    evidence = tuple(Evidence(record, "", "", "observation") for record in cites)
    return Recollection(evidence, (), status, answer, value)


def probe(kind, *expected, text="", **more):
    return Probe(kind, "", text, frozenset(expected), **more)


def test_a_seed_gives_one_life_and_one_chatter():
    assert live(1, 3) == live(1, 3) != live(2, 3)
    assert Chatter(1).records(20) == Chatter(1).records(20)


def test_more_patrols_change_nothing_that_is_said_or_done():
    def told(deliveries):
        return [each.record for each in deliveries if each.record.speaker or each.record.kind]

    usual, busy = live(0, 4), live(0, 4, patrols=40)
    assert told(usual) == told(busy)
    assert len(busy) > 5 * len(usual)


def test_every_clue_is_in_its_record_and_some_frames_come_late():
    deliveries = live(0, 10)
    for each in deliveries:
        content = each.record.model_dump_json().replace("_", " ").lower()
        for clue in each.clues:
            assert clue.record == each.record.id
            assert clue.thing in content and clue.value in content
    frames = [clue.time for each in deliveries for clue in each.clues if clue.form in SEEN]
    assert frames != sorted(frames)


def test_the_truth_goes_by_when_it_happened_and_not_by_when_it_was_heard():
    def delivery(record, place, hours, form):
        clue = Clue("vase", place, START + timedelta(hours=hours), record, form)
        return Delivery(START, Record(id=record, text="..."), (clue,))

    heard = [delivery("new", "desk", 30, "detection"), delivery("old", "sofa", 9, "said")]
    probes = Examiner(heard, START + timedelta(2), random.Random(0)).probes()
    (where,) = (each for each in probes if each.kind == "last_seen")
    assert (where.expected, where.support) == ({"desk"}, {"new"})


def test_no_name_is_part_of_another():
    names = (*THINGS, *SURFACES)
    assert not [(a, b) for a in names for b in names if a != b and f" {a} " in f" {b} "]


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (probe("last_seen", "coffee table"), reply("coffee_table"), reply("dining table")),
        (probe("last_seen", "desk"), reply("desk"), reply("desk", status="conflict")),
        (probe("on_day", "desk"), reply("desk"), reply("desk or sofa")),
        (probe("who", "Priya"), reply("priya"), reply("Oskar", "Oskar, said Priya.")),
        (probe("when", "2025-03-04"), reply("4 March 2025"), reply("2025-03-05T09:00:00+01:00")),
        (probe("when", "2025-03-04"), reply("2025-03-04T09:00:00+01:00"), reply("")),
        (probe("door", "no"), reply(answer="No, it is open."), reply(answer="Yes, no doubt.")),
        (probe("tasks", "a", "b"), reply(cites="ba"), reply(cites="abc")),
        (
            probe("changes", "red mug", tolerated=frozenset(["vase"])),
            reply(answer="The red mug and the vase."),
            reply(answer="The red mug and the blue mug."),
        ),
        (
            probe("conflict", "desk", "sofa"),
            reply(answer="On the desk, or the sofa.", status="conflict"),
            reply(answer="On the desk, or the sofa."),
        ),
        (probe("abstain"), reply(status="no_evidence"), reply(answer="Marta said: hello")),
        (
            probe("abstain", text="Who moved it?"),
            reply(answer="Nobody that I know of."),
            reply("Marta", "Marta did."),
        ),
    ],
)
def test_the_judge_tells_right_from_wrong(asked, right, wrong):
    assert is_right(asked, right)
    assert not is_right(asked, wrong)


def test_only_the_first_citation_counts():
    asked = probe("last_seen", "desk", support=frozenset("a"))
    verdicts = [is_supported(asked, reply(cites=cites)) for cites in ("ab", "ba", "")]
    assert verdicts == [True, False, False]


def test_recall_is_the_share_of_the_gold_turns():
    assert recall(["a", "b"], ["b", "c", "b"]) == 0.5


def test_a_timed_call_remembers_no_vector():
    embedder = shared_embedder()
    embedder.embed(["again"])
    milliseconds(embedder.embed, ["again"])
    assert embedder._vector.cache_info().hits == 0


def test_copies_have_the_shape_of_what_was_written(tmp_path):
    path, chatter = tmp_path / "memory.sqlite", Chatter(0)
    records = chatter.records(30)
    with LifelongMemory(path) as memory:
        memory.add(records, "chatter")

    def counts():
        tables = ("cards", "words", "facts", "edges WHERE type = 'follows'")
        loose = (
            "edges WHERE tail NOT IN (SELECT id FROM nodes) OR head NOT IN (SELECT id FROM nodes)"
        )
        with closing(sqlite3.connect(path)) as db:
            return [db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in (*tables, loose)]

    written = counts()
    Copier(path, "chatter").grow(90, chatter.now)
    assert counts() == [3 * count for count in written]
    said = next(record for record in records if record.text)
    with LifelongMemory(path) as memory:
        found = memory.search(said.text, 90).evidence
    assert len({each.time for each in found if each.id == said.id}) == 3


def test_a_few_days_are_scored():
    metrics = bench_month(2, seed=0, progress=quiet).metrics
    assert metrics["last_seen_accuracy"] > 0.5
    assert metrics["file_growth_10x_frames"] >= 1


@needs_mem0
def test_recall_is_measured_without_a_connection(tmp_path, monkeypatch, home):
    reached = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: reached.append(address))
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: reached.append(address))
    public_samples.locomo(tmp_path)
    metrics = bench_recall(tmp_path, seed=0, quick=True, progress=quiet).metrics
    assert metrics["recall_questions"] == 2
    assert metrics["recall_at_10"] == metrics["mem0_recall_at_10"] == 1
    assert not reached and not home.exists()


@needs_mem0
def test_mem0_matches_by_words_as_well(tmp_path):
    with closing(peers.Mem0(tmp_path)) as mem0:
        mem0.add([Record(id="a", text="We painted the fences.", time="2024-01-01")])
        assert mem0._memory.vector_store.keyword_search("the fence", top_k=1)


@needs_mem0
def test_speed_is_named_for_the_size_measured():
    effort = Effort((20, 2000), written=30, queries=2, adds=1)
    metrics = bench_speed(effort, seed=0, progress=quiet).metrics
    assert {"mem0_search_ms_p50_20", "search_ms_p95_2k", "rss_mb_2k"} <= set(metrics)
    assert metrics["planted_found_20"] == 1


def test_without_mem0_it_names_the_extra(monkeypatch):
    monkeypatch.setattr("agentos_core.extras.find_spec", lambda _: None)
    with pytest.raises(UnavailableError, match=r"\[bench\]"):
        bench.bench_memory(None, seed=0, quick=True, progress=quiet)


def test_without_locomo_it_says_that_recall_was_skipped(monkeypatch):
    for name in ("bench_month", "bench_speed"):
        monkeypatch.setattr(bench, name, lambda *_, **__: Findings({}))
    for name in ("require_extra", "beside_checkout"):
        monkeypatch.setattr(bench, name, lambda *_: None)
    (table,) = bench.bench_memory(None, seed=0, quick=True, progress=quiet).tables
    assert (table.title, table.rows[0][0]) == ("Skipped", "recall")
