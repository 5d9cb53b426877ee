// Streamlit merges events that come faster than it runs. So each message repeats every press that Python has yet to take.
const PAGE_KEYS = { PageDown: 1, PageUp: -1 };
const ARROW_KEYS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const BUTTONS = { ".st-key-next button": 1, ".st-key-back button": -1 };

const USES_ALL_KEYS = `input:not([type=checkbox], [type=radio], [type=range], [role=combobox]), textarea, select, [contenteditable],
  [role=combobox][aria-expanded=true], [role=listbox], [role=menu], [role=dialog], [data-testid=stDataFrame]`;
const USES_ARROWS = "[role=region], .tree-graph :is(.canvas, .panel)";
// A click leaves the focus on these, and whoever clicked still means the arrows to step.
const USES_ARROWS_UNLESS_CLICKED = "[role=combobox], [role=slider], [type=range], [role=radiogroup], [role=tablist]";
const CLICK_MS = 300; // a control may take the focus a little after the pointer's event

class Stepper {
  constructor() {
    this.waiting = [];
    this.listening = new AbortController();
    const early = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.press(event, stepOfKey(event, this.wasClicked)), early);
    addEventListener("click", (event) => this.press(event, stepOfClick(event)), early);
    this.watchFocus(early);
  }

  // `:focus-visible` can only give the first answer: any key turns it on, and a menu's box always has it.
  watchFocus(early) {
    let focused = document.activeElement;
    let pointedAt = -Infinity;
    this.wasClicked = focused !== document.body && !focused.matches(":focus-visible:not([role=combobox])");
    const point = () => {
      pointedAt = performance.now();
      this.wasClicked = true;
    };
    const focus = ({ target }) => {
      // Coming back to the window focuses the same control again.
      if (target !== focused && performance.now() - pointedAt > CLICK_MS) this.wasClicked = false;
      focused = target;
    };
    addEventListener("pointerdown", point, early);
    addEventListener("pointerup", point, early);
    addEventListener("focusin", focus, early);
    addEventListener("keydown", ({ key }) => key === "Tab" && (this.wasClicked = false), early);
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

function stepOfKey(event, wasClicked) {
  const [focused] = event.composedPath(); // the graph is in a shadow tree
  const isIn = (selector) => focused.closest?.(selector);
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return 0;
  if (isIn(USES_ALL_KEYS)) return 0;
  const keepsArrows = isIn(USES_ARROWS) || (!wasClicked && isIn(USES_ARROWS_UNLESS_CLICKED));
  return PAGE_KEYS[event.key] ?? (keepsArrows ? 0 : ARROW_KEYS[event.key]);
}

function stepOfClick({ target }) {
  return Object.entries(BUTTONS).find(([button]) => target.closest?.(`${button}:enabled`))?.[1];
}
