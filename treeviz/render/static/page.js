// Drives the graph in an exported page, from the views that page.py laid out beforehand.
const graph = new TreeGraph(document.querySelector("main"), show);

// A fork with no view of its own is cut out of the nearest view that holds it.
function sceneOf(focus) {
  let top = focus;
  while (!(top in tree.scenes)) top = tree.parents[top];
  const scene = tree.scenes[top];
  if (top === focus) return scene;
  const inside = new Set([focus]);
  for (const { id } of scene.nodes) if (inside.has(tree.parents[id])) inside.add(id);
  const nodes = scene.nodes.filter(({ id }) => inside.has(id));
  const { node: margin } = tree.surroundings.sizes;
  const bounds = [
    Math.min(...nodes.map(({ x, breadth }) => x - breadth / 2)) - margin,
    nodes[0].y - margin,
    Math.max(...nodes.map(({ x, breadth }) => x + breadth / 2)) + margin,
    Math.max(...nodes.map(({ y }) => y)) + margin,
  ];
  const edges = scene.edges.filter(({ from }) => inside.has(from));
  return { nodes, edges, bounds, crumbs: [...scene.crumbs, tree.crumbs[top]] };
}

function show({ focus, selected }) {
  // The overview also shows what pruning took away: a click there leads to the fork above the cut.
  while (focus !== 0 && !tree.forks.includes(focus)) focus = tree.parents[focus] ?? 0;
  const view = { focus, selected };
  graph.show({ ...sceneOf(focus), ...tree.surroundings, view, frame: focus, inspector: tree.panels[selected] });
}

show({ focus: 0, selected: null });
