// Shows a scene from network.py, and reports what the user does. Python decides what is visible and where.
const PALETTE = ["ink", "muted", "line", "paper", "accent", "cut"];
const CRUMB_ROWS = 2;
// The pixels of the smallest text at the readable scale. A page asks for more with --smallest-type.
const READABLE_TYPE = 11;
// The server keeps a room within these limits, and a stage may be a little larger than its room.
const SMALLEST_ROOM = 100;
const LARGEST_ROOM = 4000;
const ROOM_SLACK = 60;
const MOST_REPORTS = 3;
const SETTLE_MS = 120;
const RETRY_MS = 1500;
const DOUBLE_CLICK_MS = 400;
const CLICK_SLOP = { mouse: 6, touch: 24 };

// Users' text only ever enters the page as a text node.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, title, onclick) {
  return element("button", { type: "button", title, ariaLabel: title, onclick }, text);
}

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

class TreeGraph {
  // `ask` is given the view that the user now wants; the answer comes back through `show`.
  constructor(root, ask) {
    this.ask = ask;
    this.nodes = new Map();
    this.reports = 0;
    this.build(root);
    this.network = new vis.Network(this.canvas, { nodes: [], edges: [] }, {
      autoResize: false,
      physics: false,
      layout: { improvedLayout: false },
      interaction: { dragNodes: false, selectable: false },
    });
    this.camera = new Camera(this.network, () => this.areas());
    this.listen();
  }

  build(root) {
    this.canvas = element("div", { className: "canvas" });
    this.crumbs = element("nav", { className: "crumbs", ariaLabel: "Way back to the root" });
    this.panel = element("aside", { className: "panel", hidden: true, ariaLabel: "Selected node" });
    this.legend = element("div", { className: "legend" });
    this.overview = element("canvas", { className: "overview", title: "The whole tree. Click to go there." });
    this.list = element("select", { ariaLabel: "Nodes", onchange: () => this.select(this.listed()) });
    this.swatches = PALETTE.map((name) => element("i", { style: `color: var(--${name})` }));
    const tools = element("div", { className: "tools" }, this.list,
      button("−", "Zoom out", () => this.zoom(1 / 1.25)),
      button("+", "Zoom in", () => this.zoom(1.25)),
      button("Fit", "Fit the tree to the window", () => this.camera.fit()));
    this.stage = element("div", { className: "stage" }, this.canvas, this.crumbs, this.panel);
    this.frame = element("div", { className: "tree-graph" }, this.stage,
      element("footer", {}, this.legend, this.overview, tools), ...this.swatches);
    this.frame.graph = this;
    root.append(this.frame);
  }

  listen() {
    this.network.on("beforeDrawing", (pen) => this.draw(pen));
    // On the stage, since the second click of a double click may land on the panel that the first one opened.
    this.stage.addEventListener("pointerdown", (event) => (this.pressed = event), true);
    this.stage.addEventListener("mousedown", (event) => this.isSecondClick(event) && event.preventDefault(), true);
    this.stage.addEventListener("click", (event) => this.click(event), true);
    this.network.on("dragStart", () => (this.pressed = null));
    this.canvas.onpointermove = (event) => {
      const node = this.nodeAt(this.network.DOMtoCanvas({ x: event.offsetX, y: event.offsetY }));
      this.canvas.title = [node?.says, node?.hides].filter(Boolean).join("\n");
      this.canvas.style.cursor = node ? "pointer" : "grab";
    };
    // The wheel scrolls the page until the graph has been clicked.
    const wheel = (event) => event.ctrlKey || this.canvas.matches(":focus-within") || event.stopPropagation();
    this.canvas.addEventListener("wheel", wheel, { capture: true, passive: true });
    this.canvas.addEventListener("pointerdown", () => this.canvas.firstChild.focus({ preventScroll: true, focusVisible: false }), true);
    this.canvas.onkeydown = (event) => this.key(event);
    this.overview.onclick = (event) => this.clickOverview(event);
    this.frame.ontransitionend = () => this.repaint(); // the theme changed
    document.fonts.ready.then(() => this.repaint());
    this.observer = new ResizeObserver(() => this.resize());
    this.observer.observe(this.stage);
  }

