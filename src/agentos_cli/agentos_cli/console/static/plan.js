// The plan: its steps, the gate's verdict, and the decision on it.
import { post } from "./api.js";
import { byId, html, reporting, setText } from "./dom.js";
import { refresh } from "./feed.js";
import { Preview } from "./preview.js";

// A press that was meant for one plan must not land on the next.
const SETTLE_MS = 500;

export class PlanCard {
  #verdicts = [];
  #step = 0;
  #intent = "";
  #offered = "";
  #offeredAt = 0;

  constructor(map, showFloor) {
    this.preview = new Preview(map, showFloor);
    byId("candidate").onchange = (event) => this.#show(Number(event.target.value));
    for (const decision of ["approve", "reject"]) {
      byId(decision).onclick = reporting(() => post(decision, { plan: this.#offered }).then(refresh));
    }
  }

  drawOn(floor, scene) {
    this.preview.drawOn(floor, scene);
  }

  take(state) {
    if (state?.fresh) this.#clear("");
    for (const line of state?.lines ?? []) this.#follow(line);
    const status = state?.status, waiting = status?.state === "awaiting_approval" ? status.plan_id : "";
    if (waiting !== this.#offered) {
      this.#offered = waiting;
      this.#offeredAt = performance.now();
      if (waiting) this.#offer(status);
    }
    byId("approval").hidden = !waiting;
    const onShow = waiting && this.#verdicts.length && this.#shown() === this.#verdicts.length - 1;
    byId("approve").disabled = !onShow || performance.now() < this.#offeredAt + SETTLE_MS;
  }

  #offer(status) {
    const who = status.mode === "REAL" ? "The REAL robot" : "The simulated robot";
    setText("offer", `${this.#intent}\n${who} moves if you approve.`.trim());
    setText("plan-goal", status.goal);
    this.#show(this.#verdicts.length - 1);
    this.preview.play();
  }

  #follow({ phase, text, verdict }) {
    if (phase === "goal") this.#clear(...text.split("\n"));
    else if (verdict) {
      this.#verdicts.push(verdict);
      this.#step = 0;
      this.#show(this.#verdicts.length - 1);
    } else if (phase === "step" || phase === "result") {
      this.#step = phase === "step" ? parseInt(text) : 0;
      this.preview.rest();
      this.#mark();
    }
  }

  #clear(goal, ...inWords) {
    this.#intent = inWords.join(" ");
    this.#verdicts = [];
    setText("plan-goal", goal);
    this.#show(-1);
  }

  #shown = () => byId("candidate").selectedIndex;

  #show(index) {
    const verdict = this.#verdicts[index], chooser = byId("candidate");
    chooser.replaceChildren(...this.#verdicts.map((each, number) =>
      html("option", { value: number }, `${number + 1}: ${each.approved ? "passed" : "rejected"}`)));
    chooser.selectedIndex = index;
    chooser.hidden = this.#verdicts.length < 2;
    byId("plan").hidden = !verdict;
    this.preview.load(verdict);
    if (!verdict) return;
    byId("steps").replaceChildren(...verdict.steps.map((step) => html("li", {}, step)));
    byId("layers").replaceChildren(...verdict.layers.map(({ layer, passed, seconds }) =>
      html("li", { class: passed ? "passed" : "failed", title: `${Math.round(seconds * 1000)} ms` },
        `${passed ? "✓" : "✗"} ${layer}`)));
    setText("verdict", `The gate ${verdict.approved ? verdict.reason : `rejected it: ${verdict.reason}`}`);
    this.#mark();
  }

  #mark() {
    const verdict = this.#verdicts[this.#shown()], step = verdict === this.#verdicts.at(-1) ? this.#step : 0;
    [...byId("steps").children].forEach((item, index) => {
      const number = index + 1;
      item.className = number === verdict?.step ? "at-fault" : number < step ? "past" : number === step ? "present" : "";
    });
  }
}
