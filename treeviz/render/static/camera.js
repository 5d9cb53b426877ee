// Which part of the tree is in sight. An area is [left, top, right, bottom], in pixels of the stage.
const CLOSEST = 4;
const FARTHEST = 0.6; // as a share of the scale at which the whole tree fits
const LARGEST_MAGNIFIED = 1.15; // as a multiple of the magnification
const EDGE_STEP = 30;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// The centre that shows `wanted` without scrolling past `low` or `high`.
function centred(low, high, span, wanted) {
  if (high - low <= span) return (low + high) / 2;
  return clamp(wanted, low + span / 2, high - span / 2);
}

// The least shift that brings a stretch between `low` and `high`. One that is too long for that is centred.
function shiftInto(low, high, middle, reach) {
  const slack = Math.max((high - low) / 2 - reach, 0);
  const centre = (low + high) / 2;
  return clamp(middle, centre - slack, centre + slack) - middle;
}

function middleOf([left, top, right, bottom]) {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

// Points along an edge, close enough together that none of it can cross the stage unnoticed.
function pointsAlong({ curve: [x1, y1, x2, y2] }) {
  const count = Math.ceil(Math.abs(x2 - x1) / EDGE_STEP);
  return Array.from({ length: count }, (_, step) => {
    const share = step / count;
    return { x: x1 + share * (x2 - x1), y: y1 + share * (y2 - y1), breadth: 0 };
  });
}

class Camera {
  // `areas` gives the `whole` stage, the part `belowCrumbs`, and the part that is `clear` of the panel too.
  constructor(network, areas) {
    this.network = network;
    this.areas = areas;
    this.scene = null;
    // How many times the usual scale it takes to be readable, as from the back of a hall.
    this.magnification = 1;
    // "home" and "fit" follow the tree and the window. "free" stays where the user put it.
    this.mode = "home";
    network.on("zoom", ({ pointer }) => this.zoom(1, pointer));
    network.on("dragging", () => this.drag());
    // vis-network moves the view after it reports a drag, so the limit is applied just before it draws.
    network.on("initRedraw", () => this.dragged && this.limitDrag());
  }

  get scale() {
    return this.network.getScale();
  }

  onStage(point) {
    return this.network.canvasToDOM(point);
  }

  // Show a point of the tree at a pixel of the stage.
  put(point, pixel, scale = this.scale) {
    const middle = middleOf(this.areas().whole);
    const position = { x: point.x + (middle.x - pixel.x) / scale, y: point.y + (middle.y - pixel.y) / scale };
    this.network.moveTo({ position, scale });
  }

  shift({ x, y }) {
    const origin = this.onStage({ x: 0, y: 0 });
    if (Math.hypot(x, y) > 0.5) this.put({ x: 0, y: 0 }, { x: origin.x + x, y: origin.y + y });
  }

  // vis-network would also change the scale.
  resize(width, height) {
    const view = { position: this.network.getViewPosition(), scale: this.scale };
    this.network.setSize(`${width}px`, `${height}px`);
    this.network.moveTo(view);
  }

  scaleToFit(area) {
    const [left, top, right, bottom] = this.scene.bounds;
    const across = (area[2] - area[0]) / (right - left);
    const down = (area[3] - area[1]) / (bottom - top);
    return Math.min(across, down, Math.max(this.scene.sizes.largest, LARGEST_MAGNIFIED * this.magnification));
  }

  frame(area, scale, wanted) {
    const [left, top, right, bottom] = this.scene.bounds;
    const width = (area[2] - area[0]) / scale;
    const height = (area[3] - area[1]) / scale;
    const centre = { x: centred(left, right, width, wanted.x), y: centred(top, bottom, height, wanted.y) };
    // A tree that is still growing hangs from the top, so that it does not jump at each step.
    if (this.scene.growing && bottom - top < height) centre.y = top + height / 2;
    this.put(centre, middleOf(area), scale);
  }

  fit() {
    const { clear } = this.areas();
    this.mode = "fit";
    this.frame(clear, this.scaleToFit(clear), this.scene.nodes[0]);
  }

  // As much as can be read, around the `wanted` node. The panel may cover some, rather than make it all too small.
  goHome(wanted) {
    const { whole, belowCrumbs, clear } = this.areas();
    const readable = this.scene.sizes.readable * this.magnification;
    const area = this.scaleToFit(clear) >= readable ? clear : belowCrumbs;
    // A tree that was laid out to fill the stage gives up a little of its size to the crumbs, unless it is magnified.
    const smallest = this.magnification === 1 && this.scaleToFit(whole) >= 0.99 * readable ? 0 : readable;
    this.mode = "home";
    this.frame(area, Math.max(this.scaleToFit(area), smallest), wanted);
  }

  zoom(factor, pixel = middleOf(this.areas().clear)) {
    const farthest = FARTHEST * Math.min(this.scaleToFit(this.areas().clear), 1);
    this.mode = "free";
    this.put(this.network.DOMtoCanvas(pixel), pixel, clamp(this.scale * factor, farthest, CLOSEST * this.magnification));
    this.keepInSight(this.scene.nodes);
  }

  drag() {
    this.mode = "free";
    this.dragged = true;
  }

  // Edges count here, so that a long one can be followed to its node.
  limitDrag() {
    this.dragged = false;
    this.keepInSight([...this.scene.nodes, ...this.scene.edges.flatMap(pointsAlong)]);
  }

  // Half the width and height of a node with its ring and its pills, in the tree's units.
  reach(node) {
    const { node: height, pill } = this.scene.sizes;
    return { x: node.breadth / 2 + 8, y: height / 2 + pill + 2 };
  }

  shiftToShow(node, [left, top, right, bottom]) {
    const { x, y } = this.onStage(node);
    const reach = this.reach(node);
    return { x: shiftInto(left, right, x, reach.x * this.scale), y: shiftInto(top, bottom, y, reach.y * this.scale) };
  }

  sees(node) {
    const [left, top, right, bottom] = this.areas().clear;
    const { x, y } = this.onStage(node);
    return left < x && x < right && top < y && y < bottom;
  }

  // Move no more than it takes to show the whole of a node.
  reveal(node) {
    const { clear } = this.areas();
    const reach = this.reach(node);
    const largest = Math.min((clear[2] - clear[0]) / reach.x, (clear[3] - clear[1]) / reach.y) / 2;
    if (this.scale > largest) this.put(node, this.onStage(node), largest);
    this.shift(this.shiftToShow(node, clear));
  }

  // Move no more than it takes to show one of these.
  keepInSight(nodes) {
    const { clear } = this.areas();
    const length = ({ x, y }) => Math.hypot(x, y);
    const shifts = nodes.map((node) => this.shiftToShow(node, clear));
    this.shift(shifts.reduce((least, shift) => (length(shift) < length(least) ? shift : least)));
  }
}
