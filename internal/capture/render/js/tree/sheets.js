// Indexes the site's style rules, and finds those that match an element at any width and in any state.
(
  /**
   * @param {Tree.Selectors} selectors
   * @param {Record<string, string>} foreign the text of other origins' sheets, which the CSSOM withholds, by URL
   * @returns {Tree.Sheets}
   */
  function sheets(selectors, foreign) {
    /** @typedef {{base: string, layer: number[], layerName: string, media: string[], container: string, parent: string}} Place */
    /** @typedef {{place: Place, source: {style: CSSStyleDeclaration}, text: string, id: number}} Written */
    /** @typedef {{byKey: Map<string, Tree.Rule[]>, waiting: Map<string, Written[]>, met: Set<string>, host: Tree.Rule[], slotted: Tree.Rule[], part: Tree.Rule[]}} Index */
    const pseudos = new Set(["", "before", "after", "placeholder", "marker"]);
    /** @type {Map<Node, Index>} */
    const indexes = new Map();
    /** @type {Map<string, number>} */
    const layers = new Map();
    /** @type {Map<string, CSSPropertyRule>} */
    const registered = new Map();
    /** @type {{rule: CSSFontFaceRule, base: string}[]} */
    const faces = [];
    /** @type {Set<string>} */
    const unread = new Set();
    let count = 0;

    /**
     * @template T
     * @param {Map<string, T[]>} map
     * @param {string} key
     * @param {T} item
     */
    function put(map, key, item) {
      if (!map.get(key)?.push(item)) map.set(key, [item]);
    }

    /**
     * @param {Place} place
     * @param {string} name
     */
    function enterLayer(place, name) {
      let { layer, layerName } = place;
      for (const step of (name || `anonymous ${count++}`).split(".")) {
        layerName += `.${step}`;
        if (!layers.has(layerName)) layers.set(layerName, layers.size);
        layer = [...layer, layers.get(layerName) ?? 0];
      }
      return { ...place, layer, layerName };
    }

    /**
     * @param {Index} index
     * @param {Written} written
     */
    function file(index, { place, source: { style }, text, id }) {
      if (style.length === 0) return;
      const selector = selectors.parse(text);
      if (!pseudos.has(selector.pseudo)) return;
      const rule = { ...selector, id, style, base: place.base, layer: place.layer, media: place.media, container: place.container };
      if (rule.reach) index[rule.reach].push(rule);
      else put(index.byKey, rule.key, rule);
    }

    /**
     * Most rules match nothing. One that needs classes is parsed only once elements with its first and its last have been met.
     * @param {Index} index
     * @param {Written} written
     */
    function fileWhenNeeded(index, written) {
      const { text } = written;
      const needed = text.includes("\\") ? [] : [/(?:^| )[\w-]*(\.[\w-]+)[\w.:-]*$/.exec(text)?.[1], /^[\w-]*(\.[\w-]+)(?![^ .:[#])/.exec(text)?.[1]];
      const awaited = needed.find((name) => name && !index.met.has(name));
      if (awaited) put(index.waiting, awaited, written);
      else file(index, written);
    }

    /**
     * @param {Index} index
     * @param {Place} place
     * @param {string} list
     * @param {Written["source"]} source
     */
    function addRule(index, place, list, source) {
      for (const part of list.includes(",") ? selectors.split(list, /,/) : [list]) {
        fileWhenNeeded(index, { place, source, text: part.replace(/^,/, "").trim(), id: count++ });
      }
    }

    /**
     * @param {Index} index
     * @param {CSSRuleList} rules
     * @param {Place} place
     */
    function addRules(index, rules, place) {
      for (const rule of rules) {
        if (rule instanceof CSSStyleRule) {
          const list = place.parent ? rule.selectorText.replace(/(?<!\\)&/g, () => place.parent) : rule.selectorText;
          addRule(index, place, list, rule);
          if (rule.cssRules.length > 0) addRules(index, rule.cssRules, { ...place, parent: /[ ,]/.test(list) ? `:is(${list})` : list });
        } else if (rule instanceof CSSMediaRule) addRules(index, rule.cssRules, { ...place, media: [...place.media, rule.conditionText] });
        else if (rule instanceof CSSContainerRule) addRules(index, rule.cssRules, { ...place, container: rule.conditionText });
        else if (rule instanceof CSSSupportsRule) {
          if (CSS.supports(rule.conditionText)) addRules(index, rule.cssRules, place);
        } else if (rule instanceof CSSLayerBlockRule) addRules(index, rule.cssRules, enterLayer(place, rule.name));
        else if (rule instanceof CSSLayerStatementRule) rule.nameList.forEach((name) => enterLayer(place, name));
        else if (rule instanceof CSSImportRule) {
          if (rule.styleSheet) addSheet(index, rule.styleSheet, rule.layerName === null ? place : enterLayer(place, rule.layerName), rule.media.mediaText);
        } else if (rule instanceof CSSFontFaceRule) faces.push({ rule, base: place.base });
        else if (rule instanceof CSSPropertyRule) registered.set(rule.name, rule);
        else if (rule instanceof CSSNestedDeclarations) addRule(index, place, place.parent, rule);
      }
    }

    /**
     * @param {Index} index
     * @param {string} url
     * @param {Place} place
     * @param {string[]} trail the sheets that import this one
     */
    function addForeign(index, url, place, trail) {
      if (!(url in foreign)) return void unread.add(url);
      if (trail.includes(url)) return;
      for (const [, address] of foreign[url].matchAll(/@import\s*(?:url\()?\s*["']?([^"')\s]+)/g)) {
        addForeign(index, URL.parse(address, url)?.href ?? "", place, [...trail, url]);
      }
      const copy = new CSSStyleSheet();
      copy.replaceSync(foreign[url]);
      addRules(index, copy.cssRules, { ...place, base: url });
    }

    /**
     * @param {Index} index
     * @param {CSSStyleSheet} sheet
     * @param {Place} outer
     * @param {string} query
     */
    function addSheet(index, sheet, outer, query) {
      if (sheet.disabled || (sheet.ownerNode instanceof Element && sheet.ownerNode.matches("[data-esb], [rel~=alternate]"))) return;
      const place = { ...outer, base: sheet.href ?? outer.base, media: query ? [...outer.media, query] : outer.media };
      let rules;
      try {
        rules = sheet.cssRules;
      } catch {
        return addForeign(index, sheet.href ?? "", place, []);
      }
      if (!(rules[0] instanceof CSSStyleRule && rules[0].selectorText === "esb-own")) addRules(index, rules, place);
    }

    /** @param {Document | ShadowRoot} root */
    function indexOf(root) {
      let index = indexes.get(root);
      if (!index) {
        indexes.set(root, (index = { byKey: new Map(), waiting: new Map(), met: new Set(), host: [], slotted: [], part: [] }));
        const place = { base: document.baseURI, layer: [], layerName: "", media: [], container: "", parent: "" };
        for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) addSheet(index, sheet, place, sheet.media.mediaText);
      }
      return index;
    }

    /**
     * @param {Element} element
     * @param {string} query
     */
    function matches(element, query) {
      try {
        return element.matches(query);
      } catch {
        return false; // a vendor's pseudo-class that only style sheets may use
      }
    }

    /**
     * Names the state that a matching rule waits for, as seen from the element.
     * @param {Element} element
     * @param {Tree.Rule} rule
     * @returns {string | null} null where the rule does not apply
     */
    function stateOf(element, rule) {
      if (!rule.state) return "";
      const asItIs = () => (matches(element, rule.text) ? "" : null);
      if (!rule.anchor) return rule.state !== "checked" || element instanceof HTMLInputElement ? rule.state : asItIs();
      if (rule.state === "checked") {
        const field = element.previousElementSibling;
        return field instanceof HTMLInputElement && field.name && matches(field, rule.anchor) ? "previous-checked" : asItIs();
      }
      if (rule.state !== "hover") return null;
      for (let above = element.parentElement, steps = 1; above; above = above.parentElement, steps++) {
        if (matches(above, rule.anchor)) return `ancestor-hover-${steps}`;
      }
      return null;
    }

    /** @type {Map<Element, Set<string>>} The classes of an element and its ancestors, as of its last match. They rule most rules out. */
    const lineages = new Map();

    /** @param {Element} element whose ancestors have been matched */
    function match(element) {
      const index = indexOf(/** @type {Document | ShadowRoot} */ (element.getRootNode()));
      /** @type {Tree.Match[]} */
      const found = [];
      const above = (element.parentElement && lineages.get(element.parentElement)) ?? new Set();
      const adds = (element.firstElementChild || element.shadowRoot) && [...element.classList].some((name) => !above.has(name));
      lineages.set(element, adds ? new Set([...above, ...element.classList]) : above);
      /** @param {Tree.Rule[] | undefined} rules */
      function offer(rules) {
        for (const rule of rules ?? []) {
          // Chromium keeps only a few hundred selectors parsed, so asking it is slow.
          if (!rule.needs.every((name) => above.has(name)) || !rule.classes.every((name) => element.classList.contains(name))) continue;
          const state = rule.isPlain || matches(element, rule.query) ? stateOf(element, rule) : null;
          if (state !== null) found.push({ rule, state });
        }
      }
      for (const name of element.classList) {
        const key = `.${name}`;
        index.met.add(key);
        index.waiting.get(key)?.forEach((written) => fileWhenNeeded(index, written));
        index.waiting.delete(key);
      }
      for (const name of element.classList) offer(index.byKey.get(`.${name}`));
      for (const key of ["", element.localName, `#${element.getAttribute("id")}`]) offer(index.byKey.get(key));
      for (const name of Element.prototype.getAttributeNames.call(element)) offer(index.byKey.get(`[${name.toLowerCase()}`));
      if (element.shadowRoot) offer(indexOf(element.shadowRoot).host);
      if (element.hasAttribute("part")) offer(indexOf(document).part);
      if (element.assignedSlot) offer(indexOf(/** @type {ShadowRoot} */ (element.assignedSlot.getRootNode())).slotted);
      return found;
    }

    /** The faces that the page has loaded. */
    function fonts() {
      /** @param {string[]} parts */
      const identity = ([family, weight, style, range]) =>
        [family.replace(/["']/g, ""), weight.replace(/^(normal)?$/, "400"), style || "normal", range || "U+0-10FFFF"].join().toLowerCase();
      const loaded = new Set([...document.fonts].filter((f) => f.status === "loaded").map((f) => identity([f.family, f.weight, f.style, f.unicodeRange])));
      return faces.flatMap(({ rule: { style }, base }) => {
        if (!loaded.has(identity(["font-family", "font-weight", "font-style", "unicode-range"].map((name) => style.getPropertyValue(name))))) return [];
        const sources = [...style.getPropertyValue("src").matchAll(/url\("([^"]*)"\)/g)].map(([, url]) => URL.parse(url, base)?.href ?? "");
        return [{ descriptors: Object.fromEntries([...style].filter((name) => name !== "src").map((name) => [name, style.getPropertyValue(name)])), sources }];
      });
    }

    indexOf(document);
    return { match, registered, fonts, unread };
  }
);
