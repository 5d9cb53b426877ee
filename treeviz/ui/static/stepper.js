// Streamlit merges events that come faster than it runs. So each message repeats every press that Python has yet to take.
const PAGE_KEYS = { PageDown: 1, PageUp: -1 };
const ARROW_KEYS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const BUTTONS = { ".st-key-next button": 1, ".st-key-back button": -1 };

const USES_ALL_KEYS = `input:not([type=checkbox], [type=radio], [role=combobox]), textarea, select, [contenteditable],
  [role=combobox][aria-expanded=true], [role=listbox], [role=menu], [role=dialog], [data-testid=stDataFrame]`;
// These keep the focus after a click, and have no use for a clicker's keys.
const USES_ARROWS = "[role=combobox], [role=slider], [role=radiogroup], [role=region], .tree-graph :is(.canvas, .panel)";
const STEP_SLIDER = ".st-key-transport [type=range]";

class Stepper {
  constructor() {
    this.waiting = [];
    this.listening = new AbortController();
    const early = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.press(event, stepOfKey(event)), early);
    addEventListener("click", (event) => this.press(event, stepOfClick(event)), early);
  }

  update(lastTaken) {
    globalThis.lastPress = Math.max(globalThis.lastPress ?? 0, lastTaken); // it outlasts a change of page
    const isNewSession = lastTaken < this.lastTaken; // it cannot tell which presses the old one took
    this.waiting = isNewSession ? [] : this.waiting.filter(([number]) => number > lastTaken);
    this.lastTaken = lastTaken;
  }

  press(event, by) {
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    this.waiting = [...this.waiting, [++globalThis.lastPress, by]];
    this.setTriggerValue("presses", this.waiting);
  }

  destroy() {
    this.listening.abort();
  }
}

function stepOfKey(event) {
  const [focused] = event.composedPath(); // the graph is in a shadow tree
  const isIn = (selector) => focused.closest?.(selector);
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return 0;
  if (isIn(USES_ALL_KEYS) && !isIn(STEP_SLIDER)) return 0;
  return PAGE_KEYS[event.key] ?? (isIn(USES_ARROWS) || isIn(STEP_SLIDER) ? 0 : ARROW_KEYS[event.key]);
}

function stepOfClick({ target }) {
  return Object.entries(BUTTONS).find(([button]) => target.closest?.(`${button}:enabled`))?.[1];
}
