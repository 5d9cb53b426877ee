// Hands each run of a component to one lasting object of the class `Part`, which widgets.py puts before this.
export default function ({ parentElement, data: bytes, setStateValue, setTriggerValue }) {
  parentElement.lasting ??= new Part(parentElement);
  Object.assign(parentElement.lasting, { setStateValue, setTriggerValue });
  parentElement.lasting.update(JSON.parse(new TextDecoder().decode(bytes)));

  // Streamlit also calls this for a run that the next has overtaken, though the component stays.
  return () => setTimeout(() => {
    if (parentElement.isConnected) return;
    parentElement.lasting?.destroy();
    parentElement.lasting = null;
  });
}

// Users' text only ever enters the page as a text node.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function wantsLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
