// Lists the page's style sheets rule by rule, as the browser understood them: what
// it does not know, such as another vendor's prefixes, is already gone.
(
  /**
   * @param {Tree.Selectors} selectors
   * @param {Record<string, string>} foreign the text of other origins' sheets, by URL
   * @param {string[]} known the keys of the sheets that are stored already
   * @returns {Tree.WrittenSheet[]}
   */
  function rules(selectors, foreign, known) {
    /** @typedef {{base: string, within: string[], parent: string, trail: string[]}} Place */
    const scratch = document.createElement("div").style;
    /** @type {Record<string, string[]>} */
    const longhandsOf = {};
    /** @type {Tree.WrittenRule[]} */
    let found = [];
    /** @type {Record<string, string[]>} */
    let shorthands = {};

    /** @param {string} name */
    function longhands(name) {
      if (!(name in longhandsOf)) {
        scratch.cssText = `${name}: initial`;
        longhandsOf[name] = [...scratch];
      }
      return longhandsOf[name];
    }

    /**
     * @param {string} text declarations, as the CSSOM writes them
     * @param {CSSStyleDeclaration | null} style null for descriptors, which have no longhands
     * @param {string} base
     */
    function declarations(text, style, base) {
      /** @param {string} value */
      const absolute = (value) => (value.includes("url(")
        ? value.replace(/url\(\s*(?:"([^"]+)"|'([^']+)'|([^"')\s]+))\s*\)/g, (call, a, b, c) => (/^(data:|#)/.test(a ?? b ?? c) ? call : `url("${URL.parse(a ?? b ?? c, base)?.href ?? ""}")`))
        : value);
      return (/["'(]/.test(text) ? selectors.split(text, /;/) : text.split(";")).flatMap((part) => {
        const [, name, value, important] = /^;?\s*([^:\s]+):\s*(.*?)\s*(!important)?$/s.exec(part) ?? [];
        if (!name) return [];
        /** @type {Tree.WrittenDeclaration} */
        const declaration = { name, value: absolute(value), important: important ? true : undefined };
        const parts = style && !name.startsWith("--") ? longhands(name) : [];
        if (style && parts.length > 1) {
          shorthands[name] = parts;
          if (!value.includes("var(")) declaration.parts = parts.map((longhand) => absolute(style.getPropertyValue(longhand)));
        }
        return [declaration];
      });
    }

    /**
     * @param {string} selector
     * @param {CSSStyleDeclaration} style
     * @param {Place} place
     */
    function addStyle(selector, style, { base, within }) {
      if (style.length > 0) found.push({ selector, within, declarations: declarations(style.cssText, style, base) });
    }

    /**
     * @param {Place} place
     * @param {string} prelude
     */
    const inside = (place, prelude) => ({ ...place, within: [...place.within, prelude] });

    /**
     * @param {CSSRuleList} list
     * @param {Place} place
     */
    function addRules(list, place) {
      for (const rule of list) {
        if (rule instanceof CSSStyleRule) {
          const selector = place.parent ? rule.selectorText.replace(/(?<!\\)&/g, () => place.parent) : rule.selectorText;
          addStyle(selector, rule.style, place);
          if (rule.cssRules.length > 0) addRules(rule.cssRules, { ...place, parent: /[ ,]/.test(selector) ? `:is(${selector})` : selector });
        } else if (rule instanceof CSSNestedDeclarations) addStyle(place.parent, rule.style, place);
        else if (rule instanceof CSSKeyframeRule) addStyle(rule.keyText, rule.style, place);
        else if (rule instanceof CSSKeyframesRule) addRules(rule.cssRules, inside(place, `@keyframes ${rule.name}`));
        else if (rule instanceof CSSMediaRule) addRules(rule.cssRules, inside(place, `@media ${rule.conditionText}`));
        else if (rule instanceof CSSSupportsRule) {
          if (CSS.supports(rule.conditionText)) addRules(rule.cssRules, place);
        } else if (rule instanceof CSSLayerBlockRule) addRules(rule.cssRules, inside(place, `@layer ${rule.name}`.trim()));
        else if (rule instanceof CSSLayerStatementRule) found.push(...rule.nameList.map((name) => ({ selector: `@layer ${name}`, within: place.within, declarations: [] })));
        else if (rule instanceof CSSImportRule) {
          const layered = rule.layerName === null ? place : inside(place, `@layer ${rule.layerName}`.trim());
          if (rule.styleSheet) addSheet(rule.styleSheet, layered, rule.media.mediaText);
        } else {
          const [, prelude, body] = /^(@[^{]*?)\s*\{(.*)\}$/s.exec(rule.cssText) ?? [];
          if (rule instanceof CSSGroupingRule && !(rule.constructor.name === "CSSPageRule")) addRules(rule.cssRules, inside(place, prelude));
          else if (prelude && !body.replace(/"[^"]*"/g, "").includes("{")) found.push({ selector: prelude, within: place.within, declarations: declarations(body, null, place.base) });
        }
      }
    }

    /**
     * @param {string} url
     * @param {Place} place
     */
    function addForeign(url, place) {
      if (!(url in foreign) || place.trail.includes(url)) return;
      for (const [, address] of foreign[url].matchAll(/@import\s*(?:url\()?\s*["']?([^"')\s]+)/g)) {
        addForeign(URL.parse(address, url)?.href ?? "", { ...place, trail: [...place.trail, url] });
      }
      const copy = new CSSStyleSheet();
      copy.replaceSync(foreign[url]);
      addRules(copy.cssRules, { ...place, base: url });
    }

    /** @param {CSSStyleSheet} sheet */
    function readable(sheet) {
      try {
        return sheet.cssRules;
      } catch {
        return null; // another origin's
      }
    }

    /**
     * @param {CSSStyleSheet} sheet
     * @param {Place} outer
     * @param {string} query
     */
    function addSheet(sheet, outer, query) {
      const place = { ...(query && query !== "all" ? inside(outer, `@media ${query}`) : outer), base: sheet.href ?? outer.base };
      const list = readable(sheet);
      if (list) addRules(list, place);
      else addForeign(sheet.href ?? "", place);
    }

    /** @param {CSSStyleSheet} sheet */
    function isTheSites(sheet) {
      const first = readable(sheet)?.[0], owner = sheet.ownerNode;
      const ours = first instanceof CSSStyleRule && first.selectorText === "esb-own";
      return !ours && !sheet.disabled && !(owner instanceof Element && owner.matches("[data-esb], [rel~=alternate]"));
    }

    return [...document.styleSheets, ...document.adoptedStyleSheets].filter(isTheSites).map((sheet) => {
      const url = sheet.href ?? "", key = url && `${url} ${sheet.media.mediaText} ${readable(sheet)?.length}`;
      if (known.includes(key)) return { url, key, text: "" };
      [found, shorthands] = [[], {}];
      addSheet(sheet, { base: document.baseURI, within: [], parent: "", trail: [] }, sheet.media.mediaText);
      return { url, key, text: JSON.stringify({ rules: found, shorthands }) };
    });
  }
);
