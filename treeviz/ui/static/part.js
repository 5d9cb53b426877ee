// Hands each run of a component to one lasting object. Its class came with the shell's scripts, and need not come again.
export default function ({ name, parentElement, data: bytes, setStateValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const update = () => (parentElement.lasting ??= new treevizParts[name](parentElement, data)).update(data, setStateValue);
  if (globalThis.treevizParts) update();
  else addEventListener("parts-loaded", update, { once: true });

  return () => {
    removeEventListener("parts-loaded", update);
    parentElement.lasting?.destroy();
    parentElement.lasting = null;
  };
}
