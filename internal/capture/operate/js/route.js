// Asks a single-page app's router for an address, as the browser's Forward button would.
(
  /** @param {string} address */
  function route(address) {
    const oldURL = location.href;
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate", { state: null }));
    if (new URL(oldURL).hash !== location.hash) dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
  }
);
