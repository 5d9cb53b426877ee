
// Shows a new figure on the accuracy chart. Plotly takes longer for that than all the rest of a frame, so while only
// the dots' places and labels differ they are moved in its drawing, and it redraws once they rest.
const REST_MS = 250;

class Chart {
  constructor(selector) {
    this.selector = selector;
  }

  show(figure) {
    const plot = document.querySelector(this.selector);
    this.figure = figure;
    this.isMoved = true;
    if (!plot?._fullLayout || outline(plot) !== outline(figure)) return this.rest();
    moveDots(plot, figure.data);
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.rest(), REST_MS);
  }

  rest() {
    const plot = document.querySelector(this.selector);
    clearTimeout(this.resting);
    if (this.isMoved && plot?.layout) {
      const { template, title, width } = plot.layout; // as Streamlit has styled them
      const { data, layout } = structuredClone(this.figure); // plotly writes to it
      Plotly.react(plot, data, { ...layout, template, title, width });
    }
    this.isMoved = false;
  }

  destroy() {
    clearTimeout(this.resting);
  }
}

function outline({ data, layout: { xaxis, margin, showlegend } }) {
  const labels = data.map(({ text }) => text?.map(Boolean));
  return String([xaxis.range, margin.l, margin.r, showlegend, labels]);
}

function moveDots(plot, traces) {
  plot.querySelectorAll(".scatterlayer .trace").forEach((drawn, number) => {
    const { x, text, textposition } = traces[number];
    const pixels = x.filter((value) => value !== null).map((value) => plot._fullLayout.xaxis.l2p(value));
    drawn.querySelectorAll(".point").forEach((dot, row) => {
      dot.setAttribute("transform", dot.getAttribute("transform").replace(/\(.*,/, `(${pixels[row]},`));
    });
    drawn.querySelectorAll(".js-line").forEach((join, row) => {
      const { y } = join.getPointAtLength(0);
      join.setAttribute("d", `M${pixels[2 * row]},${y}H${pixels[2 * row + 1]}`);
    });
    drawn.querySelectorAll(".textpoint").forEach((point, row) => {
      if (!text[row]) return;
      const isLeft = textposition[row].endsWith("left");
      point.setAttribute("transform", point.getAttribute("transform").replace(/\(-?/, isLeft ? "(-" : "("));
      point.firstChild.setAttribute("text-anchor", isLeft ? "end" : "start");
      point.firstChild.setAttribute("x", pixels[row]);
      const bold = point.querySelector("tspan");
      if (bold) bold.textContent = text[row].replace(/<.*?>/g, "").trim();
    });
  });
}
