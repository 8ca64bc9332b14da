// A floor with its rooms, things and robot, in metres. Drag to pan; wheel or pinch to zoom.
import { spaced, svg } from "./dom.js";

const LABEL_PX = 12, MOST_LABELS = 200, SMALLEST_PX = 7, CLICK_PX = 5;
const LAYERS = ["elevator", "surface", "obstacle", "door", "person", "button", "item"];

export const placed = ([x, y], yaw = 0) => `translate(${x} ${y}) rotate(${(yaw * 180) / Math.PI})`;
export const points = (corners) => corners.map(([x, y]) => `${x},${y}`).join(" ");
export const isOn = (thing, floor) => thing.position && (thing.floor === floor || thing.floors?.includes(floor));

export function robotShape([length, width], name = "robot") {
  const body = svg("rect", { x: -length / 2, y: -width / 2, width: length, height: width, rx: width / 4 });
  const nose = [[length * 0.42, 0], [length * 0.12, width * 0.3], [length * 0.12, -width * 0.3]];
  return svg("g", { class: name }, body, svg("polygon", { points: points(nose) }));
}

/**
 * Draw your own shapes, in map coordinates, into `under` and `over`. Each thing and room is an
 * element with `data-name`. `onClick(event, point)` is for a press that did not move.
 * `onPress(event, point)` may take a drag over, by returning `{move(point), end(point)}`.
 */
export class MapView {
  onClick = () => {};
  onPress = () => null;
  onZoom = () => {};
  #centre = [0, 0];
  #pointers = new Map();
  #gesture = null;
  #things = [];
  #named = [];
  #extent = null;
  #moved = false;
  #robotAt = null;

