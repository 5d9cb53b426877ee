// Shows a scene from network.py. Python decides what is visible and where; this pans, zooms and reports clicks.
(() => {
  const IMAGE_SCALE = 3;
  const PALETTE = ["ink", "muted", "line", "paper", "accent", "cut"];

  // Users' text only ever enters the page as a text node.
  function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function button(text, title, onclick) {
    return element("button", { type: "button", title, ariaLabel: title, onclick }, text);
  }

  function drawRect(pen, paint, [x, y, width, height, radius, fill, strength, stroke, thickness, dashed], fade) {
    pen.beginPath();
    pen.roundRect(x, y, width, height, radius);
    if (fill) {
      pen.globalAlpha = fill === "paper" ? 1 : fade * strength;
      pen.fillStyle = paint(fill);
      pen.fill();
    }
    if (stroke) drawStroke(pen, paint(stroke), thickness, dashed, fade);
  }

  function drawStroke(pen, colour, thickness, dashed, fade) {
    Object.assign(pen, { globalAlpha: fade, strokeStyle: colour, lineWidth: thickness });
    pen.setLineDash(dashed ? [4, 3] : []);
    pen.stroke();
  }

  function drawText(pen, paint, [text, x, y, size, weight, fill, room], fade, family) {
    Object.assign(pen, { globalAlpha: fade, fillStyle: paint(fill), textAlign: "center", textBaseline: "middle" });
    pen.font = `${weight} ${size}px ${family}`;
    pen.fillText(text, x, y + 0.5, room);
  }

  function drawCurve(pen, paint, [x1, y1, x2, y2, stroke, thickness, dashed], fade) {
    pen.beginPath();
    pen.moveTo(x1, y1);
    pen.bezierCurveTo(x1, y2 - (y2 - y1) / 4, x2, y1 + (y2 - y1) / 4, x2, y2);
    drawStroke(pen, paint(stroke), thickness, dashed, dashed ? Math.min(1, 2 * fade) : fade);
  }

  // The centre that shows `wanted` without scrolling past `low` or `high`.
  function centred(low, high, span, wanted) {
    if (high - low <= span) return (low + high) / 2;
    return Math.min(Math.max(wanted, low + span / 2), high - span / 2);
  }

  class TreeGraph {
    // `ask` is given the view that the user now wants; the answer comes back through `show`.
    constructor(root, ask) {
      this.ask = ask;
      this.nodes = new Map();
      this.build(root);
      this.visNodes = new vis.DataSet();
      this.network = new vis.Network(this.canvas, { nodes: this.visNodes, edges: [] }, {
        autoResize: false,
        physics: false,
        layout: { improvedLayout: false },
        interaction: { dragNodes: false, selectable: false },
        nodes: { ctxRenderer: (node) => this.renderNode(node) },
      });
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
        button("Fit", "Fit the tree to the window", () => this.goHome(0)));
      this.stage = element("div", { className: "stage" }, this.canvas, this.crumbs, this.panel);
      this.frame = element("div", { className: "tree-graph" }, this.stage,
        element("footer", {}, this.legend, this.overview, tools), ...this.swatches);
      this.frame.graph = this;
      root.append(this.frame);
    }

    listen() {
      this.network.on("beforeDrawing", (pen) => this.drawEdges(pen));
      this.network.on("click", (event) => this.click(event));
      this.network.on("doubleClick", () => this.onBadge || this.toggle(this.view.selected, { selected: null }));
      for (const gesture of ["zoom", "dragEnd"]) this.network.on(gesture, () => (this.moved = true));
      this.canvas.onpointermove = (event) => {
        const node = this.nodeAt(this.network.DOMtoCanvas({ x: event.offsetX, y: event.offsetY }));
        this.canvas.title = node?.says ?? "";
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
      this.network.destroy();
      this.frame.remove();
      this.data = null;
    }

    show(data) {
      const before = this.data;
      this.data = data;
      this.view = data.view;
      this.nodes = new Map(data.nodes.map((node) => [node.id, node]));
      this.readTheme();
      const places = JSON.stringify(data.nodes.map(({ id, x, y, breadth }) => [id, x, y, breadth]));
      const anchor = this.nodes.get(this.anchor?.id);
      if (places !== this.places) {
        this.places = places;
        this.visNodes.clear();
        this.visNodes.add(data.nodes.map(({ id, x, y, shape }) => ({ id, x, y, shape })));
        if (before?.frame !== data.frame || !this.moved) this.goHome();
        else if (anchor) this.pan(anchor.x - this.anchor.x, 0); // what was clicked stays under the pointer
      }
      this.anchor = null;
      this.fillSurroundings();
      this.repaint();
      if (before && data.snapshot > before.snapshot) this.saveImage();
      if (!before) this.resize();
    }

    change(wanted) {
      this.view = { ...this.view, ...wanted };
      this.ask(this.view);
    }

    // Drawing.

    readTheme() {
      const colours = this.swatches.map((swatch) => getComputedStyle(swatch).color);
      this.paint = (colour) => colours[PALETTE.indexOf(colour)] ?? colour;
      this.family = getComputedStyle(this.frame).fontFamily;
    }

    repaint() {
      if (!this.data) return;
      this.readTheme();
      this.network.redraw();
      this.drawOverview();
    }

    drawEdges(pen) {
      pen.save();
      for (const edge of this.data?.edges ?? []) drawCurve(pen, this.paint, edge.curve, edge.fade);
      pen.restore();
    }

    renderNode({ ctx: pen, id }) {
      const node = this.nodes.get(id);
      if (!node) return { drawNode() {}, nodeDimensions: { width: 0, height: 0 } };
      const drawNode = () => this.drawNode(pen, node, id === this.view.selected);
      return { drawNode, nodeDimensions: { width: node.breadth, height: this.data.sizes.node } };
    }

    drawNode(pen, node, selected) {
      const height = this.data.sizes.node;
      pen.save();
      pen.translate(node.x, node.y);
      if (selected) {
        const ring = [-node.breadth / 2 - 4, -height / 2 - 4, node.breadth + 8, height + 8, 10];
        drawRect(pen, this.paint, [...ring, "accent", 0.25, "accent", 2, false], 1);
      }
      for (const shape of node.shapes) {
        (typeof shape[0] === "string" ? drawText : drawRect)(pen, this.paint, shape, node.fade, this.family);
      }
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
      const { target, classes, tags, crumbs, nodes, cuts } = this.data;
      const entry = (mark, text) => element("span", { title: text }, mark, element("bdi", {}, text));
      this.legend.replaceChildren(
        element("b", { title: target }, target),
        ...classes.map(([name, colour]) => entry(element("i", { style: `background: ${colour}` }), name)),
        ...(cuts.length ? [entry(element("i", { className: "cut" }), "cut")] : []),
        ...(nodes.some((node) => node.folded) ? [entry(element("small", {}, "+n"), "nodes folded")] : []),
        ...Object.entries(tags).map(([tag, meaning]) => entry(element("em", {}, tag), meaning)));
      this.crumbs.replaceChildren(...crumbs.map(([id, text]) => button(text, `Go up to ${text}`, () => this.focus(id))));
      const levels = [...new Set(nodes.map((node) => node.y))].sort((a, b) => a - b);
      this.list.replaceChildren(new Option("Nodes", ""),
        ...nodes.map((node) => new Option("\u2003".repeat(levels.indexOf(node.y)) + node.says.slice(0, 120), node.id)));
      this.list.value = this.nodes.has(this.view.selected) ? this.view.selected : "";
      this.fillPanel();
    }

    fillPanel() {
      const { selected } = this.view;
      const node = this.nodes.get(selected);
      this.panel.hidden = !this.data.inspector;
      const content = JSON.stringify([this.data.inspector, node?.folded, this.data.nodes[0].id]);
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
      if (node) this.keepClear(node);
    }

    // The panel changes sides rather than cover the node that it describes.
    keepClear(node) {
      const { x } = this.network.canvasToDOM(node);
      const reach = this.panel.offsetWidth + (node.breadth * this.network.getScale()) / 2;
      if (x > this.stage.clientWidth - reach) this.panel.classList.add("left");
      else if (x < reach) this.panel.classList.remove("left");
    }

    // The view as it is, drawn again sharp enough for a slide. Each leaf names its class, so it needs no legend.
    saveImage() {
      const { clientWidth: width, clientHeight: height } = this.stage;
      const image = element("canvas", { width: width * IMAGE_SCALE, height: height * IMAGE_SCALE });
      const pen = Object.assign(image.getContext("2d"), { fillStyle: this.paint("paper") });
      pen.fillRect(0, 0, image.width, image.height);
      const [origin, scale] = [this.network.canvasToDOM({ x: 0, y: 0 }), this.network.getScale() * IMAGE_SCALE];
      pen.setTransform(scale, 0, 0, scale, origin.x * IMAGE_SCALE, origin.y * IMAGE_SCALE);
      this.drawEdges(pen);
      for (const node of this.data.nodes) this.drawNode(pen, node, false);
      element("a", { href: image.toDataURL("image/png"), download: "tree.png" }).click();
    }

    // The camera.

    resize() {
      const room = [this.stage.clientWidth, this.stage.clientHeight];
      if (!this.data || !room[0] || !room[1]) return;
      this.network.setSize(`${room[0]}px`, `${room[1]}px`);
      if (!this.moved) this.goHome();
      this.repaint();
      clearTimeout(this.settling);
      const misfit = (size, axis) => size < this.view.room[axis] || size > this.view.room[axis] + 60;
      this.settling = setTimeout(() => this.data && this.view.room && room.some(misfit) && this.change({ room }), 120);
    }

    goHome(smallest = this.data.sizes.readable) {
      const [left, top, right, bottom] = this.data.bounds;
      const { clientWidth: width, clientHeight: height } = this.stage;
      const scale = Math.max(Math.min(width / (right - left), height / (bottom - top), this.data.sizes.largest), smallest, 0.01);
      const wanted = this.nodes.get(this.anchor?.id ?? this.data.current) ?? this.data.nodes[0];
      const position = { x: centred(left, right, width / scale, wanted.x), y: centred(top, bottom, height / scale, wanted.y) };
      // A tree that is still growing hangs from the top, so that it does not jump at each step.
      if (this.data.growing && bottom - top < height / scale) position.y = top + height / scale / 2;
      this.network.moveTo({ position, scale });
      this.moved = scale < this.data.sizes.readable;
    }

    pan(right, down) {
      const { x, y } = this.network.getViewPosition();
      this.network.moveTo({ position: { x: x + right, y: y + down } });
    }

    zoom(factor) {
      this.network.moveTo({ scale: this.network.getScale() * factor });
      this.moved = true;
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

    click({ pointer }) {
      const node = this.nodeAt(pointer.canvas);
      this.onBadge = node?.folded && pointer.canvas.y > node.y + this.data.sizes.node / 2 - 2;
      if (this.onBadge) this.toggle(node.id);
      else this.select(node?.id ?? null);
    }

    select(id) {
      if (id === this.view.selected) return;
      const node = this.nodes.get(id);
      if (node?.elided) return this.focus(this.data.edges.find((edge) => edge.to === id).from);
      this.change({ selected: id });
      const { x, y } = node ? this.network.canvasToDOM(node) : { x: 0, y: 0 };
      if (x < 0 || y < 0 || x > this.stage.clientWidth || y > this.stage.clientHeight) {
        this.network.moveTo({ position: { x: node.x, y: node.y } });
      }
      this.network.redraw();
    }

    toggle(id, also = {}) {
      const node = this.nodes.get(id);
      if (!node?.fork) return;
      // A saved page has no server to lay out a new view, but it carries one for each folded node.
      if (!this.view.folded) return node.folded && this.focus(id);
      this.anchor = node;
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
})();
