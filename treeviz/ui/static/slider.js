
// One slider of slider.py. It tells the Follower of every move, and Streamlit only of the value that it ends on.
const KEY_PAUSE_MS = 200;

class Slider {
  // The values that sliders have been moved to, by name. Python may not have them yet.
  static moved = new Map();
  // A value that Python respells or refuses comes back in a new slider, which takes over the focus.
  static typedIn = null;

  constructor(root, { name, label, help, unset, value }) {
    this.name = name;
    this.value = this.sent = value;
    this.range = element("input", { type: "range", min: 0, ariaLabel: label, ariaDescription: help });
    this.box = element("input", { type: "text", size: 5, inputMode: "decimal", autocomplete: "off", ariaLabel: `${label}, typed` });
    this.tick = element("input", { type: "checkbox" });
    this.unset = element("span", {});
    this.frame = element("div", { className: "tv-slider" }, element("span", { title: help }, label), this.box, this.range);
    if (unset) this.frame.append(element("label", {}, this.tick, this.unset));
    root.append(this.frame);
    this.listen();
    if (Slider.typedIn === name && document.activeElement === document.body) this.box.focus();
  }

  listen() {
    const { range, box, tick } = this;
    range.oninput = () => this.move(this.stops[range.value]);
    range.onpointerdown = () => (this.isHeld = true);
    range.onpointerup = range.onpointercancel = range.ontouchend = range.onblur = () => this.release();
    box.onfocus = () => box.select();
    box.onkeydown = ({ key }) => (Slider.typedIn = key === "Enter" ? this.name : null);
    box.onchange = () => this.enter(box.value.trim());
    tick.onchange = () => this.enter(tick.checked ? "" : this.stops[range.value]);
  }

  update(data) {
    this.data = data;
    // The stops include a typed value, and must not shift under the thumb.
    if (!this.isHeld && (!this.stops || data.value === this.value)) this.stops = data.stops;
    this.show();
    if (document.activeElement !== this.box || !this.box.value) this.box.value = this.value;
  }

  show() {
    const { range, stops, value } = this;
    const { unset, chosen, nearest } = this.data;
    const place = stops.indexOf(value || nearest);
    range.max = stops.length - 1;
    if (place >= 0) range.value = place;
    range.style.setProperty("--share", range.value / range.max);
    this.tick.checked = !value;
    this.unset.textContent = !value && chosen ? `${unset}: ${chosen}` : unset;
    range.ariaValueText = value || this.unset.textContent;
    this.box.placeholder = unset ? "auto" : "";
  }

  move(value) {
    this.value = this.box.value = value;
    this.show();
    Slider.moved.set(this.name, this);
    this.frame.ariaBusy = true;
    Follower.current?.follow();
    clearTimeout(this.pausing);
    if (!this.isHeld) this.pausing = setTimeout(() => this.release(), KEY_PAUSE_MS);
  }

  release() {
    this.isHeld = false;
    if (this.value !== this.sent) Follower.current?.hurry();
    this.commit();
  }

  enter(value) {
    this.value = this.box.value = value;
    this.show();
    Slider.moved.delete(this.name);
    this.commit();
  }

  commit() {
    clearTimeout(this.pausing);
    if (this.value !== this.sent) this.setStateValue("value", (this.sent = this.value));
    this.frame.ariaBusy = null;
  }

  destroy() {
    clearTimeout(this.pausing);
    if (Slider.moved.get(this.name) === this) Slider.moved.delete(this.name);
    Follower.current?.follow();
    this.frame.remove();
  }
}
