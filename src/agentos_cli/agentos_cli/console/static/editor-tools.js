// What the pointer and the keys do on the map. Both come down to a click at a point, or a change of fields.
import { byId, html, reporting, setText } from "./dom.js";
import { add, apart, area, box, less, snap, snapped } from "./editor-shapes.js";

const TOOLS = {
  select: ["Select", "Drag things, corners and handles. Red is floor that the robot cannot get to."],
  rectangle: ["Rectangle", "Drag across a room, or click two opposite corners."],
  polygon: ["Polygon", "Click each corner of a room, and then the first again."],
  door: ["Door", "Click in a doorway. The door fits itself across it."],
  surface: ["Surface", "Click where a table or a shelf stands."],
  item: ["Item", "Click the floor, a surface or a person."],
  obstacle: ["Obstacle", "Click where it stands."],
  person: ["Person", "Click where they stand."],
  button: ["Button", "Click where it is on a wall."],
  elevator: ["Elevator", "Click the middle of its cabin."],
  robot: ["Robot", "Click where the robot starts."],
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SMALLEST_ROOM = 0.05, KEY_TURN = Math.PI / 12;
const slack = (event) => (event.pointerType === "touch" ? 18 : 8);

export class Tools {
  /** Called when something has been added, for the person to name it. */
  onAdded = () => {};
  #tool = "select";
  #corners = [];
  #buttons;

  constructor(canvas) {
    const { map, draft } = canvas;
    Object.assign(this, { canvas, draft });
    this.#buttons = Object.entries(TOOLS).map(([tool, [label]]) =>
      html("button", { class: "needs-draft", "data-tool": tool, onclick: (event) => this.#pick(tool, event) }, label));
    const doing = (action, label) => html("button", { class: "needs-draft", onclick: reporting(() => draft.edit(action)) }, label);
    byId("tools").append(...this.#buttons.toSpliced(1, 0, doing("propose", "Propose rooms")), doing("take_names", "Spoken names"));
    byId("finish").onclick = reporting(() => this.#addRoom(this.#corners));
    map.onPress = (event, point) => draft.now && this.#press(event, point);
    map.onClick = (event, point) => draft.now && reporting(() => this.#click(point, slack(event)))();
    map.element.addEventListener("keydown", (event) => draft.now && this.#key(event));
    map.element.addEventListener("pointermove", (event) => this.#corners.length && !event.buttons && this.#sketch(map.toWorld(event)));
    // A second finger turns a drag into a pinch.
    map.element.addEventListener("pointerdown", (event) => event.isPrimary || this.#abandon());
    this.choose("select");
  }

  choose(tool) {
    this.#tool = tool;
    this.#corners = [];
    for (const button of this.#buttons) button.setAttribute("aria-pressed", button.dataset.tool === tool);
    this.canvas.map.element.classList.toggle("placing", tool !== "select");
    setText("hint", TOOLS[tool][1]);
    this.#sketch();
  }

  /** Removes the chosen corner of a room, or else the selection. */
  remove() {
    const { corner, selection } = this.canvas, name = this.draft.selected;
    if (corner === null || !selection?.polygon) return this.draft.edit("remove", { name });
    if (selection.polygon.length <= 3) throw new Error("A room needs three corners.");
    this.canvas.corner = null;
    return this.draft.edit("update", { name, fields: { polygon: selection.polygon.toSpliced(corner, 1) } });
  }

  #pick(tool, event) {
    this.choose(tool);
    if (tool !== "select") this.draft.select("");
    // A button that was pressed by a key hands the keys on to the map.
    if (!event.detail) this.canvas.map.element.focus();
    if (!event.detail) this.#moveCursor([0, 0]);
  }

  #press(event, start) {
    const { canvas, draft } = this;
    // This commits a field that is being typed in, before the selection changes.
    canvas.map.element.focus({ focusVisible: false });
    canvas.cursor = null;
    if (this.#tool === "rectangle" && !this.#corners.length) {
      const to = (point) => box(canvas.cornerNear(start), canvas.cornerNear(point));
      const move = (point) => Object.assign(canvas, { sketch: to(point) }).drawMarks();
      return { move, end: (point) => reporting(() => this.#addRoom(to(point)))() };
    }
    if (this.#tool !== "select") return null;
    const handle = canvas.handleAt(start, slack(event)), entry = handle ? canvas.selection : canvas.hit(start, slack(event));
    if (!entry || (entry.polygon && entry.name !== draft.selected)) return null;
    const fields = handle?.fields ?? ((point) => this.#moved(entry, snapped(less(point, start))));
    const move = (point) => {
      canvas.corner = handle?.corner ?? null;
      canvas.preview = { name: draft.latest(entry.name), fields: fields(point) };
      draft.select(entry.name);
    };
    const end = (point) => reporting(async () => {
      move(point);
      const { preview } = canvas;
      await draft.edit("update", preview).finally(() => canvas.preview === preview && this.#abandon());
    })();
    return { move, end };
  }

  #abandon() {
    this.canvas.preview = null;
    this.#sketch();
    this.draft.onChange();
  }

  #moved(entry, shift, corner = null) {
    const shifted = (point) => snapped(add(point, shift), 0.001);
    if (entry.polygon) return { polygon: entry.polygon.map((each, index) => ((corner ?? index) === index ? shifted(each) : each)) };
    const fields = this.#standing(entry.kind, shifted(entry.position));
    // An item that is only nudged along its surface stays at the exact spot.
    const staying = Array.isArray(entry.at) && fields.at === this.#standing(entry.kind, entry.at).at;
    return staying ? this.draft.at(shifted(entry.position)) : fields;
  }

  #standing(kind, point) {
    const holder = kind === "item" && this.canvas.hit(point, 0, (entry) => ["surface", "person"].includes(entry.kind));
    return holder ? { at: holder.name, floor: null } : this.draft.at(point);
  }

  #click(point, slack) {
    const { canvas, draft } = this, tool = this.#tool, corners = this.#corners;
    if (tool === "select") {
      const handle = canvas.handleAt(point, slack);
      canvas.corner = handle?.kind === "between" ? null : handle?.corner ?? null;
      return draft.select(handle ? draft.selected : canvas.hit(point, slack)?.name ?? "");
    }
    if (tool === "rectangle" && corners.length) return this.#addRoom(box(corners[0], canvas.cornerNear(point)));
    if (tool === "rectangle" || tool === "polygon") {
      const again = [corners[0], corners.at(-1)].some((corner) => corner && apart(corner, point) < canvas.pixels(slack));
      if (again && corners.length >= 3) return this.#addRoom(corners);
      if (!again) corners.push(canvas.cornerNear(point));
      return this.#sketch();
    }
    if (tool === "door") return this.#add("door", { at: point });
    const { at } = this.#standing(tool, snapped(point));
    if (tool !== "robot") return this.#add("add", { fields: { kind: tool, at } });
    this.choose("select");
    return draft.edit("update", { name: "robot", fields: draft.at(at) }, () => (draft.selected = "robot"));
  }

  #addRoom(polygon) {
    this.#corners = [];
    this.#sketch();
    if (area(polygon) < SMALLEST_ROOM) throw new Error("That room has no area.");
    return this.#add("add", { fields: { polygon } });
  }

  async #add(action, details) {
    await this.draft.edit(action, details, (name) => {
      this.choose("select");
      this.canvas.corner = null;
      this.draft.selected = name;
    });
    this.onAdded();
  }

  #sketch(point) {
    const corners = this.#corners, boxed = point && corners.length && this.#tool === "rectangle";
    this.canvas.sketch = boxed ? box(corners[0], point) : [...corners, ...(point && corners.length ? [point] : [])];
    byId("finish").hidden = corners.length < 3;
    this.canvas.drawMarks();
  }

  #key(event) {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.#action(event);
    if (!action) return;
    event.preventDefault();
    reporting(action)();
  }

  #action({ key, shiftKey }) {
    const { canvas, draft } = this, entry = this.#tool === "select" && canvas.selection, { corner } = canvas;
    // Keys repeat faster than the console answers, so each starts from the entry as it is by then.
    const change = (fields) => () =>
      draft.edit("update", () => ({ name: entry.name, fields: fields(canvas.resolved(draft.entry(draft.latest(entry.name)))) }));
    const shift = ARROWS[key]?.map((unit) => unit * (shiftKey ? 0.5 : 0.05));
    if (shift) return entry ? change((now) => this.#moved(now, shift, corner)) : () => this.#moveCursor(shift);
    if (key === "Enter" || key === " ") return () => this.#click(this.#moveCursor([0, 0]), 1);
    if (key === "Escape") return () => (this.#tool === "select" ? draft.select("") : this.choose("select"));
    if (["+", "=", "-"].includes(key)) return () => this.#zoom(key === "-" ? 150 : -150);
    if (!entry) return null;
    if (key === "Delete" || key === "Backspace") return () => this.remove();
    if (!entry.polygon) return /^r$/i.test(key) && change(({ yaw }) => ({ yaw: snap((yaw + (shiftKey ? -KEY_TURN : KEY_TURN)) % (2 * Math.PI), KEY_TURN / 15) }));
    return /^c$/i.test(key) && (() => {
      canvas.corner = corner === entry.polygon.length - 1 ? null : (corner ?? -1) + 1;
      draft.onChange();
    });
  }

  #moveCursor(shift) {
    const { canvas } = this, { left, top, width, height } = canvas.map.element.getBoundingClientRect();
    const from = canvas.cursor ?? canvas.map.toWorld({ clientX: left + width / 2, clientY: top + height / 2 });
    canvas.cursor = snapped(add(from, shift));
    this.#sketch(canvas.cursor);
    return canvas.cursor;
  }

  /** As the wheel would, about the selection or the cursor. */
  #zoom(deltaY) {
    const { map, selection } = this.canvas, about = selection?.middle ?? selection?.position ?? this.#moveCursor([0, 0]);
    const { x: clientX, y: clientY } = new DOMPoint(...about).matrixTransform(map.over.getScreenCTM());
    map.element.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX, clientY }));
  }
}