  constructor(element) {
    this.element = element;
    this.metresAPixel = 0.02;
    this.picture = svg("image", { preserveAspectRatio: "none" });
    for (const name of ["rooms", "under", "things", "body", "over", "labels"]) this[name] = svg("g");
    const world = (...layers) => svg("g", { transform: "scale(1 -1)" }, layers);
    element.classList.add("map");
    element.append(world(this.picture, this.rooms, this.under, this.things), this.labels, world(this.body, this.over));
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    for (const end of ["pointerup", "pointercancel"]) element.addEventListener(end, (event) => this.#up(event));
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.002)), this.toWorld(event));
    }, { passive: false });
    new ResizeObserver(() => (this.#moved ? this.#show() : this.fit())).observe(element);
  }

  /** `floor` is an entry of a scene's `floors`, and `url` gives its picture. */
  setFloor(floor, url) {
    const [width, height] = floor.size, transform = placed(floor.origin, floor.origin[2]);
    for (const [name, value] of Object.entries({ href: url, width, height, transform })) {
      if (this.picture.getAttribute(name) !== String(value)) this.picture.setAttribute(name, value);
    }
    const changed = JSON.stringify(floor) !== JSON.stringify(this.#extent);
    this.#extent = floor;
    if (changed) this.fit();
  }

  draw(scene, floor) {
    const rooms = scene.rooms.filter((room) => room.floor === floor);
    this.rooms.replaceChildren(...rooms.map((room) => svg("polygon", {
      class: room.keepout ? "room keepout" : "room", points: points(room.polygon), "data-name": room.name,
    })));
    this.#things = scene.things.filter((thing) => isOn(thing, floor) && thing.at !== "robot")
      .sort((a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind));
    this.#named = [
      ...this.#things.map((t) => ({ text: spaced(t.name), at: t.position, kind: t.kind })).reverse(),
      ...rooms.map((room) => ({ text: spaced(room.called ?? room.name), at: room.middle, kind: "room" })),
    ];
    this.body.replaceChildren(...(scene.robot.floor === floor ? [robotShape(scene.robot.size)] : []));
    const held = scene.things.find((thing) => thing.at === "robot");
    if (held) this.body.firstChild?.append(this.thingShape({ ...held, position: [-0.1, 0], yaw: 0 }));
    this.moveRobot(scene.robot.pose);
    this.#show();
  }

  moveRobot(pose) {
    this.#robotAt = pose;
    this.body.setAttribute("transform", placed(pose, pose[2]));
  }

  thingShape(thing) {
    const [width, height] = thing.size.map((side) => Math.max(side, SMALLEST_PX * this.metresAPixel));
    return svg("rect", {
      class: `thing ${thing.kind} ${thing.state ?? ""}`, "data-name": thing.name,
      x: -width / 2, y: -height / 2, width, height, rx: thing.kind === "person" ? width / 2 : 0,
      transform: placed(thing.position, thing.yaw),
    });
  }

  fit() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.#extent || !width || !height) return;
    const { origin: [x, y, yaw], size: [along, across] } = this.#extent;
    const cos = Math.cos(yaw), sin = Math.sin(yaw);
    this.#centre = [x + (along * cos - across * sin) / 2, y + (along * sin + across * cos) / 2];
    this.metresAPixel = Math.max(
      (Math.abs(along * cos) + Math.abs(across * sin)) / width,
      (Math.abs(along * sin) + Math.abs(across * cos)) / height,
    );
    this.#moved = false;
    this.#show();
  }

  toWorld({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [
      this.#centre[0] + (clientX - left - width / 2) * this.metresAPixel,
      this.#centre[1] - (clientY - top - height / 2) * this.metresAPixel,
    ];
  }

  #frame() {
    const { width, height } = this.element.getBoundingClientRect(), scale = this.metresAPixel;
    const box = [this.#centre[0] - (width * scale) / 2, -this.#centre[1] - (height * scale) / 2, width * scale, height * scale];
    this.element.setAttribute("viewBox", box.join(" "));
    return box;
  }

  #show() {
    const box = this.#frame();
    this.things.replaceChildren(...this.#things.map((thing) => this.thingShape(thing)));
    this.#label(box);
    this.onZoom();
  }

  /** A label goes where it covers no other, or nowhere. */
  #label([left, top, width, height]) {
    const scale = this.metresAPixel, line = LABEL_PX * scale, labels = [];
    const taken = this.#robotAt ? [{ x: this.#robotAt[0], y: -this.#robotAt[1], half: line }] : [];
    for (const { text, at: [x, up], kind } of this.#named) {
      if (labels.length === MOST_LABELS) break;
      if (x < left || x > left + width || -up < top || -up > top + height) continue;
      const half = text.length * line * (kind === "room" ? 0.36 : 0.29);
      const y = (kind === "room" ? [0, 1.3, -1.3, 2.6] : [-1, 1.1]).map((lines) => lines * line - up)
        .find((y) => taken.every((t) => Math.abs(t.x - x) > t.half + half || Math.abs(t.y - y) > line));
      if (y === undefined) continue;
      taken.push({ x, y, half });
      // Browsers round tiny fonts badly, so the text has its size in pixels and is scaled.
      labels.push(svg("text", { class: `label of-${kind}`, transform: `translate(${x} ${y}) scale(${scale})` }, text));
    }
    this.labels.replaceChildren(...labels);
  }

  #zoom(factor, [x, y]) {
    const scale = Math.min(2, Math.max(0.001, this.metresAPixel * factor)), ratio = scale / this.metresAPixel;
    this.#centre = [x + (this.#centre[0] - x) * ratio, y + (this.#centre[1] - y) * ratio];
    this.metresAPixel = scale;
    this.#moved = true;
    this.#show();
  }

  #down(event) {
    if (event.button > 1) return;
    this.#pointers.set(event.pointerId, event);
    const alone = this.#pointers.size === 1;
    const drag = alone && event.button === 0 && this.onPress(event, this.toWorld(event));
    this.#gesture = { start: event, drag, still: alone };
    this.element.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId), gesture = this.#gesture;
    if (!last || (gesture.still && apart(event, gesture.start) < CLICK_PX)) return;
    gesture.still = false;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) return this.#zoom(apart(last, other) / Math.max(1, apart(event, other)), this.toWorld(other));
    if (gesture.drag) return gesture.drag.move(this.toWorld(event));
    this.#centre[0] -= (event.clientX - last.clientX) * this.metresAPixel;
    this.#centre[1] += (event.clientY - last.clientY) * this.metresAPixel;
    this.#moved = true;
    this.#frame();
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const { start, drag, still } = this.#gesture;
    if (still && event.type === "pointerup") return this.onClick(start, this.toWorld(event));
    if (drag) drag.end(this.toWorld(event));
    else this.#show();
  }
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
