// The scene editor: its parts, and the lists beside the map.
import { get } from "./api.js";
import { byId, html, reporting, setText, spaced } from "./dom.js";
import { Canvas } from "./editor-canvas.js";
import { Draft } from "./editor-draft.js";
import { Files } from "./editor-files.js";
import { Form } from "./editor-form.js";
import { Tools } from "./editor-tools.js";

const site = {}, sizes = {}, draft = new Draft();
const canvas = new Canvas(byId("map"), draft, sizes), tools = new Tools(canvas);
const form = new Form(canvas, tools, site), files = new Files(draft, site);

function select(name) {
  tools.choose("select");
  canvas.corner = null;
  draft.select(name);
  byId("inspector").scrollIntoView();
  byId("map").focus();
}

/** Fills a list only when what it shows has changed, so that a press or the focus in it is not lost. */
function fill(id, facts, children) {
  const list = byId(id), key = JSON.stringify(facts);
  if (list.filledWith !== key) list.replaceChildren(...children());
  list.filledWith = key;
}

function showFindings() {
  const { fault, unreachable, now } = draft.report;
  const found = fault ? [{ name: fault.name, reason: fault.name ? `${fault.name}: ${fault.message}` : fault.message }] : unreachable;
  const fine = now ? "The robot can get to everything" : "Checking…";
  setText("verdict", fault ? "It cannot be saved yet" : found.length ? `${found.length} out of reach` : fine);
  byId("verdict").classList.toggle("wrong", found.length > 0);
  fill("findings", found, () => found.map(({ name, reason }) => html("li", {},
    html("button", { onclick: () => draft.entry(name) && select(name) }, reason))));
  return new Set(found.map(({ name }) => name));
}

function showContents(wrong) {
  const chips = draft.now.entries.map(({ name, kind, aliases = [] }) =>
    ({ name, isRoom: kind === "room", also: aliases.join(", "), wrong: wrong.has(name) }));
  const group = (title, rooms) => [html("h3", {}, title), html("div", { class: "chips" },
    chips.filter(({ isRoom }) => isRoom === rooms).map(({ name, also, wrong }) =>
      html("button", { class: wrong && "wrong", "data-entry": name, onclick: () => select(name) }, spaced(name), also && ` (${also})`)))];
  fill("contents", chips, () => [...group("Rooms", true), ...group("Things", false)]);
  for (const chip of byId("contents").querySelectorAll("button")) chip.setAttribute("aria-pressed", chip.dataset.entry === draft.selected);
}

draft.onChange = () => {
  byId("editor").setAttribute("aria-busy", draft.busy);
  for (const button of document.querySelectorAll(".needs-draft")) button.disabled = !draft.now;
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
  if (!draft.now) return;
  setText("file", `${draft.saved.file}: ${draft.dirty || !draft.saved.stamp ? "not saved" : "saved"}`);
  fill("floor", draft.floors, () => draft.floors.map((name) => html("option", { value: name }, spaced(name))));
  Object.assign(byId("floor"), { value: draft.floor, hidden: draft.floors.length < 2 });
  if (!draft.entry(draft.selected)?.polygon?.[canvas.corner] && !draft.busy && !canvas.preview) canvas.corner = null;
  canvas.draw();
  form.show();
  showContents(showFindings());
};

tools.onAdded = () => {
  byId("inspector").scrollIntoView();
  // A phone's keyboard would cover what was just drawn.
  if (matchMedia("(pointer: fine)").matches) byId("entry-name")?.select();
};
byId("undo").onclick = draft.undo;
byId("redo").onclick = draft.redo;
byId("whole").onclick = () => select("");
byId("fit").onclick = () => canvas.map.fit();
byId("floor").onchange = (event) => {
  draft.selected = "";
  draft.showFloor(event.target.value);
};
addEventListener("keydown", (event) => {
  const typing = event.target.matches?.("input:not([type=checkbox])");
  if (event.key === "Escape" && byId("side").contains(event.target)) byId("map").focus();
  else if (event.key === "Escape" && !event.defaultPrevented) tools.choose("select");
  if (!draft.now || !(event.ctrlKey || event.metaKey)) return;
  const history = typing ? {} : { z: event.shiftKey ? draft.redo : draft.undo, y: draft.redo };
  const action = { s: () => files.save(), ...history }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // Leaving a field commits what was typed in it.
  if (typing) byId("map").focus();
  reporting(action)();
});

draft.onChange();
reporting(async () => {
  Object.assign(sizes, Object.assign(site, await get("editor/files")).sizes);
  try {
    if (site.opened) await draft.open({});
  } finally {
    if (!draft.now) await files.list(true);
  }
})();
