// Presses the hidden download button with this key, once Streamlit has drawn it.
const pressed = (globalThis.pressedDownloads ??= new Set());

export default function ({ data: key }) {
  const timer = setInterval(() => {
    const button = document.querySelector(`.st-key-${key} button:enabled`);
    if (!button) return;
    clearInterval(timer);
    if (!pressed.has(key)) button.click();
    pressed.add(key);
  }, 20);
  return () => clearInterval(timer);
}
