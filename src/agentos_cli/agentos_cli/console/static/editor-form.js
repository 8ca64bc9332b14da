// The fields of the selection, or of the scene. A refusal or a fault shows beside its field.
import { byId, html, reporting, spaced } from "./dom.js";
import { between, snap, snapped } from "./editor-shapes.js";

const DEGREES = 180 / Math.PI;
const textBox = (label, more = {}) => html("input", { "aria-label": label, autocomplete: "off", ...more });
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const named = (entries) => entries.map(({ name }) => [name, spaced(name)]);

function number(input) {
  // Some keyboards have only a decimal comma.
  const value = Number(input.value.replace(",", "."));
  if (!input.value.trim() || !Number.isFinite(value)) throw new Error("expected a number");
  return value;
}

function offer(select, choices, value) {
  const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  if (select.dataset.offered !== JSON.stringify(all)) {
    select.dataset.offered = JSON.stringify(all);
    select.replaceChildren(...all.map(([each, label]) => html("option", { value: each }, label)));
  }
  return value;
}

export class Form {
  #rows = [];
  #subject = null;
  #fault = html("p", { class: "fault", role: "alert" });

  constructor(canvas, tools, site) {
    Object.assign(this, { canvas, draft: canvas.draft, tools, site });
  }

  /** The inputs stay while the selection does, so that an answer never takes away what is being typed. */
  show() {
    const { draft } = this, entry = draft.entry(draft.selected), shape = JSON.stringify([entry?.kind, draft.floors]);
    if (this.#subject?.name !== draft.selected || this.#subject.shape !== shape) this.#build(entry, shape);
    const now = entry && this.canvas.resolved(entry), { fault, unreachable } = draft.report;
    const own = entry && fault?.name === entry.name ? fault : null;
    for (const row of this.#rows) {
      const values = row.read(now);
      row.element.hidden = !values;
      if (row.subject !== entry) Object.assign(row, { subject: entry, refusal: row.typed ? row.refusal : "" });
      if (values && !row.typed) row.inputs.forEach((input, index) => {
        const property = input.type === "checkbox" ? "checked" : "value";
        if (String(input[property]) !== String(values[index])) input[property] = values[index];
      });
      row.fault.textContent = row.refusal || (own?.field === row.field ? own.message : "");
      for (const input of row.inputs) input.setAttribute("aria-invalid", row.fault.textContent !== "");
    }
    const placed = this.#rows.some((row) => row.field === own?.field && !row.element.hidden);
    this.#fault.textContent = (!placed && own?.message) || (unreachable.find((each) => each.name === entry?.name)?.reason ?? "");
  }

  #build(entry, shape) {
    const subject = (this.#subject = { name: entry?.name ?? "", shape }), kind = entry?.kind;
    this.#rows = [];
    const buttons = !entry ? this.#scene() : kind === "robot" ? this.#robot() : kind === "room" ? this.#room(subject) : this.#thing(subject, kind);
    byId("inspector").replaceChildren(
      html("h2", {}, capital(kind ?? "scene")), this.#fault, ...this.#rows.map((row) => row.element),
      html("div", { class: "chips" }, Object.entries(buttons).map(([label, act]) => html("button", { onclick: reporting(act) }, label))),
    );
  }

  /** `read(entry)` gives the inputs' values, or nothing to hide the row; `write()` makes the edit. */
  #row(label, field, inputs, read, write, shown = inputs) {
    const fault = html("p", { class: "fault", role: "alert" }), row = { field, inputs, read, fault, typed: 0 };
    const onchange = async () => {
      const typed = ++row.typed;
      try {
        await write();
        Object.assign(row, { refusal: "", typed: row.typed === typed ? 0 : row.typed });
      } catch (error) {
        row.refusal = error.message;
      }
      this.draft.onChange();
    };
    const group = html("div", { class: "inputs", oninput: () => row.typed++, onchange }, shown);
    row.element = html("div", { class: "field", "data-field": field }, html("span", {}, label), group, fault);
    this.#rows.push(row);
  }

