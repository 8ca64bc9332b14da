"""Recordings, streams and devices, with no model."""

import socket
import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import pytest

from agentos_core.errors import InputError, UnavailableError
from agentos_eval.voice.noises import noise
from agentos_perception.speech import devices
from agentos_perception.speech.endpointing import END_S, LONGEST_S, Endpointer, sounds_in
from agentos_perception.speech.sound import MAX_RECORDING_S, RATE, as_wav, decode


def syllables(seconds, rate=RATE):
    time = np.arange(int(seconds * rate)) / rate
    pitch = 1 + time // 0.25 % 3 / 2
    vowel = sum(np.sin(2 * np.pi * hertz * pitch * time) for hertz in (300, 600, 900, 1500))
    return (0.05 * vowel * (time % 0.25 < 0.18)).astype(np.float32)


def quiet(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def ends(stream, block=777):
    endpointer = Endpointer()
    return [
        (start / RATE, clip)
        for start in range(0, len(stream), block)
        for clip in endpointer.feed(stream[start : start + block])
        if clip.moment == "end"
    ]


@pytest.mark.parametrize("suffix", ["m4a", "webm", "mp3"])
def test_recordings_as_phones_and_browsers_save_them(tmp_path, suffix):
    file = tmp_path / f"order.{suffix}"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", "-", "-ac", "2", "-ar", "48000", str(file)]
    subprocess.run(command, input=as_wav(syllables(4)), check=True, capture_output=True)
    samples = decode(file.read_bytes())
    assert len(samples) / RATE == pytest.approx(4, abs=0.1)
    assert samples.std() == pytest.approx(syllables(4).std(), rel=0.4)


def test_a_playlist_opens_no_file_and_no_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(as_wav(syllables(1)))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        for playlist in (
            "ffconcat version 1.0\nfile other.wav\n",
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n",
            "",
        ):
            with pytest.raises(InputError, match="not a recording"):
                decode(playlist.encode())
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_long_recording_is_refused():
    with pytest.raises(InputError, match=f"limit of {MAX_RECORDING_S} s"):
        decode(as_wav(np.zeros(1000 * (MAX_RECORDING_S + 5), np.float32), 1000))


@pytest.mark.parametrize("kind", ["fan", "hum", "music"])
def test_an_utterance_outlasts_its_pause_and_ends_in_noise(kind):
    said = np.concatenate([quiet(4), syllables(1), quiet(0.5), syllables(1), quiet(1.5)])
    stream = said + 0.01 * noise(kind, len(said), np.random.default_rng(0))
    ((ended, clip),) = [each for each in ends(stream) if each[0] > 4.5]
    assert ended == pytest.approx(6.5 + END_S, abs=0.2)
    assert len(clip.samples) > 2.5 * RATE
    assert clip.whole


def test_silence_and_steady_noise_hold_no_sound():
    for stream in (quiet(0), quiet(3), 0.1 * noise("hiss", 3 * RATE, np.random.default_rng(0))):
        assert not ends(stream)
        assert not sounds_in(stream)


def test_talk_past_the_limit_is_no_order_in_a_stream_and_is_parted_in_a_recording():
    stream = np.concatenate([quiet(1), syllables(LONGEST_S + 3), quiet(1.5)])
    assert [clip.whole for _, clip in ends(stream)] == [False]
    lengths = [len(part) / RATE for part in sounds_in(stream)]
    assert max(lengths) <= LONGEST_S
    assert sum(lengths) > LONGEST_S + 3


@pytest.mark.parametrize("rate", [8000, 16_000, 44_100, 48_000])
def test_a_microphone_is_resampled_without_seams(rate):
    tone, resampler = np.sin(2 * np.pi * 500 * np.arange(rate) / rate), devices.Resampler(rate)
    samples = np.concatenate([resampler.feed(block) for block in np.array_split(tone, 23)])
    spectrum = np.abs(np.fft.rfft(samples[4000:12000])) ** 2
    assert len(samples) == pytest.approx(RATE, abs=2)
    assert spectrum[250] > 0.9999 * spectrum.sum()


def test_a_missing_portaudio_is_named(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(devices, "require_extra", str)
    with pytest.raises(UnavailableError, match="apt install libportaudio2"):
        devices.check("", "input")


def test_soft_words_put_the_end_off_and_sounds_without_words_do_not():
    def end_of(stream, endpointer, on_pause=lambda: None):
        for start in range(0, len(stream), 320):
            for clip in endpointer.feed(stream[start : start + 320]):
                if clip.moment == "end":
                    return start / RATE
                if clip.moment == "pause":
                    on_pause()
        return None

    soft = np.concatenate([quiet(2), syllables(1), 0.02 * syllables(1), quiet(3)])
    assert end_of(soft, Endpointer()) < 4 < end_of(soft, Endpointer(lambda *_: True))

    knocked = np.concatenate([quiet(2), syllables(1), quiet(0.4), syllables(0.2), quiet(3)])
    endpointer = Endpointer()
    reactions = iter([lambda: None, endpointer.ignore_latest])
    assert end_of(knocked, endpointer, lambda: next(reactions)()) < 4
    assert end_of(knocked, Endpointer()) > 4.4
