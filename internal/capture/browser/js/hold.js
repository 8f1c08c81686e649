// For a full-page picture Chromium shrinks the window to one pixel and back. This
// keeps the page from answering with resize handlers, transitions and entrances.
// It also runs before the page's scripts, so that its listener is the first.
(
  /** @param {boolean} still false to let the page go again */
  function hold(still) {
    const world = /** @type {Record<symbol, CSSStyleSheet>} */ (/** @type {unknown} */ (globalThis));
    const key = Symbol.for("esb.hold"); // an element's id would shadow a name
    if (!world[key]) {
      const sheet = world[key] = new CSSStyleSheet();
      sheet.replaceSync("esb-own {} *, ::before, ::after { transition: none !important; animation-duration: 0s !important; animation-delay: 0s !important }");
      addEventListener("resize", (event) => { if (document.adoptedStyleSheets.includes(sheet)) event.stopImmediatePropagation(); });
    }
    const others = document.adoptedStyleSheets.filter((sheet) => sheet !== world[key]);
    document.adoptedStyleSheets = still ? [...others, world[key]] : others;
  }
);
