"""Speech through Chromium's microphone, which plays a file."""

import io
import wave

import httpx2
from console_support import chromium, console_for, visiting
from playwright.sync_api import expect

from agentos_perception.speech import Voice
from support import write_scene


def silence(like):
    out = io.BytesIO()
    with wave.open(io.BytesIO(like)) as speech, wave.open(out, "wb") as quiet:
        quiet.setparams(speech.getparams())
        quiet.writeframes(bytes(2 * speech.getframerate()))
    return out.getvalue()


def test_an_order_is_spoken_and_answered_aloud_and_a_spoken_stop_latches(tmp_path):
    voice, order = Voice(), tmp_path / "order.wav"
    order.write_bytes(voice.say("Hello. Please bring me the box."))
    microphone = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={order}%noloop",
    ]
    with console_for(write_scene(tmp_path)) as console:
        agent, hear = console.station.desk.agent, f"{console.url}/{console.token}/api/voice/hear"

        def send(recording):
            return httpx2.post(hear, content=recording, trust_env=False, timeout=120)

        assert send(silence(order.read_bytes())).json() == {"error": "No speech was heard."}
        assert send(b"no sound at all").status_code == 400
        assert not agent.news().lines

        with chromium(*microphone) as browser, visiting(browser, console) as page:
            page.click("#speaker")
            with page.expect_response(lambda got: got.headers.get("content-type") == "audio/wav"):
                page.click("#microphone")
            expect(page.locator("#offer")).to_contain_text("I will bring the box to you")
            expect(page.locator("#problem")).to_be_hidden()

            assert send(voice.say("Stop!")).status_code == 200
            expect(page.locator("#halt")).to_be_visible()
        assert sum(line.phase == "request" for line in agent.news().lines) == 1
