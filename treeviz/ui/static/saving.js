
// The browser's side of saving.py: a menu on every chart, and pictures from figures and drawings.
const SVG = "http://www.w3.org/2000/svg";
const PICTURE_FONT = "Helvetica, Arial, sans-serif";
const PICTURE_SIZE = { narrowest: 640, lowest: 220, line: 24, margin: 12 };
const PNG_SCALE = 3;
const MOST_PIXELS = 16e6; // phones refuse a larger canvas

// Returns the way to stop.
function offerSaving(ask) {
  const charts = document.getElementsByClassName("js-plotly-plot");
  const addMenus = () => {
    for (const chart of charts) {
      const frame = chart.closest("[data-testid=stElementContainer]");
      if (frame && !frame.querySelector(":scope > .tv-save")) frame.append(saveMenu());
    }
  };
  const listening = new AbortController();
  addEventListener("click", (event) => {
    const menu = event.target.closest?.(".tv-save");
    const kind = menu && event.target.closest("button")?.value;
    for (const open of document.querySelectorAll(".tv-save[open]")) open.open = open === menu && !kind;
    if (menu) event.stopPropagation(); // it is no click on the chart
    if (kind) ask(`${menu.parentElement.className.match(/st-key-(\S+)/)[1]}.${kind}`);
  }, { capture: true, signal: listening.signal });
  const observer = new MutationObserver(addMenus);
  observer.observe(document.body, { childList: true, subtree: true });
  addMenus();
  return () => {
    observer.disconnect();
    listening.abort();
  };
}

function saveMenu() {
  const buttons = ["png", "svg", "csv"].map((kind) => element("button", { type: "button", value: kind }, kind.toUpperCase()));
  return element("details", { className: "tv-save" }, element("summary", { title: "Save this chart, or its numbers" }, "Save"), element("div", {}, ...buttons));
}

// Makes one file, once.
class Picture {
  static made = new Set();

  async update({ id, file, svg, ...chart }) {
    if (Picture.made.has(id)) return;
    Picture.made.add(id);
    const drawing = new Blob([svg ?? (await chartAsSvg(chart))], { type: "image/svg+xml" });
    const href = URL.createObjectURL(file.endsWith(".png") ? await asPng(drawing) : drawing);
    element("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  destroy() {}
}

// Dark on white whatever the page's theme, under its title and above its seed.
async function chartAsSvg({ figure: { data, layout }, chart, lines: [title, seed] }) {
  const { narrowest, lowest, line, margin } = PICTURE_SIZE;
  const onScreen = document.querySelector(`.st-key-${chart}`);
  const size = { width: Math.max(onScreen?.clientWidth ?? 0, narrowest), height: Math.max(layout.height ?? onScreen.clientHeight, lowest) };
  const font = { ...layout.font, family: PICTURE_FONT, color: "#1d2130" };
  const url = await Plotly.toImage({ data, layout: { ...layout, font } }, { format: "svg", ...size });
  const plot = new DOMParser().parseFromString(decodeURIComponent(url.slice(url.indexOf(",") + 1)), "image/svg+xml").documentElement;

  const [width, plotHeight] = ["width", "height"].map((side) => Number(plot.getAttribute(side)));
  const [top, height] = [line + margin, plotHeight + 2 * line + margin];
  plot.setAttribute("y", top);
  const pen = Object.assign(element("canvas").getContext("2d"), { font: `bold 16px ${PICTURE_FONT}` });
  const titleSize = 16 * Math.min((width - 2 * margin) / pen.measureText(title).width, 1);
  const picture = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": PICTURE_FONT },
    shape("rect", { width, height, fill: "#fff" }),
    shape("text", { x: margin, y: line, "font-size": titleSize, "font-weight": 700, fill: font.color }, title),
    plot,
    shape("text", { x: width - margin, y: height - 8, "font-size": 12, "text-anchor": "end", fill: "#5a6072" }, seed));
  return new XMLSerializer().serializeToString(picture);
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

async function asPng(drawing) {
  const image = element("img", { src: URL.createObjectURL(drawing) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)), 16_000 / image.width);
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
