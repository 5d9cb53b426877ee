// Drives the graph in an exported page, from the views that page.py laid out beforehand.
const graph = new TreeGraph(document.body, show);

function show({ focus, selected }) {
  let top = focus in tree.parents ? focus : 0;
  while (!(top in tree.scenes)) top = tree.parents[top];
  if (top !== focus && focus in tree.parents) selected = focus;
  const view = { focus: top, selected };
  graph.show({ ...tree.scenes[top], ...tree.surroundings, view, frame: top, inspector: tree.panels[selected] });
}

show({ focus: 0, selected: null });
