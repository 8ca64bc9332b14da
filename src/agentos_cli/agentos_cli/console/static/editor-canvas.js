// The draft on its map: what is drawn, what a point hits, and the handles of the selection.
import { svg } from "./dom.js";
import { add, apart, area, between, corners, edges, holds, less, middle, snap, snapped, stretched, turned } from "./editor-shapes.js";
import { MapView, placed, points } from "./mapview.js";

const HANDLE_PX = 5, TURN_ARM_PX = 26, SIZED_FROM_PX = 24, TURN_STEP = Math.PI / 36;

export class Canvas {
  /** Fields that a drag would give an entry, shown until the console has made the change. */
  preview = null;
  /** The corners of a room that is being drawn, and the keyboard's cursor. */
  sketch = [];
  cursor = null;
  /** The selected room's corner that keys and buttons act on. */
  corner = null;
  #shown = [];

  constructor(element, draft, sizes) {
    Object.assign(this, { map: new MapView(element), draft, sizes });
    this.overlay = this.map.under.appendChild(svg("image", { id: "cut-off", preserveAspectRatio: "none" }));
    this.map.onZoom = () => this.drawMarks();
  }

  get selection() {
    return this.#shown.find((entry) => entry.name === this.draft.selected);
  }

  pixels(count) {
    return count * this.map.metresAPixel;
  }

  /** An entry with its defaults, and the `position` where it is drawn. */
  resolved(stored) {
    const { draft, preview } = this, entry = stored.name === preview?.name ? { ...stored, ...preview.fields } : stored;
    if (entry.kind === "room") return { ...entry, middle: middle(entry.polygon) };
    const body = { ...entry, size: entry.size ?? this.sizes[entry.kind], yaw: entry.yaw ?? 0, position: entry.at };
    const holder = draft.holder(entry);
    if (typeof entry.at !== "string") return body;
    // The loader chooses the spot on a surface or in a room. Until it has, the holder's middle stands in.
    const current = draft.report.now === draft.now && holder?.name !== preview?.name && stored === entry;
    const pose = current && Object.hasOwn(draft.report.positions, entry.name) && draft.report.positions[entry.name];
    if (pose) return { ...body, position: pose.slice(0, 2), yaw: pose[2] };
    const under = holder && holder.kind !== "item" && holder.kind !== entry.kind && !draft.holder(holder)?.at && this.resolved(holder);
    return { ...body, position: under ? under.middle ?? under.position : null };
  }

  draw() {
    const { draft, map } = this, { picture, report, floor } = draft;
    const here = draft.now.entries.filter((entry) => draft.floorsOf(entry).includes(floor));
    this.#shown = here.map((entry) => ({ ...this.resolved(entry), floor })).filter((entry) => entry.polygon || entry.position);
    const robot = this.#shown.find((entry) => entry.kind === "robot");
    if (picture?.floor === floor) {
      map.setFloor(picture.extent, picture.picture);
      const { origin, size: [width, height] } = picture.extent;
      for (const [name, value] of Object.entries({ width, height, transform: placed(origin, origin[2]) })) {
        this.overlay.setAttribute(name, value);
      }
    }
    const overlay = (report.floor === floor && report.overlay) || "";
    if (this.overlay.getAttribute("href") !== overlay) this.overlay.setAttribute("href", overlay);
    this.overlay.setAttribute("visibility", overlay ? "visible" : "hidden");
    map.draw({
      rooms: this.#shown.filter((entry) => entry.polygon),
      things: this.#shown.filter((entry) => entry.position && entry !== robot),
      robot: robot ? { ...robot, pose: [...robot.position, robot.yaw] } : { pose: [0, 0, 0] },
    }, floor);
  }

  drawMarks() {
    const { report } = this.draft, { selection, sketch, cursor } = this;
    const wrong = new Set([report.fault?.name, ...report.unreachable.map((each) => each.name)]);
    const outline = (entry, kind) => svg("polygon", { class: kind, points: points(entry.polygon ?? corners(entry, this.pixels(7))) });
    const dot = ([cx, cy], kind, size = HANDLE_PX) => svg("circle", { class: kind, cx, cy, r: this.pixels(size) });
    this.map.over.replaceChildren(
      ...(selection ? [outline(selection, "outline")] : []),
      ...this.#shown.filter((entry) => wrong.has(entry.name)).map((entry) => outline(entry, "outline wrong")),
      ...this.#handles().map(({ at, kind }) => dot(at, `handle ${kind}`)),
      svg("polygon", { class: "outline", points: points(sketch) }),
      ...sketch.map((corner) => dot(corner, "handle")),
      ...(cursor ? [dot(cursor, "cursor", 9), dot(cursor, "cursor", 1)] : []),
    );
  }

  /** The smallest entry at a point, a body before a room. `slack` is in pixels. */
  hit(point, slack, wanted = () => true) {
    const shape = (entry) => entry.polygon ?? corners(entry, this.pixels(slack));
    const size = (entry) => (entry.polygon ? 1e6 + area(entry.polygon) : entry.size[0] * entry.size[1]);
    return this.#shown.filter((entry) => wanted(entry) && holds(shape(entry), point)).sort((a, b) => size(a) - size(b))[0];
  }

  handleAt(point, slack) {
    const distance = (handle) => apart(handle.at, point), { position } = this.selection ?? {};
    // A small body must still be easy to take hold of between its handles.
    const limit = Math.min(this.pixels(slack), position ? apart(position, point) : Infinity);
    return this.#handles().filter((handle) => distance(handle) < limit).sort((a, b) => distance(a) - distance(b))[0];
  }

  /** The nearby corner of another room, so that neighbours meet exactly; or the nearest round point. */
  cornerNear(point, except = "") {
    const others = this.#shown.filter((entry) => entry.polygon && entry.name !== except).flatMap((room) => room.polygon);
    return others.find((corner) => apart(corner, point) < this.pixels(8)) ?? snapped(point);
  }

  /** Each has `fields(point)`, which is what dragging it to a point changes. */
  #handles() {
    const entry = this.selection;
    if (!entry) return [];
    if (entry.polygon) {
      const { polygon, name } = entry;
      const spliced = (index, gone) => (point) => ({ polygon: polygon.toSpliced(index, gone, this.cornerNear(point, name)) });
      const long = edges(polygon).map((edge, index) => ({ edge, index })).filter(({ edge }) => apart(...edge) > this.pixels(40));
      return [
        ...polygon.map((at, corner) => ({ at, corner, kind: corner === this.corner ? "chosen" : "corner", fields: spliced(corner, 1) })),
        ...long.map(({ edge, index }) => ({ at: between(...edge), corner: index + 1, kind: "between", fields: spliced(index + 1, 0) })),
      ];
    }
    if (!Array.isArray(entry.at)) return [];
    const sized = entry.kind !== "robot" && Math.max(entry.size[0], entry.size[1]) > this.pixels(SIZED_FROM_PX);
    const heading = (point) => Math.atan2(...less(point, entry.position).reverse());
    return [
      ...(sized ? corners(entry) : []).map((at, index) => ({ at, kind: "size", fields: (point) => stretched(entry, index, point) })),
      {
        at: add(entry.position, turned([entry.size[0] / 2 + this.pixels(TURN_ARM_PX), 0], entry.yaw)),
        kind: "turn", fields: (point) => ({ yaw: snap(heading(point), TURN_STEP) }),
      },
    ];
  }
}
