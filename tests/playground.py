"""The Playground's plane in a browser. Tests and the README's animation share it."""

# The class whose shape plotly's drawing has at each place, given in the attributes' own numbers.
CLASSES_AT = """(plot, places) => {
  const { xaxis, yaxis } = plot._fullLayout;
  const fills = plot.layout.shapes.flatMap((shape, index) => shape.line.width ? [] : [index]);
  const shape = (index) => plot.querySelector(`.shapelayer path[data-index="${index}"]`);
  return places.map(([x, y]) => {
    const pixel = new DOMPoint(xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y));
    return fills.filter((index) => shape(index).isPointInFill(pixel)).map((index) => plot.data[index].name).join();
  });
}"""


class Playground:
    def __init__(self, dashboard, **link):
        self.dashboard, self.page = dashboard.open("playground", **link), dashboard.page
        self.plot, self.canvas = self.page.locator(".js-plotly-plot"), self.page.locator(".tv-plane")
        self.canvas.wait_for()
        dashboard.settle()

    def classes_at(self, places):
        return self.plot.evaluate(CLASSES_AT, places)

    def pixel(self, x, y):
        """Of a place in a generated sample."""
        box = self.canvas.bounding_box()
        return box["x"] + x / 10 * box["width"], box["y"] + (1 - y / 10) * box["height"]

    def brush(self, name):
        self.dashboard.widget("brush").locator("button").filter(has_text=name).last.click()
        self.dashboard.settle()

    def sweep(self, first, *others):
        self.page.mouse.move(*self.pixel(*first))
        self.page.mouse.down()
        for place in others:
            self.page.mouse.move(*self.pixel(*place), steps=4)
        self.page.mouse.up()

    def script(self, expression):
        return self.canvas.evaluate(f"({{ plane }}) => {expression}")