  #update(fields, subject) {
    return this.draft.edit("update", () => ({ name: subject.name, fields }));
  }

  #numbers(label, field, labels, read, value, subject = this.#subject) {
    const inputs = labels.map((each) => textBox(each, { title: each }));
    this.#row(label, field, inputs, read, () => this.#update({ [field]: value(inputs) }, subject));
  }

  #words(label, field, subject = this.#subject) {
    const input = textBox(label, { placeholder: "with commas between" });
    const listed = () => input.value.split(",").map((word) => word.trim()).filter(Boolean);
    this.#row(label, field, [input], (entry) => [entry[field].join(", ")], () => this.#update({ [field]: listed().length ? listed() : null }, subject));
  }

  #choice(label, field, choices, fallback = "", subject = this.#subject) {
    const select = html("select", { "aria-label": label });
    this.#row(label, field, [select], (entry) => [offer(select, choices(), entry[field] || fallback)], () => this.#update({ [field]: select.value || null }, subject));
  }

  #flag(label, field, usual, subject = this.#subject) {
    const input = html("input", { type: "checkbox", "aria-label": label });
    this.#row(label, field, [input], (entry) => [entry[field] !== usual], () => this.#update({ [field]: input.checked ? !usual : null }, subject));
  }

  #name(subject) {
    const input = textBox("Name", { id: "entry-name", autocapitalize: "off" }), { draft } = this;
    this.#row("Name", "name", [input], (entry) => [entry.name], () =>
      draft.edit("rename", () => ({ name: subject.name, to: input.value }), (name) => {
        if (draft.selected === subject.name) draft.selected = name;
        subject.name = name;
      }));
    this.#words("Aliases", "aliases");
  }

  #pose() {
    this.#numbers("Position", "at", ["x", "y"], ({ at }) => Array.isArray(at) && at, (inputs) => inputs.map(number));
    const read = ({ at, yaw }) => Array.isArray(at) && [snap(yaw * DEGREES, 0.1)];
    this.#numbers("Turn, °", "yaw", ["Turn"], read, ([input]) => number(input) / DEGREES);
  }

  #floor() {
    const { floors } = this.draft;
    if (floors.length > 1) this.#choice("Floor", "floor", () => floors.map((name) => [name, spaced(name)]), floors[0]);
  }

  #ofKind(...kinds) {
    return this.draft.now.entries.filter((entry) => kinds.includes(entry.kind));
  }

  #robot() {
    this.#choice("Profile", "profile", () => this.site.profiles.map((name) => [name, name]));
    this.#pose();
    this.#floor();
    return {};
  }

  #room(subject) {
    const { canvas, draft } = this, inputs = [textBox("Corner x"), textBox("Corner y")];
    const spliced = (...change) => this.#update({ polygon: draft.entry(subject.name).polygon.toSpliced(...change) }, subject);
    this.#name(subject);
    this.#row("Corner", "polygon", inputs, ({ polygon }) => polygon[canvas.corner], () => spliced(canvas.corner, 1, inputs.map(number)));
    this.#flag("Keep out", "keepout", false);
    this.#floor();
    this.#labels();
    return {
      "Add corner": () => {
        const { polygon } = draft.entry(subject.name), from = canvas.corner ?? 0;
        canvas.corner = from + 1;
        return spliced(from + 1, 0, snapped(between(polygon[from], polygon[(from + 1) % polygon.length]), 0.001));
      },
      "Remove corner": () => {
        if (canvas.corner === null) throw new Error("Choose a corner first.");
        return this.tools.remove();
      },
      Delete: () => draft.edit("remove", () => ({ name: subject.name })),
    };
  }

  #thing(subject, kind) {
    const { draft } = this;
    this.#name(subject);
    this.#where(subject, kind);
    this.#pose();
    this.#numbers("Size, m", "size", ["Length", "Width", "Height"], ({ size }) => size, (inputs) => inputs.map(number));
    if (kind === "item" || kind === "obstacle") {
      this.#numbers("Mass, kg", "mass", ["Mass"], ({ mass }) => [mass ?? ""], ([input]) => (input.value.trim() ? number(input) : null));
      this.#rows.at(-1).inputs[0].placeholder = kind === "item" ? "0.5" : "none: it is fixed";
    }
    if (kind === "door") {
      this.#choice("State", "state", () => ["open", "closed", "locked"].map((state) => [state, state]), "closed");
      this.#choice("Key", "key", () => [["", "none"], ...named(this.#ofKind("item"))]);
      this.#choice("Button", "button", () => [["", "none"], ...named(this.#ofKind("button"))]);
    }
    if (kind === "elevator") this.#stops(subject);
    else this.#floor();
    this.#labels();
    return { Delete: () => draft.edit("remove", () => ({ name: subject.name })) };
  }

  #labels() {
    this.#words("Tags", "tags");
    this.#flag("Never share", "share", true);
  }

  #where(subject, kind) {
    const { canvas, draft } = this, select = html("select", { "aria-label": "Where" });
    const holders = () => named(kind === "item" ? this.#ofKind("surface", "person", "robot", "room") : this.#ofKind("room"));
    const read = ({ at }) => [offer(select, [[".", "at a point"], ["", "unknown"], ...holders()], Array.isArray(at) ? "." : at ?? "")];
    const point = () => canvas.resolved(draft.entry(subject.name)).position ?? draft.entry("robot").at;
    this.#row("Where", "where", [select], read, () => this.#update(select.value === "." ? draft.at(point()) : { at: select.value || null }, subject));
  }

  #stops(subject) {
    const { floors } = this.draft, boxes = floors.map(() => html("input", { type: "checkbox" }));
    const read = (entry) => floors.map((floor) => this.draft.floorsOf(entry).includes(floor));
    const write = () => this.#update({ floors: floors.filter((_, index) => boxes[index].checked) }, subject);
    this.#row("Stops at", "floors", boxes, read, write, boxes.map((box, index) => html("label", {}, box, spaced(floors[index]))));
  }

  #scene() {
    const { draft, site } = this, name = textBox("Floor's name"), maps = () => site.maps.map((file) => [file, file]);
    const mask = html("select", { "aria-label": "Keepout mask" }), more = html("select", { "aria-label": "Add a floor" });
    const shown = (floor) => (draft.floor = floor);
    this.#row("This floor", "floor", [name], () => [draft.floor], () => draft.edit("rename_floor", { to: name.value }, shown));
    const unused = () => [...Array(draft.floors.length + 1).keys()].map((n) => `floor_${n + 1}`).find((each) => !draft.floors.includes(each));
    this.#row("Add a floor", "floors", [more], () => [offer(more, [["", "choose its map"], ...maps()], "")], () =>
      draft.edit("add_floor", { to: unused(), map: more.value }, shown));
    this.#row("Keepout mask", "keepout", [mask], () => [offer(mask, [["", "none"], ...maps()], draft.now.keepout ?? "")], () =>
      draft.edit("mask", { map: mask.value }));
    return draft.floors.length > 1 ? { "Remove this floor": () => draft.edit("remove_floor") } : {};
  }
}
