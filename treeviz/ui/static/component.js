// The dashboard's graph component: hands each rerun's scene to one lasting TreeGraph.
export default function ({ data: bytes, parentElement, setTriggerValue }) {
  const data = Object.assign(...JSON.parse(new TextDecoder().decode(bytes)));
  const show = () => {
    parentElement.graph ??= new TreeGraph(parentElement, (view) => parentElement.send(view));
    parentElement.send = (view) => setTriggerValue("view", { ...view, about: data.about });
    parentElement.graph.frame.style.setProperty("--height", data.height);
    parentElement.graph.ofRun = data; // for follower.js to come back to
    parentElement.graph.show(data);
  };
  if (globalThis.TreeGraph) show();
  else addEventListener("tree-graph-loaded", show, { once: true });

  // Streamlit also calls this for a run that the next has overtaken, though the component stays.
  return () => setTimeout(() => {
    removeEventListener("tree-graph-loaded", show);
    if (parentElement.isConnected) return;
    parentElement.graph?.destroy();
    parentElement.graph = null;
  });
}
