// For a full-page picture Chromium shrinks the window to one pixel and back. This
// keeps the page from answering with resize handlers, transitions and entrances.
(
  /** @param {boolean} still false to let the page go again */
  function hold(still) {
    const world = /** @type {{release?: () => void}} */ (globalThis);
    world.release?.();
    if (!still) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { transition: none !important; animation-duration: 0s !important; animation-delay: 0s !important }");
    document.adoptedStyleSheets.push(sheet);
    const held = new AbortController();
    addEventListener("resize", (event) => event.stopImmediatePropagation(), { capture: true, signal: held.signal });
    world.release = () => {
      held.abort();
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }
);
