// The memory page: an answer, and the records that it rests on.
import { post } from "./api.js";
import { badge, byId, html, reporting, setText } from "./dom.js";

function card(evidence, index) {
  const when = new Date(evidence.time).toLocaleString();
  const about = [when, evidence.speaker, evidence.place, evidence.id].filter(Boolean).join(" · ");
  return html("li", {},
    html("div", { class: "faint" }, `[${index + 1}] `, badge(evidence.kind), ` ${about}`),
    [evidence.text, evidence.caption].filter(Boolean).map((text) => html("p", {}, text)),
    evidence.picture && html("img", { src: evidence.picture, alt: evidence.caption || evidence.text }));
}

byId("ask").onsubmit = reporting(async () => {
  const { answer, message, evidence } = await post("memory", { text: byId("query").value });
  setText("answer", answer || message);
  byId("answer").className = answer ? "" : "faint";
  setText("grounds", answer ? "Evidence" : "The nearest records");
  byId("grounds").hidden = !evidence.length;
  byId("evidence").replaceChildren(...evidence.map(card));
});
