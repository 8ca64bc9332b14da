// A verdict on the map: its routes, and a ghost that replays the gate's rollout.
import { byId, setText, svg } from "./dom.js";
import { isOn, placed, points, robotShape } from "./mapview.js";

const SHOWING_S = 6, SLOWEST = 3;

export class Preview {
  #verdict = null;
  #scene = null;
  #floor = "";
  #frame = 0;

  constructor(map, showFloor) {
    this.map = map;
    this.showFloor = showFloor;
    byId("play").onclick = () => (this.#frame ? this.rest() : this.play());
    byId("moment").oninput = (event) => {
      this.#pause();
      this.#seek(event.target.valueAsNumber);
    };
  }

  load(verdict) {
    this.#verdict = verdict;
    byId("preview").hidden = !verdict?.rollout.length;
    byId("moment").max = this.#duration;
    this.rest();
    this.drawOn(this.#floor, this.#scene);
  }

  drawOn(floor, scene) {
    this.#floor = floor;
    this.#scene = scene;
    const kind = this.#verdict?.approved ? "route" : "route rejected";
    const routes = this.#verdict?.routes.filter((route) => route.floor === floor) ?? [];
    this.map.under.replaceChildren(...routes.map((route) => svg("polyline", { class: kind, points: points(route.points) })));
  }

  play() {
    if (!this.#duration || !this.#scene) return;
    this.#pause();
    const began = performance.now(), pace = Math.max(SLOWEST, this.#duration / SHOWING_S);
    const advance = () => {
      const time = Math.min(this.#duration, ((performance.now() - began) / 1000) * pace);
      this.#seek(time);
      if (time < this.#duration) this.#frame = requestAnimationFrame(advance);
      else this.#pause();
    };
    setText("play", "Hide");
    advance();
  }

  /** Back to the robot as it is. */
  rest() {
    const shown = this.map.over.firstChild;
    this.#pause();
    this.map.over.replaceChildren();
    byId("moment").value = 0;
    setText("clock", `${Math.round(this.#duration)} s`);
    if (shown && this.#floor !== this.#scene.robot.floor) this.showFloor(this.#scene.robot.floor);
  }

  get #duration() {
    return this.#verdict?.rollout.at(-1)?.time ?? 0;
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    setText("play", "Preview");
  }

  #seek(time) {
    const moments = this.#verdict.rollout, index = Math.max(0, moments.findLastIndex((each) => each.time <= time));
    const now = moments[index], next = moments[index + 1] ?? now;
    if (now.floor !== this.#floor) this.showFloor(now.floor);
    const share = next.time > now.time ? Math.max(0, time - now.time) / (next.time - now.time) : 0;
    const change = now.pose.map((value, axis) => next.pose[axis] - value);
    change[2] = Math.atan2(Math.sin(change[2]), Math.cos(change[2]));
    const pose = now.pose.map((value, axis) => value + change[axis] * share);
    const ghost = robotShape(this.#scene.robot.size, "ghost");
    ghost.setAttribute("transform", placed(pose, pose[2]));
    const moved = new Map(moments.slice(0, index + 1).flatMap((each) => each.moved).map((thing) => [thing.name, thing]));
    const shapes = [...moved.values()]
      .map((thing) => (thing.at === "robot" ? { ...thing, position: pose, floor: now.floor } : thing))
      .filter((thing) => isOn(thing, now.floor) && ["item", "obstacle", "door"].includes(thing.kind))
      .map((thing) => this.map.thingShape(thing));
    this.map.over.replaceChildren(ghost, svg("g", { opacity: 0.75 }, shapes));
    byId("moment").value = time;
    setText("clock", `step ${now.step}, ${Math.round(time)} of ${Math.round(this.#duration)} s`);
  }
}
