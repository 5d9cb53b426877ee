
// What the parts share, and their list for part.js. It comes after them all.

// Users' text only ever enters the page as a text node.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function wantsLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// A graph lives in its component's shadow tree.
function graphIn(key) {
  return [...document.querySelectorAll(`.st-key-${key} *`)].find((each) => each.shadowRoot)?.shadowRoot.graph;
}

globalThis.treevizParts = { Dots, Follower, Picture, Plane, Rows, Slider, Stepper, Threshold };
dispatchEvent(new Event("parts-loaded"));

export default function ({ setTriggerValue }) {
  const stops = [watchConnection(() => setTriggerValue("reconnected", true)), offerSaving((file) => setTriggerValue("save", file))];
  return () => stops.forEach((stop) => stop());
}
