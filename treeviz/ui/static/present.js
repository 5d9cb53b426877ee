
// The browser's side of present.py.
const USUAL_CHART_TYPE = 14;
const HALL_TYPE = 18;
const SHORT_CHART = 220;

// A number that the style sheets set only while the page is presented.
function presented(property) {
  return parseFloat(getComputedStyle(document.documentElement).getPropertyValue(property));
}

function raiseFonts(settings, smallest) {
  for (const [name, part] of Object.entries(settings)) {
    // Plotly's private parts lead back to the figure as it was given, which must stay as it is.
    if (name.startsWith("_") || !part || typeof part !== "object") continue;
    if (name.endsWith("font")) part.size = part.size >= smallest ? part.size : smallest;
    else if (["annotations", "shapes"].includes(name)) part.forEach((each) => raiseFonts(each, smallest));
    else if (Object.getPrototypeOf(part) === Object.prototype && name !== "template") raiseFonts(part, smallest);
  }
}

// Plotly calls this each time that it has filled in a figure's defaults, whoever made the figure.
function enlargeChart(given, layout, traces) {
  const smallest = presented("--smallest-type");
  if (!smallest) return;
  for (const settings of [layout, ...traces]) raiseFonts(settings, smallest);
  // A bar's label would otherwise shrink to fit its bar.
  layout.uniformtext = { mode: layout.uniformtext?.mode || "show", minsize: smallest };
  // Margins were measured for the usual type, and so was the height of a chart that is mostly text.
  const enlarged = (pixels) => Math.round((pixels * smallest) / USUAL_CHART_TYPE);
  const height = given.meta?.height; // a chart that fills its container has none
  const growth = smallest / (height <= SHORT_CHART ? USUAL_CHART_TYPE : HALL_TYPE);
  if (height) layout.height = Math.round(height * growth * (presented("--chart-stretch") || 1));
  for (const side of "lrtb") layout.margin[side] = enlarged(layout.margin[side]);
  if (layout.yaxis?.ticklabelstandoff) layout.yaxis.ticklabelstandoff = enlarged(layout.yaxis.ticklabelstandoff);
}

// Streamlit loads plotly with the first chart, and draws that at once.
function whenPlotlyLoads(use) {
  if (globalThis.Plotly) return use(Plotly);
  const set = (plotly) => {
    Object.defineProperty(globalThis, "Plotly", { value: plotly, writable: true });
    use(plotly);
  };
  Object.defineProperty(globalThis, "Plotly", { configurable: true, set });
}

whenPlotlyLoads((plotly) => {
  plotly.register({ moduleType: "component", name: "present", supplyLayoutDefaults: enlargeChart });
  // A chart can arrive before this script does.
  if (presented("--smallest-type")) document.querySelectorAll(".js-plotly-plot").forEach((chart) => plotly.redraw(chart));
});

// A table measures its type only when it first appears, so the type must change before the answer to the click comes.
addEventListener("click", ({ target }) => {
  const control = target.closest?.("button")?.closest(".st-key-present, .st-key-leave-present");
  if (control) document.documentElement.dataset.presented = control.matches(".st-key-present");
}, true);

// Escape leaves, unless it has something nearer to close. That is looked for before the key has closed it.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.repeat) return;
  const [target] = event.composedPath();
  const isTyping = target.matches?.("textarea, input:not([type=range], [type=checkbox])");
  const hasPanel = target.closest?.(".stage.with-panel");
  const isCovered = document.querySelector("[role=dialog], [role=listbox], [role=menu], [data-testid=stPopoverBody]");
  if (!isTyping && !hasPanel && !isCovered) document.querySelector(".st-key-leave-present button")?.click();
}, true);
