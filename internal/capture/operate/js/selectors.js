// Gives each element a CSS selector that matches it alone.
// CSS cannot enter a shadow root, so there the parts are joined by " >> ", as in Playwright.
(
  /** @param {PageShield} shield @returns {PageSelectors} */
  function selectors(shield) {
    // Frameworks number these anew on each load.
    const generatedID = /\d{3,}|[:«»]|^_r_|^(ember|react|radix|headlessui|mui|mat-|cdk-|ext-|yui|ui-id|el-id|rc[-_]|v-\d|input-\d|downshift)|(?=[a-z]*\d[a-z]+\d)[a-z\d]{6,}/i;
    /** @type {Map<Node, Map<string, number>>} */
    const censuses = new Map();
    /** @type {Map<Element, string>} */
    const steps = new Map();
    /** @type {string[]} */
    let secrets = [];

    /** The selectors that name e by what it is, best first. @param {Element} e */
    function marks(e) {
      const found = [];
      const tag = CSS.escape(e.localName);
      /** @param {string} name */
      const attribute = (name) => {
        const value = e.getAttribute(name);
        // These would need escapes that a Markdown table does not keep.
        return value && value.length <= 80 && !/["\\|`<>&\p{Cc}]|\s\s/u.test(value) ? `[${name}="${value}"]` : "";
      };
      if (attribute("data-testid")) found.push(attribute("data-testid"));
      const id = e.getAttribute("id") ?? "";
      if (/^[a-z_\P{ASCII}][\w\P{ASCII}-]*$/iu.test(id.replace(/\s/g, "!")) && !generatedID.test(id)) found.push(`#${id}`);
      if (attribute("name")) found.push(tag + attribute("name"));
      // A query may hold a token, which is masked in the output.
      if (e.localName === "a" && attribute("href") && !/[?;]/.test(attribute("href"))) found.push(tag + attribute("href"));
      if (e.matches("body, main")) found.push(tag);
      return found;
    }

    /** Counting once keeps the work linear. Keys are in lower case, since quirks mode matches ids so. @param {ParentNode} root */
    function census(root) {
      let counts = censuses.get(root);
      if (!counts) {
        counts = new Map();
        for (const e of root.querySelectorAll("*")) {
          for (const mark of marks(shield.on(e))) counts.set(mark.toLowerCase(), (counts.get(mark.toLowerCase()) ?? 0) + 1);
        }
        censuses.set(root, counts);
      }
      return counts;
    }

    /** @param {Element} e @param {ParentNode} above */
    function step(e, above) {
      if (!steps.has(e)) {
        const siblings = [...above.querySelectorAll(":scope > *"), ...(above instanceof ShadowRoot ? above.children : [])].map(shield.on);
        for (const [tag, group] of Map.groupBy(new Set(siblings), (sibling) => CSS.escape(sibling.localName))) {
          group.forEach((sibling, i) => steps.set(sibling, group.length > 1 ? `${tag}:nth-of-type(${i + 1})` : tag));
        }
      }
      return steps.get(e);
    }

    /** @param {Element} e */
    function unique(e) {
      const counts = census(/** @type {ParentNode} */ (e.getRootNode()));
      return marks(e).filter((mark) => counts.get(mark.toLowerCase()) === 1 && !secrets.some((secret) => mark.includes(secret)));
    }

    /** @param {Element} e @returns {string} */
    function within(e) {
      const [mark] = unique(e);
      if (mark) return mark;
      const above = shield.on(e.parentNode);
      if (above instanceof ShadowRoot) return `:host > ${step(e, above)}`;
      return above instanceof Element ? `${within(above)} > ${step(e, above)}` : ":root";
    }

    /** @param {Element} e @returns {string} */
    function of(e) {
      const root = e.getRootNode();
      return root instanceof ShadowRoot ? `${of(root.host)} >> ${within(e).replace(/^:host > /, ":scope > ")}` : within(e);
    }

    return { of, marks: (e) => (e.getRootNode() === document ? unique(e) : []), avoid: (texts) => { secrets = texts; } };
  }
);
