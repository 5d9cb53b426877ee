// Hands each run of a component to one lasting object. Its class came with the shell's scripts, and need not come again.
export default function (component) {
  const { name, parentElement, data } = component;
  const update = () => (parentElement.lasting ??= new treevizParts[name](parentElement, data)).update(component);
  if (globalThis.treevizParts) update();
  else addEventListener("parts-loaded", update, { once: true });

  return () => {
    removeEventListener("parts-loaded", update);
    parentElement.lasting?.destroy();
    parentElement.lasting = null;
  };
}
