// Making elements. Children that are strings become text, never markup.

// A press that was meant for one plan or question must not land on the next.
export const SETTLE_MS = 500;

export const byId = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function setText(id, text) {
  // Writing the same text again would drop a selection, and be announced again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const spaced = (name) => name.replaceAll("_", " ");

export const badge = (text) => html("span", { class: `badge ${text}` }, spaced(text));

export function showProblem(message) {
  setText("problem-text", message);
  byId("problem").hidden = !message;
}

/** A handler that shows what went wrong. */
export const reporting = (action) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  showProblem("");
  try {
    return await action(event);
  } catch (error) {
    showProblem(error.message);
  }
};
