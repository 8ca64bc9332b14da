"""Piper speaks, Whisper hears, and a simulated robot acts."""

import json
import time
from contextlib import closing, nullcontext
from functools import cache

import numpy as np
import pytest
from scipy.signal import resample_poly
from typer.testing import CliRunner

import agentos
from agentos_cli import listening
from agentos_cli.announcer import Announcer
from agentos_cli.desk import Desk
from agentos_cli.main import app
from agentos_core.extras import lacking
from agentos_core.language import Name
from agentos_eval.voice.noises import noise
from agentos_eval.voice.studio import seeded_voices
from agentos_perception.speech import Ears, Heard, Listener
from agentos_perception.speech.echo import Echo
from agentos_perception.speech.phrases import words_of
from agentos_perception.speech.sound import RATE, as_wav, decode
from support import write_scene

pytestmark = pytest.mark.skipif(bool(lacking("voice")), reason="the voice extra is missing")

NAMES = [Name("office", "room"), Name("kettlebell", "item")]
BOXES = {"box": None} | {f"{c}_box": {"kind": "item", "at": "shelf"} for c in ("red", "green")}
SENTENCES = (
    "Robot, bring me the box.",
    "The green one, please.",
    "Go to the office.",
    "Please stop moving!",
    "Say stop to end it.",
)
BRING, GREEN, GO, STOP, OWN = SENTENCES


@cache
def spoken():
    """All at once, so that the voice's random draws do not hang on the order of the tests."""
    (voice,) = seeded_voices(["ljspeech"], 0).values()
    samples = {text: resample_poly(voice.samples(text), RATE, voice.rate) for text in SENTENCES}
    return {text: np.pad(each, (RATE // 2, 3 * RATE // 2)) for text, each in samples.items()}


@pytest.fixture(scope="module")
def ears():
    return Ears()


def test_a_recording_in_noise_is_heard_without_its_wake_word(ears):
    said = spoken()[BRING]
    noisy = said + 0.02 * noise("fan", len(said), np.random.default_rng(0))
    heard = ears.hear(as_wav(noisy), NAMES)
    assert (words_of(heard.text), heard.stop) == (["bring", "me", "the", "box"], False)


@pytest.mark.parametrize("kind", ["hum", "music", "clatter", "beeps"])
def test_noise_is_no_words(ears, kind):
    sound = np.pad(0.05 * noise(kind, 3 * RATE, np.random.default_rng(1)), RATE)
    assert ears.hear(as_wav(sound), NAMES) == Heard()


def test_while_the_robot_speaks_only_a_persons_stop_is_heard(ears):
    listener = Listener(ears, NAMES)
    reply = Echo(BRING, spoken()[BRING])
    assert not list(listener.feed(spoken()[OWN], Echo(OWN, spoken()[OWN])))
    assert not list(listener.feed(spoken()[GO], reply))
    room = np.roll(reply.samples, 900) + 0.3 * np.roll(reply.samples, 1300)
    room[: 3 * RATE] += 0.3 * spoken()[STOP][: 3 * RATE]
    assert [heard.stop for heard in listener.feed(room, reply)] == [True]


def test_a_stop_does_not_wait_for_the_end_of_the_talk(ears):
    talk = np.concatenate([spoken()[STOP][: -3 * RATE // 2], spoken()[GO][RATE // 2 : 2 * RATE]])
    listener = Listener(ears, NAMES)
    assert any(h.stop for block in np.array_split(talk, 40) for h in listener.feed(block))


def test_files_carry_a_question_and_its_answer_and_replies_are_saved(tmp_path, ears):
    files = [tmp_path / name for name in ("silence.wav", "order.wav", "answer.wav")]
    for file, sound in zip(files, (np.zeros(RATE), spoken()[BRING], spoken()[GREEN]), strict=True):
        file.write_bytes(as_wav(sound))
    options = ["--scene", write_scene(tmp_path, BOXES), "--speed", 0, "--replies", tmp_path / "out"]
    ran = CliRunner().invoke(app, ["listen", *map(str, [*files, *options]), "--json"])
    nothing, asked, done = map(json.loads, ran.stdout.splitlines())
    assert (nothing["heard"], nothing["outcome"]) == ("", None)
    assert asked["said"] == "Which box do you mean: red box or green box?"
    assert (done["outcome"], done["goal"], ran.exit_code) == ("done", "at(green_box, user)", 0)
    read_back = decode((tmp_path / "out" / "reply-002.wav").read_bytes())
    assert ears.transcribe(read_back).startswith("I will bring the green box")


def test_an_open_microphone_ignores_chat_takes_an_answer_and_stops(tmp_path, ears, monkeypatch):
    agent = agentos.simulate(write_scene(tmp_path, BOXES), approval="manual")
    seen = []

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def room():
        yield spoken()[GO], None
        yield spoken()[BRING], None
        until(lambda: session.awaits_answer)
        yield spoken()[GREEN], None
        until(lambda: agent.status().state == "awaiting_approval")
        seen.append(agent.status().activity.goal)
        yield spoken()[STOP], None
        raise KeyboardInterrupt

    monkeypatch.setattr(listening.devices, "microphone", lambda *_: nullcontext(room()))
    with agent, closing(Desk(agent)) as desk, closing(Announcer("", None, None)) as announcer:
        session = listening.Listening(desk, ears, announcer, as_json=False)
        session.to_room("")
        requests = [words_of(line.text) for line in agent.news().lines if line.phase == "request"]
        assert requests == [words_of(BRING)[1:], words_of(GREEN)]
        assert seen == ["at(green_box, user)"]
        assert agent.status().state == "stopped"
