// For the box that homework is pasted into: numbers its lines, and tells style.css when its text is not yet checked.
const MOST_IN_SIGHT = 120;

export default function ({ data: { checked } }) {
  const refresh = () => {
    const box = document.querySelector(".st-key-editor textarea");
    if (!box) return;
    const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
    const above = Math.floor(box.scrollTop / lineHeight);
    const inSight = Math.min(box.value.split("\n").length - above, MOST_IN_SIGHT);
    const numbers = Array.from({ length: inSight }, (_, place) => above + place + 1);
    const { style, dataset } = box.parentElement;
    dataset.numbers = numbers.join("\n");
    style.setProperty("--scrolled", `${above * lineHeight - box.scrollTop}px`);
    // Blank text is not kept, so it counts as none.
    box.parentElement.toggleAttribute("data-unchecked", (box.value.trim() ? box.value : "") !== checked);
  };
  const listening = new AbortController();
  for (const type of ["input", "scroll"]) {
    document.addEventListener(type, refresh, { capture: true, signal: listening.signal });
  }
  // Streamlit draws the box when it is ready, and draws a new one when the text changes by any other hand.
  const observer = new MutationObserver(refresh);
  observer.observe(document.querySelector("[data-testid=stMain]"), { childList: true, subtree: true });
  refresh();
  return () => {
    listening.abort();
    observer.disconnect();
  };
}
