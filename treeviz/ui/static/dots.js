// Draws the rows on the tree graph, as a pile of dots under each node that they have reached. Lengths are in the tree's units.
const PITCHES = [13, 12, 11, 10, 9, 8, 7, 6, 5.5, 5, 4.5, 4];
const DOT_SHARE = 0.43; // of the pitch, as a radius
const CLEARANCE = 6;
const WIDEST_PILE = 190;
const TRIP_MS = 750;
const QUEUE_MS = 550;
const GLIDE_MS = 300;
const LOOK_MS = 50;
const POINTS_ON_EDGE = 10;

class Dots {
  constructor() {
    this.dots = [];
    this.draw = this.draw.bind(this);
    this.looking = setInterval(() => this.attach(), LOOK_MS);
  }

  update(data) {
    this.data = data;
    this.attach();
    if (this.graph?.data) this.graph.keepMoving();
  }

  // The graph is a component of its own, which may come later, or be made afresh.
  attach() {
    if (this.graph?.data) return;
    this.graph = graphIn(this.data.graph);
    if (!this.graph) return;
    this.graph.dots = this;
    this.graph.network.on("afterDrawing", this.draw);
    this.graph.keepMoving();
  }

  destroy() {
    clearInterval(this.looking);
    if (this.graph?.data) this.graph.network.off("afterDrawing", this.draw);
  }

  draw(pen) {
    const { graph } = this;
    if (!graph.data) return;
    const now = performance.now();
    const floor = Math.round(graph.network.DOMtoCanvas({ x: 0, y: graph.stage.clientHeight }).y);
    const basis = [this.data, graph.data, graph.camera.mode === "free" ? this.basis?.[2] : floor];
    // The scene and the dots arrive one after the other.
    if (graph.data.about === this.data.about && basis.some((part, place) => part !== this.basis?.[place])) {
      this.settle(basis[2] ?? floor, now);
      this.basis = basis;
    }

    const { nodes, edges, scale, origin } = graph.pose();
    const { x, y } = graph.network.DOMtoCanvas(origin);
    const scene = { nodes: new Map(nodes.map((node) => [node.id, node])), edges: new Map(edges.map((edge) => [edge.to, edge])) };
    pen.save();
    pen.transform(scale / graph.camera.scale, 0, 0, scale / graph.camera.scale, x, y);
    Object.assign(pen, { globalAlpha: 1, strokeStyle: graph.paint("paper") });
    for (const dot of this.dots) {
      dot.drawn = whereIs(dot, scene, now);
      if (!dot.drawn) continue;
      Object.assign(pen, { fillStyle: dot.colour, lineWidth: dot.drawn.radius / 2 });
      pen.beginPath();
      pen.arc(dot.drawn.x, dot.drawn.y, dot.drawn.radius, 0, 2 * Math.PI);
      pen.stroke();
      pen.fill();
    }
    pen.restore();
    this.isMoving = this.dots.some(({ trip }) => trip && now < trip.end);
    if (this.isMoving) graph.keepMoving();
  }

  // Give each dot its seat, and a trip there from where it was.
  settle(floor, now) {
    const { labels, resting, sample, splitting } = this.data;
    const { data: scene } = this.graph;
    const before = sample === this.sample ? this.dots : [];
    this.sample = sample;
    this.dots = labels.map((label, row) => ({ label, colour: scene.classes[label][1], node: this.shownFor(resting[row]) }));
    seat(this.dots.filter(({ node }) => node !== undefined), scene, floor);
    if (wantsLessMotion()) return;

    this.dots.forEach((dot, row) => {
      if (dot.node === undefined) return;
      const was = before[row];
      const start = now + QUEUE_MS * ((row * 0.618) % 1); // the classes leave mixed
      const way = this.wayDown(was ? was.node : splitting, dot.node);
      const isOnItsWay = was?.node === dot.node && was.trip?.way.length && now < was.trip.end;
      if (way) dot.trip = { from: was, way, start, end: start + TRIP_MS };
      else if (isOnItsWay) dot.trip = was.trip;
      else if (was?.drawn) dot.trip = { from: was, way: [], start: now, end: now + GLIDE_MS };
      if (was) was.trip = null; // it is now only a seat to leave from
    });
  }

  // The drawn node that stands for one: itself, a folded fork above it, or the other branches drawn as one.
  shownFor(resting) {
    const { nodes, data: { edges } } = this.graph;
    let id = resting;
    while (id !== undefined && !nodes.has(id)) id = this.data.parents[id];
    if (id === resting) return id;
    return edges.find(({ from, to }) => from === id && nodes.get(to).elided)?.to ?? id;
  }

  // The drawn nodes from `top` down to `end`, if that lies below it.
  wayDown(top, end) {
    const way = [end];
    while (way[0] !== top) {
      const edge = this.graph.data.edges.find(({ to }) => to === way[0]);
      if (!edge) return null;
      way.unshift(edge.from);
    }
    return way.length > 1 ? way : null;
  }
}

