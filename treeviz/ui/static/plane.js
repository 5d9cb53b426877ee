// Ties the Playground's chart to its tree: it lights a node in both, moves the regions with a held slider, and paints.
// Places in the plane are shares of its sides, from its lower left corner.
const VEIL = 0.72;
const MOST_NAMED = 3;
const BRUSH_GAP = 9;
const BRUSH_SPREAD = 13;
const PAINT_BUTTONS = ["undo", "clear"];

class Plane {
  constructor(root) {
    this.strokes = [];
    this.presses = [];
    this.pointed = null;
    this.canvas = element("canvas", { className: "tv-plane" });
    this.caption = element("div", { className: "tv-plane-caption" });
    this.canvas.plane = this;
    root.append(this.canvas, this.caption);
    this.listening = new AbortController();
    this.listen();
  }

  listen() {
    const { canvas } = this;
    addEventListener("figures", ({ detail }) => this.show(detail.pruning ?? this.data.pruning), { signal: this.listening.signal });
    addEventListener("click", (event) => this.press(event), { capture: true, signal: this.listening.signal });
    canvas.onpointerdown = (event) => (this.data.brush?.colour ? this.startStroke(event) : this.pointAt(event));
    canvas.onpointermove = (event) => (this.stroke ? this.sweep(event) : this.data.brush?.colour || this.pointAt(event));
    canvas.onpointerup = canvas.onpointercancel = () => this.endStroke();
    canvas.onpointerleave = () => this.point(null);
    canvas.onclick = (event) => this.data.brush?.colour || this.select(this.regionAt(event));
    // The chart and the graph load in their own time, and Streamlit may replace either.
    this.watcher = new MutationObserver(() => this.attach());
    this.watcher.observe(canvas.closest(".st-key-board"), { subtree: true, childList: true });
    addEventListener("tree-graph-loaded", () => setTimeout(() => this.attach()), { signal: this.listening.signal });
  }

  update(data) {
    // A new session cannot tell which presses the old one took.
    if (data.brush?.taken[0] < this.data?.brush?.taken[0]) this.presses = [];
    this.data = data;
    this.parents = new Map(data.parents);
    this.pruning = data.pruning;
    this.canvas.classList.toggle("painting", Boolean(data.brush?.colour));
    const [serial, count] = data.brush?.taken ?? [Infinity];
    const isNew = (stroke) => stroke.serial > serial || (stroke.serial === serial && stroke.points.length > count);
    this.strokes = this.strokes.filter((stroke) => stroke === this.stroke || isNew(stroke));
    this.presses = this.presses.filter(([number]) => number > serial);
    this.isSending = false;
    if (this.strokes.some(isNew) || this.presses.length) this.sendStrokes();
    this.attach();
    if (this.isMoved) this.moveShapes();
    this.redraw();
    requestAnimationFrame(() => this.attach());
  }

