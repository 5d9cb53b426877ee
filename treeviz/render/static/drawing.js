// Draws the shapes from shapes.py on a canvas. `paint` turns a colour's name into the theme's colour.
function drawRect(pen, paint, [x, y, width, height, radius, fill, fillOpacity, stroke, thickness, dashed], fade) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  if (fill) {
    pen.globalAlpha = fill === "paper" ? 1 : fade * fillOpacity;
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

function drawNode(pen, paint, node, height, selected, family) {
  pen.save();
  pen.translate(node.x, node.y);
  if (selected) {
    const ring = [-node.breadth / 2 - 4, -height / 2 - 4, node.breadth + 8, height + 8, 10];
    drawRect(pen, paint, [...ring, "accent", 0.25, "accent", 2, false], 1);
  }
  for (const shape of node.shapes) {
    (typeof shape[0] === "string" ? drawText : drawRect)(pen, paint, shape, node.fade, family);
  }
  pen.restore();
}

// vis-network is not given the nodes, since it misjudges the bounds of custom ones and skips them as out of sight.
function drawScene(pen, paint, { nodes, edges, sizes }, selected, family) {
  pen.save();
  for (const edge of edges) drawCurve(pen, paint, edge.curve, edge.fade);
  pen.restore();
  for (const node of nodes) drawNode(pen, paint, node, sizes.node, node.id === selected, family);
}