// Dots are all one size, the largest at which every pile fits. Only a pile that fits at none has smaller ones.
function seat(dots, scene, floor) {
  const holders = scene.nodes.filter(({ id }) => dots.some(({ node }) => node === id));
  const piles = holders.map((holder) => ({ dots: dots.filter(({ node }) => node === holder.id), rooms: roomsUnder(holder, scene, floor) }));
  const roomAt = (pitch, pile) => pile.rooms.find(({ width, depth }) => Math.floor(width / pitch) * Math.floor(depth / pitch) >= pile.dots.length);
  const shared = PITCHES.find((pitch) => piles.every((pile) => roomAt(pitch, pile))) ?? PITCHES.at(-1);
  for (const pile of piles) {
    let pitch = shared;
    while (!roomAt(pitch, pile)) pitch *= 0.9;
    const { top, width, depth, breadth } = roomAt(pitch, pile);
    const count = pile.dots.length;
    const fewestLines = Math.ceil(count / Math.floor(width / pitch));
    const neatLines = Math.min(Math.ceil(count / Math.floor(breadth / pitch)), Math.ceil(Math.sqrt(count / 2)));
    const lines = Math.max(fewestLines, Math.min(neatLines, Math.floor(depth / pitch)));
    const columns = Math.ceil(count / lines);
    // Filled a column at a time, so that the classes lie as they do in the node's bar.
    pile.dots.forEach((dot, place) => {
      dot.x = (Math.floor(place / lines) - (columns - 1) / 2) * pitch;
      dot.y = top + ((place % lines) + 0.5) * pitch;
      dot.radius = DOT_SHARE * pitch;
    });
  }
}

// The free space under a node: as wide as it is, and as wide as its neighbours allow.
function roomsUnder(holder, { nodes, sizes, bounds: [left, , right, bottom] }, floor) {
  const top = sizes.node / 2 + CLEARANCE + (holder.folded ? sizes.pill - CLEARANCE : 0);
  const beside = nodes.filter((node) => node !== holder && node.y === holder.y);
  const reaches = beside.map((node) => Math.abs(node.x - holder.x) + (holder.breadth - node.breadth) / 2 - CLEARANCE);
  const toEdge = nodes.length > 1 ? 2 * Math.min(holder.x - left, right - holder.x) : WIDEST_PILE;
  const widest = Math.max(Math.min(WIDEST_PILE, toEdge, ...reaches), holder.breadth);
  return [holder.breadth, widest].map((width) => {
    const below = nodes.filter((node) => node.y > holder.y && Math.abs(node.x - holder.x) < (node.breadth + width + CLEARANCE) / 2);
    const limit = Math.min(Math.max(floor, bottom) - 2, ...below.map((node) => node.y - sizes.node / 2 - sizes.pill));
    return { top, width, depth: Math.max(limit - holder.y - top, CLEARANCE), breadth: holder.breadth };
  });
}

function whereIs(dot, { nodes, edges }, now) {
  const seatOf = ({ node, x, y, radius }) => nodes.has(node) && { x: nodes.get(node).x + x, y: nodes.get(node).y + y, radius };
  const end = seatOf(dot);
  const { trip } = dot;
  if (!end || !trip || now >= trip.end) return end;
  const time = Math.max(now - trip.start, 0) / (trip.end - trip.start);
  const share = time * time * (3 - 2 * time);
  const start = trip.from && (seatOf(trip.from) || trip.from.drawn); // going back takes its node away
  if (!start && !time) return null; // still inside the fork
  const points = trip.way.slice(1).flatMap((node) => (edges.has(node) ? pointsOn(edges.get(node).curve) : []));
  const radius = start ? start.radius + (end.radius - start.radius) * share : end.radius;
  return { ...along([start, ...points, end].filter(Boolean), share), radius };
}

function between(one, other, share) {
  return { x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share };
}

// The curve that the graph draws for an edge.
function pointsOn([x1, y1, x2, y2]) {
  const bezier = (a, b, c, d, t) => (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t ** 2 * c + t ** 3 * d;
  const bend = (y2 - y1) / 4;
  return Array.from({ length: POINTS_ON_EDGE + 1 }, (_, point) => {
    const t = point / POINTS_ON_EDGE;
    return { x: bezier(x1, x1, x2, x2, t), y: bezier(y1, y2 - bend, y1 + bend, y2, t) };
  });
}

function along(points, share) {
  const lengths = points.slice(1).map((point, leg) => Math.hypot(point.x - points[leg].x, point.y - points[leg].y));
  let left = share * lengths.reduce((sum, length) => sum + length, 0);
  for (const [leg, length] of lengths.entries()) {
    if (left < length) return between(points[leg], points[leg + 1], left / length);
    left -= length;
  }
  return points.at(-1);
}
