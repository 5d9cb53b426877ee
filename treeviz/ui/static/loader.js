
// Streamlit adds a history entry for each change of a setting, which would trap the Back button.
const push = history.pushState;
history.pushState = function (state, title, url) {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  (samePage ? history.replaceState : push).call(this, state, title, url);
};

export default () => {};
