// The live page: the map, and the parts around it.
import { Chat } from "./chat.js";
import { byId, html, setText, spaced } from "./dom.js";
import { onState } from "./feed.js";
import { MapView } from "./mapview.js";
import { PlanCard } from "./plan.js";
import { Voice } from "./voice.js";

const map = new MapView(byId("map")), chat = new Chat(), voice = new Voice(chat);
const plan = new PlanCard(map, showFloor);
let scene = null, floor = "", source = "";

function showFloor(name) {
  if (!scene?.floors[name]) return;
  byId("floor").value = floor = name;
  map.setFloor(scene.floors[floor], `api/floors/${encodeURIComponent(floor)}?of=${source}`);
  map.draw(scene, floor);
  plan.drawOn(floor, scene);
}

function takeScene(next) {
  const names = Object.keys(next.floors), chooser = byId("floor");
  const stay = scene?.robot.floor === next.robot.floor && names.includes(floor);
  if (names.join() !== [...chooser.options].map((option) => option.value).join()) {
    chooser.replaceChildren(...names.map((name) => html("option", { value: name }, spaced(name))));
  }
  chooser.hidden = names.length < 2;
  scene = next;
  showFloor(stay ? floor : next.robot.floor);
}

function describe(name) {
  const one = [...scene.things, ...scene.rooms].find((each) => each.name === name);
  if (!one) return "";
  const facts = [one.kind ?? "room", one.keepout && "keepout", one.state, one.status, one.at && `at ${spaced(one.at)}`];
  return [
    `${spaced(name)}: ${[...facts, ...(one.looks ?? [])].filter(Boolean).join(", ")}`,
    one.aliases.length && `also called ${one.aliases.join(", ")}`,
    one.kind && (one.seen ? "seen by the robot" : "believed, and not yet seen"),
  ].filter(Boolean).join("\n");
}

map.onClick = (event) => {
  const told = scene ? describe(event.target.dataset.name) : "";
  setText("thing", told);
  byId("thing").hidden = !told;
};
byId("floor").onchange = (event) => showFloor(event.target.value);
byId("fit").onclick = () => map.fit();

onState((state) => {
  if (state?.status) {
    source = state.source;
    if (state.scene) takeScene(state.scene);
    if (scene) map.moveRobot(state.pose ?? scene.robot.pose);
    voice.take(state);
  }
  plan.take(state);
  chat.take(state);
});
