// Speaking to the robot through the browser's microphone, and hearing its replies.
import { request } from "./api.js";
import { byId, reporting, showProblem } from "./dom.js";
import { refresh } from "./feed.js";

const LONGEST_MS = 25000, PAUSE_MS = 700, PATIENCE_MS = 6000, LISTEN_EVERY_MS = 50;
const QUIETEST_SPEECH = 0.015, SHARE_OF_LOUDEST = 0.2;
const pressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const press = (id, on) => byId(id).setAttribute("aria-pressed", on);

/** Calls `end` once speech is followed by a pause, or never comes. Returns what undoes it. */
function untilPause(stream, end) {
  const context = new AudioContext(), meter = context.createAnalyser(), samples = new Float32Array(meter.fftSize);
  context.createMediaStreamSource(stream).connect(meter);
  const began = performance.now();
  let loudest = 0, due = began + PATIENCE_MS;
  const timer = setInterval(() => {
    meter.getFloatTimeDomainData(samples);
    const level = Math.hypot(...samples) / Math.sqrt(samples.length), now = performance.now();
    loudest = Math.max(loudest, level);
    if (level > Math.max(QUIETEST_SPEECH, loudest * SHARE_OF_LOUDEST)) due = now + PAUSE_MS;
    if (now > Math.min(due, began + LONGEST_MS)) end();
  }, LISTEN_EVERY_MS);
  return () => {
    clearInterval(timer);
    context.close();
  };
}

export class Voice {
  #recorder = null;
  #player = new Audio();
  #speaking = Promise.resolve();

  constructor(chat) {
    this.chat = chat;
    byId("microphone").onclick = this.#needingVoice(() => (pressed("microphone") ? this.#recorder?.stop() : this.#listen()));
    byId("speaker").onclick = this.#needingVoice(() => {
      press("speaker", !pressed("speaker"));
      this.#player.pause();
    });
  }

  take({ lines, fresh }) {
    if (fresh || !pressed("speaker")) return;
    for (const { number } of lines) {
      this.#speaking = this.#speaking.then(() => this.#speak(number)).catch((error) => showProblem(error.message));
    }
  }

  #needingVoice(action) {
    return reporting(() => {
      const { lacking } = byId("microphone").dataset;
      if (lacking) throw new Error(`Voice: ${lacking}`);
      return action();
    });
  }

  async #listen() {
    const asked = this.chat.asked, parts = [];
    this.#player.pause();
    press("microphone", true);
    // The model loads while the person speaks.
    const ready = request("voice/ready", { method: "POST" }).catch(() => {});
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
        throw new Error(`The browser gives no microphone: ${error.message}`);
      });
      const recorder = (this.#recorder = new MediaRecorder(stream));
      const undo = untilPause(stream, () => recorder.stop());
      recorder.ondataavailable = (event) => parts.push(event.data);
      recorder.start();
      await new Promise((resolve) => (recorder.onstop = resolve));
      undo();
      for (const track of stream.getTracks()) track.stop();
    } finally {
      press("microphone", false);
    }
    await ready;
    await request(`voice/hear?${new URLSearchParams({ asked })}`, { method: "POST", body: new Blob(parts) });
    refresh();
  }

  async #speak(number) {
    if (!pressed("speaker") || pressed("microphone")) return;
    const player = this.#player, sound = await (await request(`voice/lines/${number}`)).blob();
    if (!sound.size || pressed("microphone")) return;
    player.src = URL.createObjectURL(sound);
    await player.play();
    await new Promise((resolve) => (player.onpause = resolve));
    URL.revokeObjectURL(player.src);
  }
}
