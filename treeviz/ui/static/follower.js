
// Keeps a page in step with the sliders: with frames from live.py while they are ahead of the last run, and then
// with that run itself. Python has worded, scored and laid out all of it.
class Follower {
  static current = null;

  constructor() {
    Follower.current = this;
    this.chart = new Chart(".st-key-accuracy .js-plotly-plot");
  }

  update(data) {
    const { token } = this.run ?? {};
    [this.run, this.figures] = data;
    // After a lost connection, the old socket may be dead without knowing it.
    if (token !== this.run.token) this.connect();
    this.asked = null; // Streamlit may have drawn over the last frame
    this.fitHeadline(this.figures);
    this.isAhead ||= this.chart.isMoved;
    this.follow();
    this.chart.rest();
  }

  connect() {
    this.disconnect();
    this.socket = new WebSocket(new URL("live", location.href).href.replace("http", "ws"));
    this.socket.onopen = () => this.follow();
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
  }

  disconnect() {
    clearTimeout(this.pausing);
    this.isWaiting = this.pausing = this.asked = null;
    this.socket?.close();
  }

  // Null if the last run has every slider's value.
  wanted() {
    const ahead = [...Slider.moved].filter(([name, { value }]) => name in this.run.values && value !== this.run.values[name]);
    const values = Object.fromEntries(ahead.map(([name, { value }]) => [name, value]));
    return ahead.length ? JSON.stringify({ token: this.run.token, values }) : null;
  }

  // One request at a time, for the latest values. With no socket, the page follows on release.
  follow() {
    const wanted = this.wanted();
    if (!wanted) return this.showRun();
    if (this.socket.readyState === WebSocket.CLOSED) return this.connect();
    if (this.socket.readyState !== WebSocket.OPEN || this.isWaiting || this.pausing || wanted === this.asked) return;
    this.isWaiting = true;
    this.socket.send((this.asked = wanted));
  }

  // The value that a slider ends on does not wait its turn.
  hurry() {
    clearTimeout(this.pausing);
    this.pausing = null;
    this.follow();
  }

  receive({ pause, frame }) {
    const { asked } = this;
    const isHeld = [...Slider.moved.values()].some((slider) => slider.value !== slider.sent);
    this.isWaiting = false;
    if (pause && isHeld) this.pausing = setTimeout(() => this.hurry(), 1000 * pause);
    this.follow(); // the server makes the next frame while this one is drawn
    if (!asked || !this.wanted()) return;
    if (frame === "rerun") Slider.moved.forEach((slider) => slider.commit());
    else if (frame) this.paint(frame.figures, Object.assign(...frame.graph), JSON.parse(asked).values);
  }

  showRun() {
    this.asked = null;
    if (this.isAhead) this.paint(this.figures, this.graph()?.ofRun, {});
    this.isAhead = false;
  }

  graph() {
    return graphIn(this.run.graph);
  }

  paint(figures, scene, values) {
    const { headline, sizes, chart } = figures;
    const find = (selector) => document.querySelector(selector) ?? {};
    // First, since it measures the page, which is quick while nothing else has changed.
    if (scene) this.graph()?.show(scene);
    if (chart) this.chart.show(chart);
    find(".st-key-outcome h1").textContent = headline;
    if (sizes) find(".tv-size").innerHTML = sizes; // only numbers
    dispatchEvent(new CustomEvent("figures", { detail: figures })); // for the parts that only one page has
    this.fitHeadline(figures);
    this.isAhead = true;
    dispatchEvent(new CustomEvent("followed", { detail: { ...this.run.values, ...values } }));
  }

  fitHeadline({ headline }) {
    document.querySelector(".st-key-outcome")?.style.setProperty("--letters", headline.length);
  }

  destroy() {
    this.chart.destroy();
    this.disconnect();
    if (Follower.current === this) Follower.current = null;
  }
}
