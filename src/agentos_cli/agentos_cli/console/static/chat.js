// The conversation, and the robot's questions.
import { post } from "./api.js";
import { badge, byId, html, reporting, SETTLE_MS, setText } from "./dom.js";
import { refresh } from "./feed.js";

const MOST_LINES = 600, AT_THE_END_PX = 40;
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
  #askedAt = 0;
  #following = true;

  constructor() {
    const field = byId("sentence"), log = byId("chat");
    let top = 0;
    // Only scrolling up leaves the end. A plan or a question that takes the log's room does not.
    log.onscroll = () => {
      if (log.scrollHeight - log.scrollTop - log.clientHeight < AT_THE_END_PX) this.#following = true;
      else if (log.scrollTop < top) this.#following = false;
      top = log.scrollTop;
    };
    new ResizeObserver(() => this.#keepUp()).observe(log);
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
    const asked = state?.status?.question ?? "";
    if (asked !== this.asked) this.#askedAt = performance.now();
    this.asked = asked;
    byId("yes").disabled = byId("no").disabled = performance.now() < this.#askedAt + SETTLE_MS;
    byId("question").hidden = !this.asked;
    setText("asked", this.asked);
    if (!state?.status) return;
    byId("yes").hidden = byId("no").hidden = /^(which|what|where|who|how)\b/i.test(lastSentence(this.asked));
    const log = byId("chat");
    if (state.fresh) log.replaceChildren(log.firstElementChild);
    log.append(...state.lines.map(entry));
    while (log.children.length > MOST_LINES) log.children[1].remove();
    this.#following ||= state.lines.some(({ phase }) => phase === "request");
    if (state.lines.length) this.#keepUp();
  }

  #keepUp() {
    if (this.#following) byId("chat").scrollTop = byId("chat").scrollHeight;
  }

  async #say(text) {
    await post("say", { text, asked: this.asked });
    refresh();
  }
}

const lastSentence = (text) => text.split(/[.!]\s+/).at(-1);
