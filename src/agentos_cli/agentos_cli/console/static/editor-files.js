// Opening, bringing, saving and running files, with a question before anything is lost.
import { get, post } from "./api.js";
import { byId, html, reporting, setText } from "./dom.js";

// The console takes 32 MB, and base64 adds a third.
const MOST_UPLOAD_MB = 23;
let dismiss = () => {};

/** Gives the name typed, or true if none is asked for; null if the person declines. */
function ask(question, yes, name = null) {
  dismiss();
  const form = byId("asking"), input = byId("asking-name"), before = document.activeElement;
  setText("asking-text", question);
  setText("asking-yes", yes);
  Object.assign(input, { hidden: name === null, value: name ?? "" });
  form.hidden = false;
  (name === null ? byId("asking-no") : input).focus();
  return new Promise((resolve) => {
    const answer = (value) => {
      form.hidden = true;
      dismiss = () => {};
      before?.focus();
      resolve(value);
    };
    byId("asking-no").onclick = dismiss = () => answer(null);
    form.onkeydown = (event) => event.key === "Escape" && answer(null);
    form.onsubmit = (event) => {
      event.preventDefault();
      answer(name === null || input.value.trim());
    };
  });
}

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
  reader.readAsDataURL(file);
});

export class Files {
  /** A phone's picker may give the two files of a map one at a time. */
  #brought = {};

  constructor(draft, site) {
    Object.assign(this, { draft, site });
    byId("open").onclick = reporting(() => this.list(byId("files").hidden));
    byId("save").onclick = reporting(() => this.save());
    byId("save-as").onclick = reporting(() => this.save(true));
    byId("run").onclick = reporting(() => this.#run());
    byId("upload").onchange = reporting((event) => this.#bring(event.target));
    addEventListener("beforeunload", (event) => draft.dirty && event.preventDefault());
  }

  async list(shown) {
    byId("files").hidden = !shown;
    byId("open").setAttribute("aria-expanded", shown);
    if (!shown) return;
    const site = Object.assign(this.site, await get("editor/files"));
    const group = (title, names, key) => names.length ? [
      html("h3", {}, title),
      html("div", { class: "chips" }, names.map((name) => html("button", { onclick: reporting(() => this.#open({ [key]: name })) }, name))),
    ] : [];
    setText("folder", `In ${site.folder}`);
    byId("choices").replaceChildren(
      ...group("Scenes", site.scenes, "file"), ...group("A new scene on a map", site.maps, "file"), ...group("A copy of a demo", site.demos, "demo"),
    );
    byId("files").scrollIntoView();
  }

  /** Whether it was saved. */
  async save(elsewhere = false) {
    const { draft } = this, { file, stamp } = draft.saved;
    const typed = elsewhere || !stamp ? await ask("Save the scene as", "Save", file) : file;
    if (!typed) return false;
    const name = /\.ya?ml$/i.test(typed) ? typed : `${typed}.yaml`;
    let refusal = await draft.save(name, name === file ? stamp : "");
    while (refusal) {
      if (!(await ask(`${refusal.conflict} Replace it?`, "Replace"))) return false;
      refusal = await draft.save(name, refusal.stamp);
    }
    return true;
  }

  async #open(what) {
    if (this.draft.dirty && !(await ask("This scene has changes that are not saved.", "Discard them"))) return;
    await this.draft.open(what);
    await this.list(false);
  }

  async #run() {
    const { draft } = this;
    await draft.inTurn(() => {});
    if ((draft.dirty || !draft.saved.stamp) && !(await this.save())) return;
    if (!this.site.runs) return ask(`${draft.saved.file} is saved. The running nodes take it at their next start.`, "OK");
    await draft.inTurn(() => post("editor/run", { file: draft.saved.file }));
    location.assign("./");
  }

  async #bring(input) {
    for (const file of input.files) this.#brought[/\.ya?ml$/i.test(file.name) ? "description" : "image"] = file;
    input.value = "";
    const { description, image } = this.#brought;
    if (!description || !image) throw new Error(`Now choose the map's ${image ? "YAML file" : "image"} too.`);
    this.#brought = {};
    if (description.size + image.size > MOST_UPLOAD_MB * 1e6) {
      throw new Error(`A map from the browser is at most ${MOST_UPLOAD_MB} MB. Save its image as a PNG, or copy it to the folder.`);
    }
    const { file } = await post("editor/upload", {
      name: description.name, description: await base64(description), image_name: image.name, image: await base64(image),
    });
    await this.list(true);
    // With a scene open, the map may be meant for another floor or for a mask.
    if (!this.draft.now || (await ask(`${file} is now in the folder.`, "Start a new scene on it"))) await this.#open({ file });
    this.draft.onChange();
  }
}
