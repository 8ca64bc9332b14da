// The runs page: past tasks, the newest first.
import { get } from "./api.js";
import { badge, byId, html, reporting } from "./dom.js";

let oldest = "";

async function account(name) {
  const path = `runs/${encodeURIComponent(name)}`, run = await get(path), { timing } = run;
  return html("div", {},
    run.goal && html("p", {}, `Goal: ${run.goal}`),
    html("p", {}, run.message),
    html("ol", {}, run.steps.map(({ text, ok }) => html("li", { class: !ok && "failed" }, text, !ok && " (failed)"))),
    run.failures.map((failure) => html("p", { class: "failed" }, `${failure.detail}. ${failure.fix}: ${failure.suggestion}`)),
    timing && html("p", { class: "faint" }, `Decided in ${timing.decide_s.toFixed(2)} s; ${Math.round(timing.robot_s)} s of robot time.`),
    html("p", { class: "faint" }, "Audit trail: ", badge(run.audit.state), ` ${run.audit.message}`),
    html("p", { class: "faint" }, run.folder),
    run.picture && html("img", { src: `api/${path}/picture`, alt: "The route on the map" }));
}

function row(run) {
  const about = [run.time ? new Date(run.time).toLocaleString() : run.name, run.robot].filter(Boolean).join(" · ");
  const heading = html("summary", {}, badge(run.outcome), ` ${run.instruction || run.goal} `, html("span", { class: "faint" }, about));
  const details = html("details", {}, heading);
  details.ontoggle = reporting(async () => details.open && details.replaceChildren(heading, await account(run.name)));
  return html("li", {}, details);
}

const more = reporting(async () => {
  const page = await get("runs", { before: oldest });
  oldest = page.runs.at(-1)?.name ?? oldest;
  byId("runs").append(...page.runs.map(row));
  byId("older").hidden = !page.more;
  byId("none").hidden = Boolean(oldest);
});

byId("older").onclick = more;
more();
