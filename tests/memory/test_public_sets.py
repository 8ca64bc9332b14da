import json
from datetime import datetime

import pytest
from public_samples import SAMPLES, write

from agentos_core.errors import InputError, UnavailableError
from agentos_core.settings import ModelSettings
from agentos_eval.memory.answering.protocols import PROTOCOLS
from agentos_eval.memory.answers import SETS, score_answers
from agentos_planner.cloud import endpoint
from cloud.cloud_support import serving


@pytest.fixture
def mock():
    with serving() as server:

        def caption(handler):
            frames = range(len(server.contexts[-1]) - 1)
            handler.complete({"captions": [f"A lamp and a ladder, view {n}." for n in frames]})

        server.replies.update(captioner=caption, answerer=answer("B"))
        yield server


@pytest.fixture
def score(mock, tmp_path):
    def run(name, quick=False):
        if not (tmp_path / name).exists():
            SAMPLES[name](tmp_path / name)
        settings = ModelSettings(**mock.settings())
        found = score_answers(name, tmp_path / name, settings, seed=0, quick=quick, progress=print)
        return {key.partition("_answers_")[2]: value for key, value in found.metrics.items()}

    return run


def answer(text):
    return {"reasoning": "", "answer": text}


def mark(value):
    return {"reasoning": "", "mark": value}


def in_turn(*replies):
    waiting = list(replies)

    def reply(handler):
        due = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        handler.answer(due) if isinstance(due, int) else handler.complete(due)

    return reply


def sent_to(mock, role):
    pairs = zip(mock.roles, mock.contexts, strict=True)
    return [json.dumps(context) for each, context in pairs if each == role]


def read(name, folder):
    SAMPLES[name](folder)
    return PROTOCOLS[name].read(folder)


def test_locomo_is_read(tmp_path):
    (episode,) = read("locomo", tmp_path)
    assert [(r.id, r.speaker, r.time[:16], r.caption) for r in episode.records] == [
        ("D2:1", "Ines", "2022-03-09T16:10", "a red kayak"),
        ("D10:1", "Tomas", "2022-07-03T00:05", ""),
    ]
    assert [(q.category, q.answer, q.evidence) for q in episode.questions] == [
        ("single-hop", "GOLD kayak", ("D2:1",)),
        ("temporal", "2022", ("D10:1", "D2:1")),
        ("adversarial", "", ("D2:1",)),
    ]


def test_egolife_is_read(tmp_path):
    (episode,) = read("egolife", tmp_path)
    assert [(r.speaker, r.text, r.time[:19]) for r in episode.records] == [
        ("Ines", "I have the ladder.", "2024-01-01T11:10:05"),
        ("Tomas", "I borrowed the ladder.", "2024-01-01T11:40:00"),
    ]
    assert episode.footage[0].start == datetime(2024, 1, 1, 11, 9, 30)
    assert episode.questions[0].time == datetime(2024, 1, 2, 11, 20)


@pytest.mark.parametrize("name", SETS)
def test_annotations_reach_only_the_judge(name, mock, score):
    mock.replies["judge"] = mark("WRONG" if name == "locomo" else 1)
    assert score(name, quick=True)["failed_requests"] == 0
    assert "ANNOTATION" not in str(mock.contexts)
    assert "GOLD" not in str(sent_to(mock, "answerer") + sent_to(mock, "captioner"))


@pytest.mark.parametrize(("reply", "single_hop", "adversarial"), [("a boat", 100, 0), ("", 0, 100)])
def test_locomo_rewards_abstaining_only_without_an_answer(
    mock, score, reply, single_hop, adversarial
):
    mock.replies.update(answerer=answer(reply), judge=mark("CORRECT"))
    found = score("locomo")
    assert (found["score_single_hop"], found["score_adversarial"]) == (single_hop, adversarial)
    assert "I bought a boat! (picture: a red kayak)" in mock.contexts[0]


@pytest.mark.parametrize(("quick", "frames"), [(False, 24), (True, 8)])
def test_openeqa_scales_its_marks_and_counts_what_is_not_downloaded(mock, score, quick, frames):
    mock.replies["judge"] = mark(4)
    found = score("openeqa", quick)
    assert found["score_hm3d"] == found["score_object_localization"] == 75
    assert (found["questions"], found["questions_without_files"]) == (1, 1)
    assert str(sent_to(mock, "captioner")).count("data:image/jpeg;base64,") == frames


