// The conversation, and the robot's questions.
import { post } from "./api.js";
import { badge, byId, html, reporting, setText } from "./dom.js";
import { refresh } from "./feed.js";

const MOST_LINES = 600;
const SAID_TO_A_PERSON = ["question", "help", "report"];

function entry({ phase, text, ok, outcome, verdict }) {
  if (phase === "request") return html("li", { class: "mine" }, text);
  if (phase === "result") return html("li", { class: "major" }, badge(outcome), text);
  if (SAID_TO_A_PERSON.includes(phase)) return html("li", { class: "major" }, badge(phase), text);
  if (phase === "goal") return html("li", { class: "major" }, text.split("\n").slice(1).join("\n") || text);
  return html("li", { class: ok ? "minor" : "minor wrong" }, `${verdict ? "gate" : phase}: ${text}`);
}

export class Chat {
  /** The question on show. What is said is taken as an answer to that one, and no other. */
  asked = "";

  constructor() {
    const field = byId("sentence");
    byId("say").onsubmit = reporting(async () => {
      const text = field.value;
      if (!text.trim()) return;
      field.value = "";
      await this.#say(text).catch((error) => {
        field.value ||= text;
        throw error;
      });
    });
    for (const answer of ["yes", "no"]) byId(answer).onclick = reporting(() => this.#say(answer));
  }

  take(state) {
    this.asked = state?.status?.question ?? "";
    byId("question").hidden = !this.asked;
    setText("asked", this.asked);
    if (!state?.status) return;
    byId("yes").hidden = byId("no").hidden = /^(which|what|where|who|how)\b/i.test(lastSentence(this.asked));
    const log = byId("chat"), atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 120;
    if (state.fresh) log.replaceChildren(log.firstElementChild);
    log.append(...state.lines.map(entry));
    while (log.children.length > MOST_LINES) log.children[1].remove();
    if (state.lines.length && (atTheEnd || state.lines.some(({ phase }) => phase === "request"))) {
      log.scrollTop = log.scrollHeight;
    }
  }

  async #say(text) {
    await post("say", { text, asked: this.asked });
    refresh();
  }
}

const lastSentence = (text) => text.split(/[.!]\s+/).at(-1);
