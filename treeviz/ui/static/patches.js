
// The browser's side of patches.py.

// Streamlit adds a history entry for each change of a setting, which would trap the Back button.
const push = history.pushState;
history.pushState = function (state, title, url) {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  (samePage ? history.replaceState : push).call(this, state, title, url);
};

// After a lost connection Streamlit starts a new session, but does not run it, so the page would be stale and dead.
export default function ({ setTriggerValue }) {
  const app = document.querySelector("[data-testid=stApp]");
  const observer = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