def test_mem_gallery_shows_pictures_and_keeps_five_levels(mock, score):
    mock.replies.update(
        answerer=in_turn(answer("D1:IMG_001"), answer("")),
        judge=in_turn(mark(0.6), mark(0.25), mark(1)),
    )
    found = score("mem-gallery")
    assert (found["score_vs"], found["score_ar"], found["score_all"]) == (25, 100, 62.5)
    asked = sent_to(mock, "answerer")[0]
    assert "D1:IMG_001: A fern" in asked and asked.count("data:image/jpeg") == 2
    assert mock.contexts[-1].endswith("Reply: Not mentioned.")


def test_next_qa_is_scored_by_the_letter(mock, score):
    mock.replies["answerer"] = in_turn(answer("F"), answer("B"))
    found = score("next-qa")
    assert (found["score_causal"], found["score_temporal"], found["score_all"]) == (100, 0, 50)
    assert mock.roles == ["captioner"] * 3 + ["answerer"] * 3


def test_egolife_hides_the_future(mock, score):
    found = score("egolife")
    assert (found["score_entitylog"], found["score_taskmaster"]) == (100, 0)
    first, second = sent_to(mock, "answerer")
    assert "I have the ladder" in first and "borrowed" not in first and "borrowed" in second


def test_a_failed_request_is_counted_and_not_scored(mock, score, monkeypatch):
    monkeypatch.setattr(endpoint, "STAY_AWAY_S", 0.01)
    monkeypatch.setattr("agentos_eval.memory.answering.client.sleep", lambda _: None)
    mock.replies["judge"] = in_turn(429, "nonsense", 500, mark("CORRECT"))
    found = score("locomo")
    assert (found["questions_unscored"], found["failed_requests"], found["score_all"]) == (1, 1, 50)
    assert "score_single_hop" not in found


@pytest.mark.parametrize(("reply", "cause"), [(401, "HTTP 401"), ("prose", "not in the form")])
def test_an_unusable_endpoint_gives_no_score(mock, score, reply, cause):
    mock.replies["answerer"] = in_turn(reply)
    with pytest.raises(UnavailableError, match=cause):
        score("locomo")


@pytest.mark.parametrize("name", SETS)
def test_a_missing_download_is_named(name, mock, score, tmp_path):
    (tmp_path / name).mkdir()
    with pytest.raises(InputError, match=f"{name}: expected a folder with"):
        score(name)


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "fault"),
    [
        ("locomo", "locomo10.json", '"category": 4', '"category": 9', "0.qa.0.category"),
        ("locomo", "locomo10.json", '"answer"', '"reply"', "0.qa.0: only an adversarial"),
        ("locomo", "locomo10.json", "9 March", "spring", "session_2.date_time"),
        ("openeqa", "open-eqa-v0.json", "hm3d-v0", "..", "0.episode_history"),
        ("mem-gallery", "Ferns.json", "Ferns/D1", "../D1", "input_image.0"),
        ("mem-gallery", "Ferns.json", '"point"', '"kind"', "qas.0.point"),
        ("next-qa", "val.csv", "lit,1", "lit,5", "line 2: answer"),
        ("egolife", "EgoLifeQA_A1_JAKE.json", "11200010", "noon", "0.query_time.time"),
    ],
)
def test_a_bad_field_is_named(name, file, old, new, fault, score, tmp_path):
    SAMPLES[name](tmp_path / name)
    (path,) = tmp_path.rglob(file)
    write(path, path.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"{file}: .*{fault}"):
        score(name)


@pytest.mark.parametrize(("name", "file"), [("next-qa", "77.mp4"), ("openeqa", "00000-rgb.png")])
def test_broken_footage_is_named(name, file, score, tmp_path):
    SAMPLES[name](tmp_path / name)
    write(next(tmp_path.rglob(file)), "cut short")
    with pytest.raises(InputError, match=f"{file}: cannot (be )?read"):
        score(name)


def test_annotations_without_their_footage_are_refused(score, tmp_path):
    SAMPLES["next-qa"](tmp_path / "next-qa")
    next(tmp_path.rglob("77.mp4")).unlink()
    with pytest.raises(InputError, match=r"77\.mp4: not found"):
        score("next-qa")
