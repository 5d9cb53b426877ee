
// The browser's side of patches.py.

// Streamlit adds a history entry for each change of a setting, which would trap the Back button.
const push = history.pushState;
history.pushState = function (state, title, url) {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  (samePage ? history.replaceState : push).call(this, state, title, url);
};

// A page's link has no query, so in a new tab it would show other data and settings.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const link = target.closest?.("a[href]");
    if (link?.origin === location.origin && !link.download) link.search = location.search;
  }, true);
}

// An upload is dropped without a word if it is refused, or if its uploader goes while it is on its way.
let uploader;
for (const type of ["change", "drop"]) {
  document.addEventListener(type, ({ target }) => {
    const used = target.closest?.("[data-testid=stFileUploader]");
    if (!used) return;
    uploader = used;
    document.querySelector(".tv-unsent")?.remove();
    setTimeout(() => tellRefusal(used), 500);
  }, true);
}

const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  const file = body instanceof FormData && [...body.values()].find((part) => part instanceof File);
  const sender = uploader;
  if (file) {
    this.addEventListener("loadend", () => {
      if (!sender.isConnected || this.status >= 400) tellUnsent(`${file.name} did not arrive. Upload it again.`);
    });
  }
  send.call(this, body);
};

function tellRefusal(used) {
  const reason = used.querySelector("[data-testid=stFileChip] [role=alert]");
  if (reason) tellUnsent(`The file was not uploaded. ${reason.textContent.replace("Error: ", "")}`);
}

function tellUnsent(sentence) {
  const note = element("button", { className: "tv-unsent", role: "alert" });
  note.textContent = `${sentence} ✕`;
  note.onclick = () => note.remove();
  document.querySelector(".tv-unsent")?.remove();
  document.querySelector("[data-testid=stApp]").append(note);
}

// After a lost connection Streamlit starts a new session, but does not run it, so the page would be stale and dead.
function watchConnection(reconnected) {
  const app = document.querySelector("[data-testid=stApp]");
  const observer = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && reconnected());
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
