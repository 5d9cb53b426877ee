// The brief passage from one drawing of a tree to the next: nodes glide, and what is cut fades.
const MOTION_MS = 160;
const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

// A pose is the `nodes` and `edges` as drawn, with the camera's `scale` and the pixel of the tree's `origin`.
class Motion {
  constructor(from) {
    this.from = from;
    this.start = performance.now();
  }

  // From 0 to 1, quick at first, so that a held slider is answered at once.
  get share() {
    return 1 - (1 - Math.min((performance.now() - this.start) / MOTION_MS, 1)) ** 2;
  }

  towards(to) {
    const { from, share } = this;
    const mix = (was, now) => was + (now - was) * share;
    const mixPoints = (was, now) => ({ x: mix(was.x, now.x), y: mix(was.y, now.y) });
    const mixCurves = (was, now) => ({ curve: now.curve.map((part, place) => (place < 4 ? mix(was.curve[place], part) : part)) });
    const blend = (before, after, key, mixPlaces) => {
      const old = new Map(before.map((each) => [each[key], each]));
      const staying = after.map((now) => {
        const was = old.get(now[key]) ?? { ...now, fade: 0 };
        old.delete(now[key]);
        return { ...now, ...mixPlaces(was, now), fade: mix(was.fade, now.fade) };
      });
      const leaving = [...old.values()].map((was) => ({ ...was, fade: mix(was.fade, 0) }));
      return [...leaving.filter(({ fade }) => fade > 0.05), ...staying];
    };
    return {
      nodes: blend(from.nodes, to.nodes, "id", mixPoints),
      edges: blend(from.edges, to.edges, "to", mixCurves),
      scale: mix(from.scale, to.scale),
      origin: mixPoints(from.origin, to.origin),
    };
  }
}
