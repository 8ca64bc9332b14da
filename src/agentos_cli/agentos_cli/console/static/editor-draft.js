// The scene being edited. The console makes each change to its text; undo goes back to an earlier text.
import { post } from "./api.js";

const MOST_UNDOS = 200, CHECK_AFTER_MS = 150;
const UNCHECKED = { unreachable: [], positions: {} };

export class Draft {
  onChange = () => {};
  /** Its file, text, floors and entries: the robot, the rooms and the things. */
  now = null;
  /** The file that Save writes, with its stamp and text when it was opened or last saved. */
  saved = null;
  report = UNCHECKED;
  picture = null;
  floor = "";
  selected = "";
  past = [];
  future = [];
  #entries = new Map();
  #renamed = new Map();
  #queue = Promise.resolve();
  #waiting = 0;
  #checking = false;
  #checked = null;

  get dirty() {
    return this.now !== null && this.now.text !== this.saved.text;
  }

  get busy() {
    return this.#waiting > 0 || this.#checking;
  }

  get floors() {
    return this.now.floors.map(([name]) => name);
  }

  get sent() {
    return { file: this.now.file, text: this.now.text, floor: this.floor };
  }

  entry(name) {
    return this.#entries.get(name);
  }

  /** What an entry is called by now: a key or a drag may have begun before its rename was done. */
  latest(name) {
    return this.entry(name) ? name : this.#renamed.get(name) ?? name;
  }

  /** Steps run one at a time, so that each starts from the text that the last one left. */
  inTurn(step) {
    this.#waiting++;
    this.onChange();
    const done = this.#queue.then(step).finally(() => {
      this.#waiting--;
      this.onChange();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  open(what) {
    return this.inTurn(async () => {
      const opened = await post("editor/open", what);
      Object.assign(this, { saved: opened, past: [], future: [], selected: "", floor: "", picture: null, report: UNCHECKED });
      this.#take(opened);
    });
  }

  /** `details` may be a function, to be called when the edit's turn comes. `then` gets the name that results. */
  edit(action, details = {}, then = () => {}) {
    const { floor } = this;
    return this.inTurn(async () => {
      const asked = typeof details === "function" ? details() : details;
      const name = this.latest(asked.name);
      const next = await post("editor/edit", { ...this.sent, floor, action, ...asked, name });
      if (action === "rename") this.#renamed.set(name, next.name);
      if (next.text !== this.now.text) {
        this.past = [...this.past.slice(1 - MOST_UNDOS), this.now];
        this.future = [];
      }
      then(next.name);
      this.#take(next);
    });
  }

  /** Gives a conflict, if the file is not the one that `replacing` stamps. */
  save(to, replacing) {
    return this.inTurn(async () => {
      const reply = await post("editor/save", { ...this.sent, to, replacing });
      if (reply.conflict) return reply;
      // Earlier texts name their maps from where the file was.
      if (reply.text !== this.now.text) Object.assign(this, { past: [], future: [] });
      this.saved = reply;
      this.#take(reply);
    });
  }

  undo = () => this.inTurn(() => this.#step(this.past, this.future));
  redo = () => this.inTurn(() => this.#step(this.future, this.past));

  select(name) {
    this.selected = this.latest(name);
    const floors = name ? this.floorsOf(this.entry(this.selected)) : [];
    this.showFloor(floors.includes(this.floor) ? this.floor : floors[0] ?? this.floor);
  }

  showFloor(name) {
    this.floor = this.floors.includes(name) ? name : this.floors[0];
    this.#check();
    this.onChange();
  }

  /** What an entry's `at` names, if anything. The loader refuses a ring of them, so one step is enough. */
  holder(entry) {
    return typeof entry.at === "string" ? this.entry(entry.at) : undefined;
  }

  floorsOf(entry) {
    if (entry.kind === "elevator") return entry.floors.length ? entry.floors : this.floors;
    const holder = this.holder(entry) ?? entry;
    return [(this.holder(holder) ?? holder).floor ?? this.floors[0]];
  }

  /** The fields that put an entry at a point of the floor shown. */
  at(point) {
    return { at: point, floor: this.floor === this.floors[0] ? null : this.floor };
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.#take(from.pop());
  }

  #take(next) {
    this.now = next;
    this.#entries = new Map(next.entries.map((entry) => [entry.name, entry]));
    if (!this.entry(this.selected)) this.selected = "";
    this.showFloor(this.floor);
  }

  /** One check runs at a time; edits made meanwhile are checked together after it. */
  async #check() {
    if (this.#checking) return;
    this.#checking = true;
    while (this.#checked?.now !== this.now || this.#checked.floor !== this.floor) {
      const asked = (this.#checked = { now: this.now, floor: this.floor }), { sent } = this;
      const key = JSON.stringify([asked.now.file, asked.now.floors, asked.now.keepout, asked.floor]);
      try {
        if (this.picture?.key !== key) {
          this.picture = { key, floor: asked.floor, ...(await post("editor/floor", sent)) };
          this.onChange();
        }
        await new Promise((resolve) => setTimeout(resolve, CHECK_AFTER_MS));
        if (asked.now !== this.now) continue;
        const report = await post("editor/check", sent);
        if (asked.now === this.now) this.report = { ...report, ...asked };
      } catch (error) {
        this.report = { ...UNCHECKED, fault: { name: "", field: "", message: error.message } };
      }
    }
    this.#checking = false;
    this.onChange();
  }
}
