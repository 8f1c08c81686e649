// Reads the page for its tree, and leaves a function for open.js.
(
  /**
   * @param {Tree.Parts} parts
   * @param {Record<string, string> | null} foreign null to be told first whether any is needed
   */
  function read(parts, foreign) {
    /** @param {CSSStyleSheet} sheet */
    function isWithheld(sheet) {
      try {
        return !sheet.cssRules;
      } catch {
        return true;
      }
    }
    const withheld = foreign ? [] : [...document.styleSheets].filter(isWithheld).map((sheet) => sheet.href);
    if (withheld.length > 0) return { unread: withheld };
    const selectors = parts.selectors(), sheets = parts.sheets(selectors, foreign ?? {});
    if (sheets.unread.size > 0 && !foreign) return { unread: [...sheets.unread] }; // it was imported
    const media = parts.media(), values = parts.values(selectors, sheets.registered);
    const cascade = parts.cascade(sheets, media, values, parts.defaults(values));
    const page = parts.page(cascade, parts.drawings(values)), triggers = parts.triggers();
    page.add(document.documentElement, -1, /** @type {Tree.Context} */ (page.contexts.get(null)));
    const viewport = document.querySelector("meta[name=viewport i]")?.getAttribute("content") ?? "";
    // One string crosses to Go several times faster than the objects would.
    const written = () => JSON.stringify({ width: media.width, viewport, nodes: page.nodes, styles: cascade.styles, fonts: sheets.fonts() });

    /** @type {Tree.Open} */
    async function open(plan) {
      const found = await parts.states({ page, cascade, sheets }, triggers, plan);
      return { ...found, page: found.states.length > 0 ? written() : "" };
    }
    Reflect.set(globalThis, Symbol.for("esb.tree"), open);
    const shown = triggers.find(document.documentElement, (element) => page.nodes[page.index.get(element) ?? -1]?.hidden === false);
    return { page: written(), unread: [...sheets.unread], triggers: shown.map(({ element }) => triggers.path(element)) };
  }
);
