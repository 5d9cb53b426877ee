// A line to drag across the chart of thresholds. Python has worked out every stop; this only finds the nearest.
const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };
const PLOT = ".js-plotly-plot";
const STRIDE = 10; // with Shift

class Threshold {
  constructor(root) {
    this.chart = root.closest(".st-key-cutting");
    this.test = element("bdi");
    this.gain = element("b");
    this.sides = [element("span", { className: "below" }), element("span", { className: "above" })];
    this.reading = element("div", { className: "reading" }, this.test, this.gain);
    this.line = element("div", { className: "line" }, ...this.sides, element("i", { className: "grip" }), element("i", { className: "mark" }));
    this.frame = element("div", { className: "tv-threshold", role: "slider", tabIndex: 0, ariaLabel: "Threshold", hidden: true }, this.line, this.reading);
    root.append(this.frame);
    this.listen();
  }

  listen() {
    const { frame } = this;
    frame.onpointerdown = (event) => {
      if (event.button) return;
      frame.setPointerCapture(event.pointerId);
      this.drag(event);
    };
    frame.onpointermove = (event) => frame.hasPointerCapture(event.pointerId) && this.drag(event);
    frame.onpointerup = () => this.tell();
    frame.onpointercancel = () => this.move(this.told); // the finger was scrolling the page
    frame.onkeydown = (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.move(this.index + KEYS[event.key] * (event.shiftKey ? STRIDE : 1));
      this.tell();
    };
    // Plotly draws later than this does, and again when the window changes. Only the chart's changes count, since a
    // line and the one that replaces it would otherwise answer each other for ever.
    this.observer = new MutationObserver((changes) => changes.some(({ target }) => target.closest(PLOT)) && this.show());
    this.observer.observe(this.chart, { subtree: true, childList: true, attributeFilter: ["d", "width"] });
  }

  // Any other hand that changes the value brings a new component, so only the first run sets it.
  update(data) {
    const place = this.stops?.[this.index].place ?? data.place;
    const told = this.stops?.[this.told].place ?? data.place;
    this.name = data.name;
    this.stops = data.stops;
    this.told = this.nearest((stop) => stop.place - told);
    this.move(this.nearest((stop) => stop.place - place));
  }

  nearest(distanceOf) {
    const distances = this.stops.map((stop) => Math.abs(distanceOf(stop)));
    return distances.indexOf(Math.min(...distances));
  }

  get axes() {
    const layout = this.chart.querySelector(PLOT)?._fullLayout;
    return layout?.xaxis?._length && layout.yaxis2 ? { across: layout.xaxis, gains: layout.yaxis, strip: layout.yaxis2 } : null;
  }

  drag({ clientX }) {
    const pixel = clientX - this.frame.getBoundingClientRect().left;
    const { across } = this.axes;
    this.move(this.nearest((stop) => across._offset + across.l2p(stop.threshold) - pixel));
  }

  move(index) {
    this.index = Math.min(Math.max(index, 0), this.stops.length - 1);
    this.show();
  }

  tell() {
    if (this.index !== this.told) this.setStateValue("place", this.stops[this.index].place);
    this.told = this.index;
  }

  show() {
    const { frame, axes, stops } = this;
    frame.hidden = !axes;
    if (!axes) return;
    const stop = stops[this.index];
    this.test.textContent = `${this.name} ≤ ${stop.text}`;
    this.gain.textContent = `gain ${stop.shown}`;
    this.sides.forEach((side, place) => (side.textContent = stop.sides[place].toLocaleString("en")));
    Object.assign(frame, { ariaValueMin: 1, ariaValueMax: stops.at(-1).place, ariaValueNow: stop.place });
    frame.ariaValueText = `${this.test.textContent}, ${this.gain.textContent}`;

    const { across, gains, strip } = axes;
    const pixels = {
      x: across._offset + Math.min(Math.max(across.l2p(stop.threshold), 0), across._length), // it may be beyond the strip
      top: strip._offset,
      gap: (strip._offset + strip._length + gains._offset) / 2,
      gain: gains._offset + gains.l2p(stop.gain),
      bottom: gains._offset + gains._length,
      reading: this.reading.offsetWidth,
    };
    for (const [name, length] of Object.entries(pixels)) frame.style.setProperty(`--${name}`, `${length}px`);
  }

  destroy() {
    this.observer.disconnect();
    this.frame.remove();
  }
}
