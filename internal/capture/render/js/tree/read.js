// Reads the page for its tree, and leaves functions for open.js and written.js.
(
  /**
   * @param {Tree.Parts} parts
   * @param {Record<string, string> | null} foreign null to be told first whether any is needed
   */
  function read(parts, foreign) {
    /**
     * The addresses of a sheet, and of those that it imports, whose rules the CSSOM withholds.
     * @param {CSSStyleSheet | null} sheet
     * @returns {string[]}
     */
    function withheld(sheet) {
      const found = [];
      try {
        for (const rule of sheet?.cssRules ?? []) {
          if (rule instanceof CSSImportRule) found.push(...withheld(rule.styleSheet));
          else if (!(rule instanceof CSSLayerStatementRule)) break; // no import may follow
        }
      } catch {
        return [sheet?.href ?? ""];
      }
      return found;
    }
    const unread = foreign ? [] : [...document.styleSheets].flatMap(withheld);
    if (unread.length > 0) return { unread };
    const selectors = parts.selectors(), sheets = parts.sheets(selectors, foreign ?? {});
    const media = parts.media(), values = parts.values(selectors, sheets.registered);
    const cascade = parts.cascade(sheets, media, values, parts.defaults(values));
    const page = parts.page(cascade, parts.drawings(values)), triggers = parts.triggers();
    page.add(document.documentElement, -1, /** @type {Tree.Context} */ (page.contexts.get(null)));
    const viewport = document.querySelector("meta[name=viewport i]")?.getAttribute("content") ?? "";
    // One string crosses to Go several times faster than the objects would.
    const written = () => JSON.stringify({ width: media.width, viewport, quirks: document.compatMode === "BackCompat", nodes: page.nodes, styles: cascade.styles, fonts: sheets.fonts() });

    /** @type {Tree.Open} */
    async function open(plan) {
      const found = await parts.states({ page, cascade, sheets }, triggers, parts, plan);
      return { ...found, page: found.states.length > 0 ? written() : "" };
    }
    Reflect.set(globalThis, Symbol.for("esb.tree"), open);
    Reflect.set(globalThis, Symbol.for("esb.rules"), (/** @type {string[]} */ known) => parts.rules(selectors, foreign ?? {}, known));
    const shown = triggers.find(document.documentElement, (element) => page.nodes[page.index.get(element) ?? -1]?.hidden === false);
    return { page: written(), unread: [...sheets.unread], triggers: shown.filter(({ element, hover }) => !hover && !triggers.differsByWidth(element)).map(({ element }) => triggers.path(element)) };
  }
);
