// The plan: its steps, the gate's verdict, and the decision on it.
import { post } from "./api.js";
import { byId, html, reporting, SETTLE_MS, setText } from "./dom.js";
import { refresh } from "./feed.js";
import { Preview } from "./preview.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class PlanCard {
  #verdicts = [];
  #step = 0;
  #intent = "";
  #offered = "";
  #offeredAt = 0;
  #onOffer = -1;

  constructor(map, showFloor) {
    this.preview = new Preview(map, showFloor);
    byId("candidate").onchange = (event) => {
      this.#show(Number(event.target.value));
      this.#allow();
    };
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
    // The gate may have rejected other plans since, or this one's verdict may not have come yet.
    const index = waiting ? this.#verdicts.findLastIndex((each) => each.approved && same(each.plan.steps, status.plan)) : -1;
    const offered = index < 0 ? "" : waiting;
    if (offered !== this.#offered) {
      this.#offered = offered;
      this.#offeredAt = performance.now();
      if (offered) this.#offer(status, index);
    }
    byId("approval").hidden = !offered;
    this.#onOffer = index;
    this.#allow();
  }

  #allow() {
    const settled = performance.now() > this.#offeredAt + SETTLE_MS;
    byId("approve").disabled = !(this.#offered && settled && this.#shown() === this.#onOffer);
  }

  #offer(status, index) {
    const who = status.mode === "REAL" ? "The REAL robot" : "The simulated robot";
    setText("offer", `${this.#intent}\n${who} moves if you approve.`.trim());
    setText("plan-goal", status.goal);
    this.#show(index);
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
      if (this.#step === 1) this.#show(this.#passed());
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
  #passed = () => this.#verdicts.findLastIndex((each) => each.approved);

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
    const verdict = this.#verdicts[this.#shown()], step = this.#shown() === this.#passed() ? this.#step : 0;
    [...byId("steps").children].forEach((item, index) => {
      const number = index + 1;
      item.className = number === verdict?.step ? "at-fault" : number < step ? "past" : number === step ? "present" : "";
    });
  }
}
