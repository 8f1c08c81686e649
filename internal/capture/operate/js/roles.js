// Says what an element is to assistive technology, by WAI-ARIA and HTML-AAM,
// and where they leave room, as Playwright's getByRole does.
(
  /** @param {PageShield} shield @returns {PageRoles} */
  function roles(shield) {
    const known = new Set(`alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
      combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell
      group heading img insertion link list listbox listitem log main mark marquee math meter menu menubar menuitem menuitemcheckbox
      menuitemradio navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader
      scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel
      term textbox time timer toolbar tooltip tree treegrid treeitem`.split(/\s+/));
    const byTag = new Map(Object.entries({
      article: "article", aside: "complementary", blockquote: "blockquote", button: "button", caption: "caption", code: "code",
      datalist: "listbox", dd: "definition", del: "deletion", details: "group", dfn: "term", dialog: "dialog", dt: "term",
      em: "emphasis", fieldset: "group", figure: "figure", h1: "heading", h2: "heading", h3: "heading", h4: "heading",
      h5: "heading", h6: "heading", hr: "separator", ins: "insertion", li: "listitem", main: "main", mark: "mark", math: "math",
      menu: "list", meter: "meter", nav: "navigation", ol: "list", optgroup: "group", option: "option", output: "status",
      p: "paragraph", progress: "progressbar", search: "search", strong: "strong", sub: "subscript", sup: "superscript",
      svg: "img", table: "table", tbody: "rowgroup", textarea: "textbox", tfoot: "rowgroup", thead: "rowgroup", time: "time",
      tr: "row", ul: "list",
    }));
    const byInputType = new Map(Object.entries({
      button: "button", checkbox: "checkbox", file: "button", hidden: "", image: "button", number: "spinbutton", radio: "radio",
      range: "slider", reset: "button", search: "searchbox", submit: "button",
    }));
    const sectioning = "article, aside, main, nav, section, [role=article], [role=complementary], [role=main], [role=navigation], [role=region]";

    /** @type {Map<Element, CSSStyleDeclaration>} */
    const styles = new Map();
    /** @param {Element} e */
    function style(e) {
      const found = styles.get(e) ?? getComputedStyle(shield.off(e));
      styles.set(e, found);
      return found;
    }

    /** @param {Element} e */
    function parent(e) {
      const above = shield.on(e.parentNode);
      return above instanceof ShadowRoot ? above.host : above instanceof Element ? above : null;
    }

    /** @param {Element} e @returns {Node[]} */
    function children(e) {
      if (e instanceof HTMLSlotElement && e.assignedNodes().length > 0) return e.assignedNodes().map(shield.on);
      return Array.from((e.shadowRoot ?? e).childNodes, shield.on);
    }

    /** @param {Element} e @param {string} selector @returns {Element | null} */
    function closest(e, selector) {
      const root = e.getRootNode();
      return shield.on(e.closest(selector)) ?? (root instanceof ShadowRoot ? closest(root.host, selector) : null);
    }

    /** @param {Element} e */
    const labelled = (e) => e.hasAttribute("aria-label") || e.hasAttribute("aria-labelledby");

    /** @param {Element} e */
    function headerRole(e) {
      const scope = e.getAttribute("scope") ?? "";
      if (scope !== "") return scope.startsWith("row") ? "rowheader" : "columnheader";
      return [e.previousElementSibling, e.nextElementSibling].some((cell) => cell?.localName === "td" && cell.textContent?.trim()) ? "rowheader" : "columnheader";
    }

    /** @param {Element} e */
    function implicit(e) {
      if (e instanceof HTMLInputElement) {
        return e.list && ["text", "search", "email", "tel", "url"].includes(e.type) ? "combobox" : byInputType.get(e.type) ?? "textbox";
      }
      if (e instanceof HTMLSelectElement) return e.multiple || e.size > 1 ? "listbox" : "combobox";
      switch (e.localName) {
        case "a": case "area": return e.hasAttribute("href") ? "link" : "";
        case "header": return closest(e, sectioning) ? "" : "banner";
        case "footer": return closest(e, sectioning) ? "" : "contentinfo";
        case "form": return labelled(e) ? "form" : "";
        case "section": return labelled(e) ? "region" : "";
        case "img": return e.getAttribute("alt") === "" && !e.getAttribute("title") && !labelled(e) ? "" : "img";
        case "td": return e.closest("table")?.matches("[role=grid], [role=treegrid]") ? "gridcell" : "cell";
        case "th": return headerRole(e);
        default: return byTag.get(e.localName) ?? "";
      }
    }

    /** @param {Element} e */
    function role(e) {
      const stated = (e.getAttribute("role") ?? "").split(/\s+/).find((token) => known.has(token));
      if (stated === "none" || stated === "presentation") {
        // What takes the focus cannot be declared decoration.
        return labelled(e) || e.matches("a[href], button, input, select, textarea, [tabindex]") ? implicit(e) : "";
      }
      if (stated) return stated === "generic" ? "" : stated;
      const owner = e.matches("li") ? parent(e) : e.matches("tr, td, th, thead, tbody, tfoot") ? e.closest("table") : null;
      return owner?.matches("[role=none], [role=presentation]") ? "" : implicit(e);
    }

    /** @type {Map<Element, boolean>} */
    const cuts = new Map();
    /** @param {Element | null} e @returns {boolean} */
    function cut(e) {
      if (!e) return false;
      const found = cuts.get(e) ?? (style(e).display === "none" || e.getAttribute("aria-hidden")?.toLowerCase() === "true" || cut(parent(e)));
      cuts.set(e, found);
      return found;
    }

    /** @param {Element} e */
    function hidden(e) {
      if (e.matches("script, style, noscript, template") || cut(e)) return true;
      if (style(e).display === "contents" || e.matches("select option, select optgroup")) return false;
      return !e.checkVisibility({ visibilityProperty: true });
    }

    /** @param {Element} e */
    function shown(e) {
      const box = e.getBoundingClientRect();
      return box.width > 0 && box.height > 0 && e.checkVisibility({ visibilityProperty: true });
    }

    /** @param {Element} e */
    const disabled = (e) => e.matches(":disabled") || closest(e, "[aria-disabled]")?.getAttribute("aria-disabled") === "true";

    /** The form element that e is, or belongs to. @param {Element} e */
    const form = (e) => (!(e instanceof HTMLFormElement) && "form" in e && e.form instanceof HTMLFormElement ? shield.on(e.form) : closest(e, "form"));

    return { form, role, hidden, shown, disabled, children, parent, closest, style };
  }
);
