// What every page has: the robot's state, and the stop.
import { post } from "./api.js";
import { byId, reporting, setText, showProblem, spaced } from "./dom.js";
import { onState, refresh } from "./feed.js";

const STOP_PATIENCE_MS = 3000;

byId("stop").onclick = reporting(async () => {
  await post("stop", {}, { signal: AbortSignal.timeout(STOP_PATIENCE_MS) }).catch((error) => {
    throw new Error(`The stop was NOT confirmed. ${error.message}`);
  });
  refresh();
});
// Until now a press would have been lost.
byId("stop").disabled = false;
byId("resume").onclick = reporting(() => post("resume").then(refresh));
byId("dismiss").onclick = () => showProblem("");

onState((state) => {
  byId("lost").hidden = state !== null;
  const status = state?.status;
  setText("state", status ? spaced(status.state) : state ? "no robot yet" : "");
  byId("halt").hidden = !["stopped", "degraded"].includes(status?.state);
  if (!status) return;
  Object.assign(byId("mode"), { hidden: false, className: `badge ${status.mode}` });
  setText("mode", status.mode);
  setText("name", status.robot);
  setText("halt-reason", status.message.split("\n").slice(0, 2).join(": "));
  byId("resume").hidden = status.state !== "stopped";
});
