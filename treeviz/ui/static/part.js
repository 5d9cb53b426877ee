// Hands each run of a component to one lasting object. Its class came with the shell's scripts, and need not come again.
export default function ({ name, parentElement, data: bytes, setStateValue, setTriggerValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const update = () => {
    parentElement.lasting ??= new treevizParts[name](parentElement, data);
    Object.assign(parentElement.lasting, { setStateValue, setTriggerValue }).update(data);
  };
  if (globalThis.treevizParts) update();
  else addEventListener("parts-loaded", update, { once: true });

  // Streamlit also calls this for a run that the next has overtaken, though the component stays.
  return () => setTimeout(() => {
    removeEventListener("parts-loaded", update);
    if (parentElement.isConnected) return;
    parentElement.lasting?.destroy();
    parentElement.lasting = null;
  });
}
