// The robot's state, asked for again and again. No request stays open, so none can hold up a stop.
import { get } from "./api.js";

const BUSY_MS = 100, IDLE_MS = 400, PATIENCE_MS = 3000;
const listeners = [];
let known = { source: "", after: 0, stamp: 0 };
let wake = () => {}, hurried = false;

/** `listener` gets each state, with `fresh` if its lines replace the earlier ones; or null. */
export function onState(listener) {
  listeners.push(listener);
}

export function refresh() {
  hurried = true;
  wake();
}

async function next() {
  const state = await get("state", known, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!state.status) return state;
  state.fresh = state.source !== known.source;
  const after = state.lines.at(-1)?.number ?? (state.fresh ? 0 : known.after);
  known = { source: state.source, after, stamp: state.stamp };
  return state;
}

async function follow() {
  for (;;) {
    hurried = false;
    const state = await next().catch(() => null);
    for (const listener of listeners) {
      try {
        listener(state);
      } catch (error) {
        reportError(error);
      }
    }
    const lively = state?.status?.state === "busy" || state?.lines?.length;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, hurried ? 0 : lively ? BUSY_MS : IDLE_MS);
    });
  }
}

// By then every module of the page has added its listener.
addEventListener("DOMContentLoaded", follow);