  attach() {
    const board = this.canvas.closest(".st-key-board");
    const plot = board?.querySelector(".js-plotly-plot");
    const graph = board && graphIn("playground");
    if (plot?.on && plot !== this.plot) {
      this.plot = plot;
      plot.on("plotly_afterplot", () => this.fit());
      this.fit();
    }
    if (graph && graph !== this.graph) {
      const { signal } = this.listening;
      this.graph = graph;
      graph.network.on("afterDrawing", (pen) => signal.aborted || this.drawOnGraph(pen));
      graph.canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
        this.point(graph.nodeAt(graph.network.DOMtoCanvas({ x, y }))?.id ?? null);
      }, { signal });
      graph.canvas.addEventListener("pointerleave", () => this.point(null), { signal });
      graph.network.redraw();
    }
  }

  // Lays the canvas over the chart's plane.
  fit() {
    if (!this.plot._fullLayout?._size) return;
    const { l: left, t: top, w: width, h: height } = (this.size = { ...this.plot._fullLayout._size });
    Object.assign(this.canvas.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    Object.assign(this.caption.style, { left: `${left}px`, width: `${width}px`, height: `${top}px` });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.isMoved = false;
    if (this.pruning !== this.data.pruning) this.moveShapes();
    this.redraw();
  }

  destroy() {
    this.listening.abort();
    this.watcher.disconnect();
    this.canvas.remove();
    this.caption.remove();
  }

  // Following a slider.

  show(pruning) {
    this.pruning = pruning;
    this.moveShapes();
    this.redraw();
  }

  // Plotly would draw every point again, which takes longer than all the rest of a frame.
  moveShapes() {
    if (!this.size) return;
    const { edges, labels, borders, borderWidth } = this.pruning;
    const { l, t, w, h } = this.size;
    const at = (x, y) => `${l + x * w},${t + (1 - y) * h}`;
    const boxes = edges.map(([left, right, bottom, top]) => `M${at(left, bottom)}L${at(right, bottom)} ${at(right, top)} ${at(left, top)}Z`);
    const fills = Array.from({ length: this.data.fills }, (_, label) => boxes.filter((_, region) => labels[region] === label));
    const lines = borders.map(([x, y, toX, toY]) => `M${at(x, y)}L${at(toX, toY)}`);
    const shape = (index) => this.plot.querySelector(`.shapelayer path[data-index="${index}"]`);
    [...fills, boxes, lines].forEach((parts, index) => shape(index)?.setAttribute("d", parts.join("")));
    shape(fills.length + 1)?.style.setProperty("stroke-width", `${borderWidth}px`);
    this.isMoved = true;
  }

  // Lighting a node.

  // A node that was pruned away gives way to the leaf that now stands for it.
  get lit() {
    const node = this.pointed ?? this.graph?.view?.selected ?? null;
    return this.wayUp(node).find((each) => this.pruning.cuts.includes(each)) ?? node;
  }

  // From a node up to the root.
  wayUp(node) {
    const way = [node];
    while (this.parents.has(way.at(-1))) way.push(this.parents.get(way.at(-1)));
    return way;
  }

  regionAt({ offsetX, offsetY }) {
    const [x, y] = [offsetX / this.size.w, 1 - offsetY / this.size.h];
    const region = this.pruning.edges.findIndex(([left, right, bottom, top]) => left <= x && x <= right && bottom <= y && y <= top);
    return this.pruning.nodes[region] ?? null;
  }

  pointAt(event) {
    this.point(this.regionAt(event));
  }

  point(node) {
    if (node === this.pointed) return;
    this.pointed = node;
    this.redraw();
    this.graph?.network.redraw();
  }

  // The tree unfolds to show it. A second click lets it go.
  select(node) {
    const selected = this.graph?.view.selected;
    const isSelected = node === selected || (this.pruning.cuts.includes(node) && this.wayUp(selected).includes(node));
    this.graph?.select(isSelected ? null : node);
  }

  // The way down to the lit node, which ends at a folded one if the rest is hidden.
  drawOnGraph(pen) {
    const { graph, lit } = this;
    if (lit !== this.drawn) this.redraw(); // the selection has changed
    if (lit === null || !graph.data || graph.motion) return;
    const way = this.wayUp(lit);
    const node = graph.nodes.get(way.find((each) => graph.nodes.has(each)));
    if (!node) return;
    const height = graph.data.sizes.node;
    pen.save();
    Object.assign(pen, { strokeStyle: graph.paint("accent"), lineWidth: 3, lineCap: "round" });
    pen.beginPath();
    for (const { curve: [x1, y1, x2, y2] } of graph.data.edges.filter((edge) => way.includes(edge.to))) {
      pen.moveTo(x1, y1);
      pen.bezierCurveTo(x1, y2 - (y2 - y1) / 4, x2, y1 + (y2 - y1) / 4, x2, y2);
    }
    pen.roundRect(node.x - node.breadth / 2 - 2, node.y - height / 2 - 2, node.breadth + 4, height + 4, 8);
    pen.stroke();
    pen.restore();
  }

  describe(node) {
    const { bounds, classes, isSlice } = this.data;
    const { nodes, labels, forks } = this.pruning;
    const boxes = bounds.boxes.filter(([each]) => each === node);
    if (!boxes.length) return "This node has no region of its own here.";
    const sides = bounds.axes.map((axis, side) => stretchInWords(axis, boxes.map((box) => box.slice(1 + 2 * side, 3 + 2 * side))));
    const isLeaf = nodes.includes(node) && !forks.includes(node);
    const outcome = isLeaf ? `predicts ${classes[labels[nodes.indexOf(node)]]}` : "divided further";
    return `${isSlice ? "In this slice, " : ""}${sides.join(" and ")}: ${outcome}`;
  }

  fillCaption(node) {
    const words = node === null ? "" : this.describe(node);
    if (words !== this.caption.textContent) this.caption.textContent = words;
  }

  redraw() {
    if (!this.size) return;
    const { lit, data, pruning } = this;
    const isUnder = (node) => lit === null || this.wayUp(node).includes(lit);
    const isEmpty = lit === null && !pruning.wrong.length && !this.strokes.length;
    this.fillCaption(lit);
    this.drawn = lit;
    if (isEmpty && this.wasEmpty) return;
    this.wasEmpty = isEmpty;

    const pen = this.canvas.getContext("2d");
    this.paper = this.colour("--st-background-color");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.litRegions = lit === null ? [] : [...pruning.nodes.keys()].filter((region) => isUnder(pruning.nodes[region]));
    this.litPoints = lit === null ? [] : data.points.filter(([, , , end]) => isUnder(end));
    if (this.litRegions.length || this.litPoints.length) this.drawLit(pen);
    Object.assign(pen, { strokeStyle: this.colour("color"), lineWidth: 2 });
    for (const [x, y, , end] of pruning.wrong.map((point) => data.points[point] ?? [])) {
      if (isUnder(end)) pen.stroke(this.circle(x, y, data.dot / 2 + 2.5));
    }
    for (const { colour, points } of this.strokes) points.forEach(([x, y]) => this.drawDot(pen, x, y, colour));
  }

  drawLit(pen) {
    const { w, h } = this.size;
    const { edges, labels } = this.pruning;
    const boxOf = (region) => {
      const [left, right, bottom, top] = edges[region];
      return [left * w, (1 - top) * h, (right - left) * w, (top - bottom) * h];
    };
    const all = new Path2D();
    this.litRegions.forEach((region) => all.rect(...boxOf(region)));
    const veil = this.data.brush?.colour ? 0 : VEIL; // a painter must see the whole plane
    Object.assign(pen, { fillStyle: this.paper, globalAlpha: veil }).fillRect(0, 0, w, h);
    // The fill covers the inner half of each stroke, and so leaves only the outline of the whole.
    Object.assign(pen, { strokeStyle: this.colour("--st-primary-color"), lineWidth: 6, globalAlpha: 1 }).stroke(all);
    pen.fill(all);
    pen.globalAlpha = 1.4 * this.data.opacity;
    for (const region of this.litRegions) {
      Object.assign(pen, { fillStyle: this.data.colours[labels[region]] }).fillRect(...boxOf(region));
    }
    Object.assign(pen, { strokeStyle: this.colour("--st-text-color"), lineWidth: 0.6 }).stroke(all);
    pen.globalAlpha = 1;
    for (const [x, y, label] of this.litPoints) this.drawDot(pen, x, y, this.data.colours[label]);
  }

  drawDot(pen, x, y, colour) {
    const dot = this.circle(x, y, this.data.dot / 2);
    Object.assign(pen, { fillStyle: colour, strokeStyle: this.paper, lineWidth: 0.8 }).fill(dot);
    pen.stroke(dot);
  }

  circle(x, y, radius) {
    const path = new Path2D();
    path.arc(x * this.size.w, (1 - y) * this.size.h, radius, 0, 2 * Math.PI);
    return path;
  }

  colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(name);
  }

  // Painting.

  nextSerial() {
    return (this.serial = Math.max(this.serial ?? 0, this.data.brush.taken[0]) + 1);
  }

  // Streamlit merges clicks that come faster than it runs. So presses are numbered among the strokes, and sent with them.
  press(event) {
    const name = PAINT_BUTTONS.find((each) => event.target.closest?.(`.st-key-${each}-paint button:enabled`));
    if (!name || !this.data.brush) return;
    event.stopPropagation();
    this.presses.push([this.nextSerial(), name]);
    this.isSending = false;
    this.sendStrokes();
  }

  startStroke(event) {
    if (event.button || this.stroke) return;
    const { name, colour } = this.data.brush;
    this.canvas.setPointerCapture(event.pointerId);
    this.stroke = { serial: this.nextSerial(), name, colour, points: [] };
    this.strokes.push(this.stroke);
    this.nib = [event.offsetX, event.offsetY];
    this.addPoint(...this.nib);
    this.sendStrokes();
    this.redraw();
  }

  // A click puts its point exactly. A sweep sprays them evenly along its way, however fast it is.
  sweep({ offsetX, offsetY }) {
    const [x, y] = this.nib;
    const length = Math.hypot(offsetX - x, offsetY - y);
    const spray = () => BRUSH_SPREAD * (2 * Math.random() - 1);
    if (length < BRUSH_GAP) return;
    for (let gone = BRUSH_GAP; gone <= length; gone += BRUSH_GAP) {
      this.nib = [x + ((offsetX - x) * gone) / length, y + ((offsetY - y) * gone) / length];
      this.addPoint(this.nib[0] + spray(), this.nib[1] + spray());
    }
    this.sendStrokes();
    this.redraw();
  }

  addPoint(left, top) {
    const point = [left / this.size.w, 1 - top / this.size.h];
    if (point.every((share) => 0 <= share && share <= 1)) this.stroke.points.push(point);
  }

  endStroke() {
    if (!this.stroke) return;
    this.stroke = null;
    this.isSending = false; // the end of a stroke does not wait its turn
    this.sendStrokes();
  }

  // One rerun at a time, so the tree follows a sweep as fast as it can.
  sendStrokes() {
    const [serial, count] = this.data.brush.taken;
    this.strokes = this.strokes.filter((stroke) => stroke === this.stroke || stroke.points.length > (stroke.serial === serial ? count : 0));
    if (this.isSending || !(this.strokes.length || this.presses.length)) return this.redraw();
    this.isSending = true;
    const spelled = ({ name, points }) => [name, ...points.flat().map((share) => Math.round(share * this.data.brush.steps))].join(".");
    const strokes = this.strokes.filter(({ points }) => points.length).map((stroke) => [stroke.serial, spelled(stroke)]);
    this.setTriggerValue("strokes", [...strokes, ...this.presses].sort(([one], [other]) => one - other));
  }
}

// Each stretch is a pair of places among the axis's thresholds or categories.
function stretchInWords({ name, thresholds, categories }, stretches) {
  if (thresholds) {
    const [low, high] = [Math.min, Math.max].map((extreme) => thresholds[extreme(...stretches.flat())]);
    if (low && high) return `${low} < ${name} ≤ ${high}`;
    return low ? `${name} > ${low}` : high ? `${name} ≤ ${high}` : `any ${name}`;
  }
  const isIn = (_, code) => stretches.some(([from, to]) => from <= code && code < to);
  const [inside, outside] = [categories.filter(isIn), categories.filter((_, code) => !isIn(_, code))];
  const few = (names) => names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` or ${names.length - MOST_NAMED} more` : "");
  if (!outside.length) return `any ${name}`;
  return inside.length <= outside.length ? `${name} = ${few(inside)}` : `${name} ≠ ${few(outside)}`;
}