  destroy() {
    this.observer.disconnect();
    clearTimeout(this.settling);
    this.network.destroy();
    this.frame.remove();
    this.data = null;
  }

  show(data) {
    const before = this.data;
    this.readTheme();
    const pose = before && this.pose();
    const landmarks = this.landmarks();
    const clear = String(this.areas().clear);
    this.data = this.camera.scene = data;
    this.view = data.view;
    this.nodes = new Map(data.nodes.map((node) => [node.id, node]));
    this.fillSurroundings();
    this.sizeCanvas();

    const places = JSON.stringify(data.nodes.map(({ id, x, y, breadth }) => [id, x, y, breadth]));
    const newFrame = before?.frame !== data.frame;
    if (places !== this.places) {
      this.follow(newFrame ? [] : landmarks);
      this.anchor = null;
    } else if (clear !== String(this.areas().clear)) {
      this.aim();
    } else if (before.view.selected !== data.view.selected) {
      this.revealSelected();
    }
    this.places = places;
    const looks = places + data.nodes.map((node) => node.fade);
    if (!data.about || data.about !== before?.about || LESS_MOTION.matches) this.motion = null;
    else if (looks !== this.looks) this.motion = new Motion(pose);
    this.looks = looks;
    this.repaint();

    if (newFrame || this.roomFits()) this.reports = 0;
    this.reportRoom();
  }

  change(wanted) {
    this.reports = 0;
    this.send(wanted);
  }

  send(wanted) {
    this.view = { ...this.view, ...wanted, ...(!this.roomFits() && { room: this.room() }) };
    this.ask(this.view);
  }

  // Drawing.

  readTheme() {
    const colours = this.swatches.map((swatch) => getComputedStyle(swatch).color);
    this.paint = (colour) => colours[PALETTE.indexOf(colour)] ?? colour;
    const style = getComputedStyle(this.frame);
    this.family = style.fontFamily;
    this.camera.magnification = Math.max(parseFloat(style.getPropertyValue("--smallest-type")) / READABLE_TYPE || 1, 1);
  }

  repaint() {
    if (!this.data) return;
    this.readTheme();
    if (this.motion) this.keepMoving();
    else this.network.redraw();
    this.drawOverview();
  }

  // Unlike redraw(), this draws only once in an animation frame, however many ask.
  keepMoving() {
    this.network.body.emitter.emit("_requestRedraw");
  }

  // What is on the canvas now, which may be on its way to the scene.
  pose() {
    const { nodes, edges } = this.data;
    const atRest = { nodes, edges, scale: this.camera.scale, origin: this.camera.onStage({ x: 0, y: 0 }) };
    return this.motion?.towards(atRest) ?? atRest;
  }

  draw(pen) {
    if (!this.data) return;
    if (this.motion?.share < 1) this.keepMoving();
    else this.motion = null;
    const { nodes, edges, scale, origin } = this.pose();
    const { x, y } = this.network.DOMtoCanvas(origin);
    pen.save();
    pen.transform(scale / this.camera.scale, 0, 0, scale / this.camera.scale, x, y);
    drawScene(pen, this.paint, { ...this.data, nodes, edges }, this.view.selected, this.family);
    pen.restore();
  }

  overviewGrid() {
    const { blocks } = this.data;
    const levels = 1 + Math.max(...blocks.map((block) => block[3]));
    // In a deep tree the lower levels get thinner, so that the upper ones can still be seen.
    const squeeze = Math.min(1, Math.log(12) / Math.log(levels));
    const topOf = (depth) => this.overview.clientHeight * Math.min(depth / levels, 1) ** squeeze;
    return { unit: this.overview.clientWidth / blocks[0][2], topOf };
  }

