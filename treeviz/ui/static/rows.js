// The table of a node's rows, grouped by the candidate under the pointer: its column's heading, or its bar in the chart.
const SHUFFLE_MS = 260;
const BARS = ".st-key-scores";

class Rows {
  constructor(root) {
    this.table = element("table");
    this.frame = element("div", { className: "tv-rows", role: "region", tabIndex: 0, ariaLabel: "The rows here" }, this.table);
    root.append(this.frame);
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("pointermove", (event) => event.pointerType === "touch" || this.point(this.candidateAt(event)), { signal });
    addEventListener("click", (event) => this.pick(this.candidateAt(event)), { signal });
    this.frame.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && this.point(this.candidateAt(event)));
    this.frame.addEventListener("focusout", () => this.point());
  }

  update(data) {
    const content = JSON.stringify([data.columns, data.labels, data.cells, data.count, data.groupings.length]);
    const isNew = content !== this.content;
    Object.assign(this, { data, content });
    if (isNew) this.build();
    this.group(this.pointed, !isNew);
  }

  build() {
    const { count, target, columns, labels, cells, classes } = this.data;
    this.pointed = undefined;
    this.headings = columns.map(({ attribute, name }) => {
      const isCandidate = this.data.groupings.some((each) => each.attribute === attribute);
      const words = isCandidate ? element("button", { type: "button", title: `Group by ${name}` }, name) : name;
      return Object.assign(element("th", { scope: "col" }, words), { attribute });
    });
    this.lines = labels.map((label, row) => {
      const [name, colour] = classes[label];
      const line = element("tr", {}, element("td", { className: "class" }, element("i"), element("bdi", {}, name)), ...cells[row].map((cell) => element("td", { dir: "auto" }, cell)));
      line.style.setProperty("--class", colour);
      return line;
    });
    const corner = element("th", { className: "branch", scope: "col" }, count);
    this.table.replaceChildren(element("thead", {}, element("tr", {}, corner, element("th", { className: "class", scope: "col" }, target), ...this.headings)));
    this.table.style.setProperty("--columns", columns.length + 1);
    this.frame.scrollTo(0, 0);
    this.frame.style.setProperty("--heading", `${this.table.tHead.offsetHeight}px`);
  }

  // Its place among the groupings.
  candidateAt({ target, clientY }) {
    const { groupings } = this.data;
    const heading = this.headings.find((each) => each.contains(target));
    if (heading) return groupings.findIndex(({ attribute }) => attribute === heading.attribute);
    const bars = [...(target.closest?.(BARS)?.querySelectorAll(".bars .point") ?? [])];
    const bar = bars.findIndex((each) => {
      const { top, height } = each.getBoundingClientRect();
      return Math.abs(top + height / 2 - clientY) < 0.65 * height; // the gaps count too
    });
    return groupings.findIndex((each) => each.bar === bar);
  }

  point(candidate) {
    const pointed = candidate >= 0 ? candidate : undefined;
    if (pointed !== this.pointed) this.group((this.pointed = pointed), true);
  }

  pick(candidate) {
    if (candidate >= 0) this.setTriggerValue("pick", this.data.groupings[candidate].attribute);
  }

  group(pointed, isAnimated) {
    const { groupings, plain, columns } = this.data;
    const { attribute, bar, groups } = groupings[pointed ?? 0] ?? plain;
    const glides = isAnimated && !wantsLessMotion();
    const tops = glides && this.lines.map((line) => line.offsetTop);
    this.table.replaceChildren(this.table.tHead, ...groups.map((group) => this.body(group)));
    const column = columns.findIndex((each) => each.attribute === attribute);
    this.headings.forEach((heading, place) => heading.classList.toggle("tested", place === column));
    for (const line of this.lines) {
      line.querySelector(".tested")?.classList.remove("tested");
      if (column >= 0) line.cells[column + 1].classList.add("tested");
    }
    document.querySelectorAll(`${BARS} .bars .point`).forEach((each, place) => each.classList.toggle("pointed", pointed !== undefined && place === bar));
    if (column >= 0 && !this.frame.matches(":hover")) this.reveal(this.headings[column]);
    if (!glides) return;
    const shifts = this.lines.map((line, row) => tops[row] - line.offsetTop);
    shifts.forEach((shift, row) => shift && this.lines[row].animate({ translate: [`0 ${shift}px`, "0 0"] }, { duration: SHUFFLE_MS, easing: "ease-out" }));
  }

  reveal({ offsetLeft, offsetWidth }) {
    const { frame } = this;
    const [branch, label] = this.table.tHead.rows[0].cells; // these stay at the left edge
    const latest = offsetLeft - branch.offsetWidth - label.offsetWidth;
    const earliest = offsetLeft + offsetWidth - frame.clientWidth;
    frame.scrollLeft = Math.min(Math.max(frame.scrollLeft, earliest), latest);
  }

  body({ branch, counts, rows }) {
    const tally = counts.map(([label, count]) => {
      const [name, colour] = this.data.classes[label];
      return element("span", { title: name, style: `--class: ${colour}` }, element("i"), count.toLocaleString("en"));
    });
    const words = element("div", {}, element("bdi", {}, branch), ...tally);
    const heading = element("th", { className: "branch", scope: "rowgroup" }, words);
    return element("tbody", { style: `--rows: ${rows.length || 1}` }, element("tr", {}, heading), ...rows.map((row) => this.lines[row]));
  }

  destroy() {
    this.listening.abort();
    this.frame.remove();
  }
}