  drawOverview() {
    const { blocks, cuts, classes, crumbs, nodes } = this.data;
    const needed = blocks.length && (crumbs.length || nodes.some((node) => node.folded));
    this.overview.hidden = !blocks.length;
    this.overview.style.visibility = needed ? "" : "hidden";
    if (!needed) return;
    const { clientWidth: width, clientHeight: height } = this.overview;
    Object.assign(this.overview, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = this.overview.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { unit, topOf } = this.overviewGrid();
    const fill = (colour, alpha, ...box) => Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fillRect(...box);
    for (const [id, start, span, depth, label] of blocks) {
      const row = topOf(depth + 1) - topOf(depth);
      const box = [start * unit, topOf(depth), Math.max(span * unit - 0.6, 0.6), row > 2.5 ? row - 0.6 : row];
      fill(classes[label][1], this.nodes.has(id) ? 0.95 : 0.5, ...box);
    }
    for (const [start, span, depth] of cuts) {
      const [x, y, breadth] = [start * unit, topOf(depth + 1), Math.max(span * unit - 0.6, 2)];
      fill(this.paint("paper"), 0.75, x, y, breadth, height);
      fill(this.paint("cut"), 1, x, Math.min(y - 1, height - 2), breadth, 2);
    }
  }

  fillSurroundings() {
    const { target, classes, tags, nodes, cuts, gloss } = this.data;
    const entry = (mark, text) => element("span", { title: text }, mark, element("bdi", {}, text));
    this.legend.replaceChildren(
      element("b", { title: target }, target),
      ...classes.map(([name, colour]) => entry(element("i", { style: `background: ${colour}` }), name)),
      ...(cuts.length ? [entry(element("i", { className: "cut" }), "cut")] : []),
      ...(gloss ? [element("span", { className: "gloss" }, gloss)] : []),
      ...Object.entries(tags).map(([tag, meaning]) => entry(element("em", {}, tag), meaning)));
    const levels = [...new Set(nodes.map((node) => node.y))].sort((a, b) => a - b);
    this.list.replaceChildren(new Option("Nodes", ""),
      ...nodes.map((node) => new Option("\u2003".repeat(levels.indexOf(node.y)) + (node.entry ?? node.says), node.id)));
    this.list.value = this.nodes.has(this.view.selected) ? this.view.selected : "";
    this.fillPanel();
    this.fillCrumbs();
  }

  // Where there is little room, the steps between the root and the nearest fork give way.
  fillCrumbs() {
    const crumbs = this.data.crumbs.map(([id, text]) => button(text, `Go up to ${text}`, () => this.focus(id)));
    this.crumbs.replaceChildren(...crumbs);
    const rows = () => new Set([...this.crumbs.children].map((crumb) => crumb.offsetTop)).size;
    while (this.crumbs.children.length > 2 && rows() > CRUMB_ROWS) {
      this.crumbs.children[1].remove();
      crumbs[0].textContent = "Root …";
    }
  }

  fillPanel() {
    const { selected } = this.view;
    const node = this.nodes.get(selected);
    this.panel.hidden = !this.data.inspector;
    this.stage.classList.toggle("with-panel", !this.panel.hidden);
    if (selected !== this.panelNode) this.panel.scrollTop = 0;
    this.panelNode = selected;
    const content = JSON.stringify([selected, this.data.inspector, node?.folded, this.data.nodes[0].id]);
    if (this.panel.hidden || content === this.panelContent) return;
    this.panelContent = content;
    const actions = element("div", { className: "actions" });
    if (node?.fork && this.view.folded) {
      actions.append(button(node.folded ? "Unfold" : "Fold", "Fold or unfold this node", () => this.toggle(selected)));
    }
    if (node?.fork && node !== this.data.nodes[0]) {
      actions.append(button("Focus", "Show only this subtree", () => this.focus(selected)));
    }
    actions.append(button("✕", "Close", () => this.select(null)));
    const hadFocus = this.panel.matches(":focus-within");
    // inspector.py has escaped every name in this.
    this.panel.replaceChildren(actions, element("div", { innerHTML: this.data.inspector }));
    if (hadFocus) actions.firstChild.focus();
  }

  // The view as it is, drawn again sharp enough for a slide. Each leaf names its class, so it needs no legend.
  // The room that the server lays the tree out for.

  // A magnified tree is laid out for a smaller room, and so shows fewer nodes.
  room() {
    const sizes = [this.stage.clientWidth, this.stage.clientHeight];
    return sizes.map((size) => clamp(Math.floor(size / this.camera.magnification), SMALLEST_ROOM, LARGEST_ROOM));
  }

  // An exported page has no room to report, and nor has a graph that is hidden.
  roomFits() {
    const { room } = this.view;
    if (!room || !this.stage.clientWidth) return true;
    return this.room().every((size, axis) => room[axis] <= size && size <= room[axis] + ROOM_SLACK / this.camera.magnification);
  }

  // A server that will not take the room answers with another scene that does not fit, so the tries are counted.
  reportRoom(wait = SETTLE_MS) {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      if (this.roomFits() || this.reports >= MOST_REPORTS) return;
      this.reports += 1;
      this.send({});
      this.reportRoom(RETRY_MS); // of two graphs that report at once, one may not be heard
    }, wait);
  }

  // Whether the size changed.
  sizeCanvas() {
    const size = [this.stage.clientWidth, this.stage.clientHeight];
    if (size.includes(0) || String(size) === this.size) return false;
    this.size = String(size);
    this.camera.resize(...size);
    return true;
  }

  resize() {
    if (!this.data) return;
    this.readTheme();
    this.fillCrumbs();
    if (this.sizeCanvas()) this.reports = 0;
    this.aim();
    this.repaint();
    this.reportRoom();
  }

  // Where the camera looks.

  areas() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const top = this.crumbs.offsetHeight;
    const clear = [0, top, width, height];
    if (!this.panel.hidden && this.panel.offsetLeft) clear[2] = this.panel.offsetLeft;
    else if (!this.panel.hidden) clear[3] = this.panel.offsetTop;
    // Even a hidden graph's areas are not empty, so that no scale is zero.
    const area = ([left, top, right, bottom]) => [left, top, Math.max(right, left + 1), Math.max(bottom, top + 1)];
    return { whole: area([0, 0, width, height]), belowCrumbs: area([0, top, width, height]), clear: area(clear) };
  }

  // Nodes that should stay where they are on the stage: the one just folded, the selected one, and then any in sight.
  landmarks() {
    if (!this.data) return [];
    const nodes = [this.nodes.get(this.view.selected), ...this.data.nodes].filter(Boolean);
    const inSight = this.camera.mode === "free" ? nodes.filter((node) => this.camera.sees(node)) : [];
    return [this.anchor, ...inSight.map((node) => this.landmark(node))].filter(Boolean);
  }

  landmark(node) {
    return { id: node.id, pixel: this.camera.onStage(node) };
  }

  // The nodes have moved. With no landmark left to hold on to, the camera starts afresh.
  follow(landmarks) {
    const kept = landmarks.find(({ id }) => this.nodes.has(id));
    if (!kept) this.camera.mode = "home";
    else if (this.camera.mode === "free") this.camera.put(this.nodes.get(kept.id), kept.pixel);
    this.aim();
  }

  aim() {
    const { camera } = this;
    const wanted = this.nodes.get(this.anchor?.id ?? this.data.current) ?? this.data.nodes[0];
    if (camera.mode === "fit") camera.fit();
    else if (camera.mode === "home") camera.goHome(wanted);
    else camera.zoom(1); // the limits may have changed
    if (camera.mode === "home") camera.reveal(wanted);
    this.revealSelected();
  }

  revealSelected() {
    const node = this.nodes.get(this.view.selected);
    if (node) this.camera.reveal(node);
  }

  // The buttons zoom on the selected node, if it is in sight.
  zoom(factor) {
    const node = this.nodes.get(this.view.selected);
    const onNode = node && this.camera.sees(node);
    this.camera.zoom(factor, onNode ? this.camera.onStage(node) : undefined);
    if (onNode) this.camera.reveal(node);
  }

  // What the user does.

  listed() {
    return this.list.value === "" ? null : Number(this.list.value);
  }

  // vis-network takes a node that we draw for a small square, which would miss its ends and its pills.
  nodeAt({ x, y }) {
    const { node: height, pill } = this.data.sizes;
    return this.data.nodes.find((node) => Math.abs(x - node.x) <= node.breadth / 2 && Math.abs(y - node.y) <= height / 2 + pill);
  }

  isSecondClick(event) {
    const first = this.firstClick?.event;
    if (!first) return false;
    const soon = event.detail === 2 || event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
    return soon && distance(event, first) <= (CLICK_SLOP[this.pressed?.pointerType] ?? CLICK_SLOP.mouse);
  }

  click(event) {
    const first = this.firstClick;
    const second = this.isSecondClick(event);
    this.firstClick = null;
    if (second) {
      // Whatever is under the pointer by now, this is meant for the node that the first click hit.
      event.preventDefault();
      event.stopPropagation();
      if (first.foldable) this.toggle(first.landmark.id, { selected: null }, first.landmark);
    } else if (this.pressed && this.canvas.contains(event.target)) {
      this.clickCanvas(event);
    }
  }

  clickCanvas(event) {
    const point = this.network.DOMtoCanvas({ x: event.offsetX, y: event.offsetY });
    const node = this.nodeAt(point);
    const onBadge = node?.folded && point.y > node.y + this.data.sizes.node / 2 - 2;
    if (node) this.firstClick = { event, landmark: this.landmark(node), foldable: !onBadge && !node.elided };
    if (onBadge) this.toggle(node.id);
    else this.select(node?.id ?? null);
  }

  select(id) {
    if (id === this.view.selected) return;
    const node = this.nodes.get(id);
    if (node?.elided) return this.focus(this.data.edges.find((edge) => edge.to === id).from);
    this.change({ selected: id });
    this.network.redraw();
  }

  toggle(id, also = {}, landmark = null) {
    const node = this.nodes.get(id);
    if (!node?.fork) return;
    // A saved page has no server to lay out a new view, but it carries one for each folded node.
    if (!this.view.folded) return node.folded && this.focus(id);
    this.anchor = landmark ?? this.landmark(node); // what was clicked stays under the pointer
    const set = (ids, member) => ids.filter((other) => other !== id).concat(member ? [id] : []);
    this.change({ opened: set(this.view.opened, node.folded), folded: set(this.view.folded, !node.folded), ...also });
  }

  focus(id) {
    this.change({ focus: id, selected: null, ...(this.view.folded && { opened: [], folded: [] }) });
  }

  clickOverview({ offsetX, offsetY }) {
    const { unit, topOf } = this.overviewGrid();
    const under = ([, start, span, depth]) => span > 1 && topOf(depth) <= offsetY && start * unit <= offsetX && offsetX < (start + span) * unit;
    this.focus(this.data.blocks.findLast(under)?.[0] ?? 0);
  }

  key(event) {
    const { nodes, edges } = this.data;
    const node = this.nodes.get(this.view.selected);
    const level = nodes.filter((other) => other.y === node?.y);
    const moves = {
      ArrowUp: () => edges.find((edge) => edge.to === node.id)?.from,
      ArrowDown: () => edges.find((edge) => edge.from === node.id)?.to,
      ArrowLeft: () => level[level.indexOf(node) - 1]?.id,
      ArrowRight: () => level[level.indexOf(node) + 1]?.id,
    };
    if (event.key === "Escape") this.select(null);
    else if (event.key === "Enter") this.toggle(node?.id);
    else if (event.key in moves) this.select(node ? moves[event.key]() ?? node.id : nodes[0].id);
    else return;
    event.preventDefault();
  }
}

globalThis.TreeGraph = TreeGraph;
globalThis.dispatchEvent(new Event("tree-graph-loaded"));
